-- Draws the solved route that the README shows.
--
--   scripts/lua bench/solver_route.lua > docs/images/route.svg
local Level = require("kinematics.level")
local Picture = require("kinematics.picture")
local Solver = require("kinematics.solver")

local TEXT = [[
.........................................
.......................................G.
.............................===.....####
.....................................####
.......................###...........####
.................===...###...........####
........../##..........###...........####
.P......./###....^.....###.LL........####
#####...#####..#####...###....^^^^^^^####
#####...#####..#####...###....###########
]]
local level = assert(Level.parse(TEXT, { legend = { L = { oneWay = true, move = { y = -48, speed = 40 } } } }))
local result = Solver.solve(level)
assert(result.status == "solved", result.message)
io.write(Picture.svg(level, { caption = result.message:sub(1, -2), paths = { result.route } }))
