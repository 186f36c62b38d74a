-- A broadphase is handed the same 3D box again and again, and `index:query` has a quick way to read plain boxes.
-- Whatever a script does to a box, neither may show.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")
local tables = require("kinematics.internal.tables")

local frame = frames.plain { continuous = false, dimensions = 3 }()
local AXES, PARTS = { "x", "y", "z" }, { "center", "half" }

local function vector(x, y, z) return { x = x, y = y, z = z } end

local function numbersOf(box)
  local center, half = box.center, box.half
  return { center.x, center.y, center.z, half.x, half.y, half.z }
end

--- Each does something to the box or to one of its parts. `strangers` collects the tables that it brings in.
local MEDDLING = {
  function() end,
  function(random, subject, key) subject[key] = random:number(0, 3) end,
  function(random, subject, key) subject[key] = random:pick { 1, "1.5", true, -0.5, 0 / 0, math.huge, type } end,
  function(_, subject, key) subject[key] = nil end,
  function(_, subject, key, strangers)
    strangers[#strangers + 1] = vector(0.25, 0.5, 0.75)
    subject[key] = strangers[#strangers]
  end,
  function(_, subject, key)
    local value = subject[key]
    subject[key] = nil
    setmetatable(subject, { __index = { [key] = value } })
  end,
}

local function meddle(random, box, strangers)
  local part = random:pick(PARTS)
  local subject, key = box[part], random:pick(AXES)
  if type(subject) ~= "table" or tables.indexOf(strangers, subject) or random:chance(0.3) then
    subject, key = box, part
  end
  random:pick(MEDDLING)(random, subject, key, strangers)
end

describe("the box of a 3D broadphase", function()
  it("is a plain table of two plain tables, on every call", function()
    local calls = 0
    local stage = Stage.new(frame, {
      gravity = 0,
      broadphase = function(_, box)
        calls = calls + 1
        assert.same({ center = vector(1, 2, 3), half = vector(8, 8, 8) }, box)
        assert.is_nil(getmetatable(box) or getmetatable(box.center) or getmetatable(box.half))
      end,
    })
    stage.positions:write(stage:body({ 0, 0 }).id, 1, 2, 3)
    stage:tick(2)
    assert.equal(6, calls)
  end)

  it("is right whatever was done to it before, and a table put into it is never written", function()
    seeds.each(30, function(random)
      local strangers, seen, meddles = {}, {}, false
      local function broadphase(_, box)
        seen[#seen + 1] = numbersOf(box)
        for _ = 1, meddles and random:integer(0, 2) or 0 do
          meddle(random, box, strangers)
        end
      end
      local function play()
        local stage = Stage.new(frame, { broadphase = broadphase })
        stage:body { 0, 0, 2, 4, vx = 60, vz = 7 }
        stage:body { 50, 9, 3, 5, d = 1, vx = -11 }
        seen = {}
        stage:tick(20)
        return seen
      end
      local expected = play()
      meddles = true
      assert.same(expected, play())
      for _, stranger in ipairs(strangers) do
        assert.same(vector(0.25, 0.5, 0.75), stranger)
      end
    end)
  end)

  it("has two parts again after one was put in place of the other", function()
    local seen = {}
    local stage = Stage.new(frame, {
      gravity = 0,
      broadphase = function(_, box)
        seen[#seen + 1] = numbersOf(box)
        box.half = box.center
      end,
    })
    stage.positions:write(stage:body({ 0, 0 }).id, 1, 2, 3)
    stage:tick()
    assert.same({ { 1, 2, 3, 8, 8, 8 }, { 1, 2, 3, 8, 8, 8 }, { 1, 2, 3, 8, 8, 8 } }, seen)
  end)

  it("may be changed and then queried", function()
    local stage, found
    stage = Stage.new(frame, {
      gravity = 0,
      broadphase = function(_, box)
        box.half.x = box.half.x + 100
        found = stage:index():query(box)
      end,
    })
    local far = stage:solid { 90, 0 }
    stage:body { 0, 0 }
    stage:tick(2)
    assert.same({ far.id }, found)
  end)
end)

describe("a 3D index", function()
  local function newIndex(random)
    local stage = Stage.new(frame)
    for _ = 1, 30 do
      stage.positions:write(stage:solid({ 0, 0, 1, 1, d = 1 }).id, random:number(-3, 3), random:number(-3, 3), 0)
    end
    return stage:index()
  end

  --- Stands for the same box, with nothing of its own to read.
  local function proxyOf(box) return setmetatable({}, { __index = box }) end

  it("reads any box as a script would, and refuses the same ones", function()
    seeds.each(30, function(random)
      local index = newIndex(random)
      for _ = 1, 40 do
        local box = {}
        for _, part in ipairs(random:shuffled(PARTS)) do
          box[part] = {}
          for _, axis in ipairs(random:shuffled(AXES)) do
            box[part][axis] = random:number(0, 2)
          end
        end
        local strangers = {}
        for _ = 1, random:integer(0, 3) do
          meddle(random, box, strangers)
        end
        assert.same({ pcall(index.query, index, proxyOf(box)) }, { pcall(index.query, index, box) })
      end
    end)
  end)

  it("takes no other key for the name of a field", function()
    local index = Stage.new(frame):index()
    local half = { x = 1.5, y = 1.5, Z = 1.5, [3] = 1.5 }
    expect.raises(function() index:query { center = vector(0.5, 0.5, 0.5), half = half } end, "box.half.z", "nil")
    expect.raises(function() index:query { center = K.PositionDef, half = half } end, "box.center")
  end)
end)
