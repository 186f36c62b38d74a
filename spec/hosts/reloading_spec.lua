-- A game that reloads its code clears `package.loaded`, and keeps its worlds.
local function reload()
  for name in pairs(package.loaded) do
    if name:find("^kinematics") then package.loaded[name] = nil end
  end
end

--- Gives a function that builds scenes with the modules that are loaded now.
local function builder()
  local Scene, level = require("kinematics.scene"), require("kinematics.level").parse("P...G\n#####")
  return function() return Scene.new(level) end
end

describe("a scene from before the library was reloaded", function()
  local oldScene, newScene

  before_each(function()
    oldScene = builder()
    reload()
    newScene = builder()
  end)

  it("is solved as a new one is", function()
    local Solver = require("kinematics.solver")
    local old, new = Solver.solve(oldScene), Solver.solve(newScene)
    assert.equal("solved", old.status)
    assert.equal(new.recording:serialize(), old.recording:serialize())
  end)

  it("is drawn and recorded as a new one is", function()
    local Picture, Recording = require("kinematics.picture"), require("kinematics.recording")
    assert.equal(Picture.svg(newScene()), Picture.svg(oldScene()))
    local recorder = Recording.newRecorder(oldScene())
    recorder:step { x = 1 }
    assert.is_true((recorder:finish():replay(newScene())))
  end)

  it("serves the assertions, which may be loaded twice", function()
    require("kinematics.busted")
    reload()
    require("kinematics.busted")
    assert.is_completable(oldScene)
  end)
end)
