--- The example game's own specs, as part of the project's.
local path = "examples/game/spec/levels_spec.lua"
local environment = setmetatable({ describe = describe, it = it, assert = assert }, { __index = _G })
assert(loadfile(path, "t", environment))()
