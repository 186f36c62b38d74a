-- A body runs, jumps and lands, in 2D and then in 3D. Each picture shows the level and the path that the body took.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")

local FLAT = [[
..................................
..................................
..................................
..................................
............../###................
.P.........../####...====.......G.
######...#########^^^^^^^^^^######
]]

local DEEP = [[
y = 0
######...#######
######...#######
######...#######
.............###
.............###
y = 1
................
.P..............
................
.............###
.............###
y = 2
................
................
................
................
..............G.
]]

local FROM_THE_SIDE = [[
................
................
..............G.
.P...........###
######...#######
]]

local FROM_ABOVE = [[
::::::...:::::::
:P::::...:::::::
::::::...:::::::
.............###
.............#G#
]]

--- Each move is a number of ticks and the input to hold for them. Gives the place of the body's centre at each tick.
local function play(map, moves)
  local scene = Scene.new(assert(Level.parse(map)))
  local position = scene.world:getStore(scene.defs.position):get(scene.player)
  local grounded = scene.world:getStore(scene.defs.grounded):get(scene.player)
  local path, landings = {}, 0
  for _, move in ipairs(moves) do
    for _ = 1, move[1] do
      if scene:getStatus() ~= "playing" then break end
      local wasOnGround = grounded.onGround
      scene:step(move[2])
      if grounded.onGround and not wasOnGround then landings = landings + 1 end
      path[#path + 1] = scene.dimensions == 3 and { x = position.x, y = position.y, z = position.z }
        or { x = position.x + scene.controller.width / 2, y = position.y + scene.controller.height / 2 }
    end
  end
  print(("%dD: %s after %d ticks; landings: %d"):format(scene.dimensions, scene:getStatus(), #path, landings))
  return path
end

--- Prints `rows` with the path on them, two characters to a tile. `project` gives a point's column and row in tiles.
local function draw(rows, path, project)
  local canvas = {}
  for line in rows:gmatch("[^\n]+") do
    local cells = {}
    for tile in line:gmatch(".") do
      local pair = ({ ["."] = "  ", ["/"] = " /", P = "P ", G = "G " })[tile] or tile:rep(2)
      cells[#cells + 1], cells[#cells + 2] = pair:sub(1, 1), pair:sub(2, 2)
    end
    canvas[#canvas + 1] = cells
  end
  for tick, point in ipairs(path) do
    local x, y = project(point)
    local cells, column = canvas[math.floor(y) + 1], math.floor(2 * x) + 1
    if not cells[column]:find("[PG/]") then cells[column] = tick == #path and "@" or "o" end
  end
  for _, cells in ipairs(canvas) do
    print((("  " .. table.concat(cells)):gsub(" +$", "")))
  end
  print()
end

local run, leap = { x = 1 }, { x = 1, jump = true }

local path =
  play(FLAT, { { 38, run }, { 20, leap }, { 77, run }, { 20, leap }, { 36, run }, { 20, leap }, { 60, run } })
draw(FLAT, path, function(point) return point.x / 16, point.y / 16 end)

path = play(DEEP, { { 44, run }, { 30, leap }, { 55, run }, { 6 }, { 20, { z = 1, jump = true } }, { 60, { z = 1 } } })
print("from the side")
draw(FROM_THE_SIDE, path, function(point) return point.x, 5 - point.y end)
print("from above")
draw(FROM_ABOVE, path, function(point) return point.x, point.z end)
