-- The little that busted uses of luasystem, a C module that CI cannot build for every Lua.
return { gettime = os.time, monotime = os.clock, sleep = function() end }
