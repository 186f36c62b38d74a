--- Bullet as a peer: bullet.cpp, built against the system's library and run in a process of its own.
local bullet = {}

local SOURCE = debug.getinfo(1, "S").source:match("^@(.*)%.lua$") .. ".cpp"

--- Builds the program, lets `use` play scenes with it, and removes it again.
---@generic T
---@param use fun(play: fun(numbers: number[]): number, number[][]): T `play` gives the seconds, and each walker's place
---@return T
function bullet.with(use)
  local program, input = os.tmpname(), os.tmpname()
  local function play(numbers)
    local file = assert(io.open(input, "w"))
    file:write(table.concat(numbers, " "), "\n")
    file:close()
    local process, places = assert(io.popen(("'%s' < '%s'"):format(program, input))), {}
    local seconds = process:read("*n")
    for x, y, z in process:lines("*n", "*n", "*n") do
      places[#places + 1] = { x, y, z }
    end
    process:close()
    return assert(seconds, "Bullet's program failed"), places
  end

  local built = os.execute(("c++ -O2 -o '%s' '%s' $(pkg-config --cflags --libs bullet)"):format(program, SOURCE))
  local ok, result = false, "Bullet's program did not build: it needs g++, pkg-config and libbullet-dev"
  if built == true or built == 0 then
    ok, result = pcall(use, play)
  end
  os.remove(program)
  os.remove(input)
  if not ok then error(result, 0) end
  return result
end

return bullet
