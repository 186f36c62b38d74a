-- "min" is what Lua 5.4 and LuaJIT have in common.
std = "min"
max_line_length = 120
exclude_files = { "build", "build.luarocks", "spec/fixtures" }

files["spec"] = { std = "+busted" }
files["lua/kinematics/types"] = { unused = false } -- declarations for editors
read_globals = { package = { fields = { "searchpath" } } } -- LuaJIT has it, though Lua 5.1 does not
