-- The little that busted uses of lua-term, a C module that CI cannot build for every Lua.
return { isatty = function() return false end }
