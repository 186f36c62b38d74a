-- Prints what the library makes of text and numbers under the locale that the argument names.
assert(os.setlocale(arg[1]), "no such locale")
local K, Level, Scene = require("kinematics"), require("kinematics.level"), require("kinematics.scene")
local Picture, Recording = require("kinematics.picture"), require("kinematics.recording")
local Solver = require("kinematics.solver")

local function complain(...) print((select(2, pcall(...)))) end

local level = assert(Level.parse([[return {
  orientation = "orthogonal", width = 6, height = 2, tilewidth = 16, tileheight = 16, tilesets = {},
  layers = { { type = "objectgroup", name = "Things", objects = {
    { id = 1, class = "SOLID", x = 0, y = 16.5, width = 96, height = 16 },
    { id = 2, class = "PLAYER", x = 0.25, y = 0, width = 12, height = 14 },
    { id = 3, class = "ITEM", name = "İnci", x = 32.5, y = 0, width = 16, height = 16 },
    { id = 4, class = "FINISH", x = 80, y = 0, width = 16, height = 16 },
  } } },
}]]))

local scene = Scene.new(level, { inputs = { Zed = { false, true }, alpha = { 0, 0.5 } } })
print("pickups: " .. scene.world:getTag(scene.tags.pickup):count())
local recorder, trace = Recording.newRecorder(scene), Picture.newTrace(scene)
for _ = 1, 20 do
  recorder:step { x = 0.75, Zed = true, alpha = 0.5 }
  trace:capture()
end
local text = recorder:finish():serialize()
print(text, assert(Recording.parse((text:gsub("kinematics recording", "KINEMATICS RECORDING")))):serialize())
print(Picture.svg(trace), Picture.csv(trace), Picture.html(trace))
print(Solver.solve(level).message)

local world = scene.world
print(world:getStore(K.PositionDef):get(scene.player))
complain(K.newFixedStep, -0.5)
complain(scene.step, { Zed = 0.5 })
complain(scene.step, { unknown = true })
complain(world.spawn, world, { [K.ShapeAabbDef] = { w = -1.5, h = 1 } })
complain(world.spawn, world, { [K.ShapeAabbDef] = { w = 1, h = 1.5 }, [K.SlopeDef] = { topLeft = 2.5 } })
