-- The index is only a shortcut: it must give what looking at every member of the tag gives, whatever has changed.
local Random = require("spec.support.random")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local geometry = require("spec.support.geometry")
local seeds = require("spec.support.seeds")

--- Mostly tile-sized, sometimes a speck or a continent. Tenths, so that faces often coincide but for rounding.
local function randomBox(random)
  local function size() return random:integer(1, 30) / 10 * random:pick { 0.1, 1, 1, 10, 10, 10, 10, 100, 1e5 } end
  local function place() return random:integer(-800, 800) / 10 end
  return { place(), place(), size(), size(), z = place() / 8 - 10, d = size() + 10 }
end

local function changeSolids(stage, solids, random)
  local place = random:integer(1, #solids)
  local solid, change = solids[place], random:pick { "add", "remove", "nudge", "nudge", "replace", "retag" }
  if change == "add" or #solids < 5 then
    solids[#solids + 1] = stage:solid(randomBox(random))
  elseif change == "remove" then
    table.remove(solids, place):destroy()
  elseif change == "nudge" then
    solid:set { x = solid:state().x + random:integer(-20, 20) / 10 }
  elseif change == "replace" then
    solid:set(geometry.named(randomBox(random)))
  else
    stage.statics:delete(solid.id)
    stage.statics:add(solid.id)
  end
end

local function scatter(stage, random, count)
  local solids = {}
  for index = 1, count do
    solids[index] = stage:solid(randomBox(random))
  end
  return solids
end

--- Plays a seed's level, and gives every body's exact state after every tick.
local function play(frame, seed, broadphase)
  local random, log = Random.new(seed), {}
  local canStep = frame.continuous or frame.dimensions == 3
  local stage = Stage.new(frame, { broadphase = broadphase, stepHeight = canStep and random:pick { 3, 12, 40 } })
  local solids, bodies = scatter(stage, random, 50), {}
  for index = 1, 8 do
    bodies[index] = stage:body { 0, 0, 5.3, 9.1, tags = { index % 2 == 0 and Stage.Static or nil } }
  end
  stage:tick(80, function(tick)
    for _, body in ipairs(bodies) do
      log[#log + 1] = ("tick %d, body %d: %s"):format(tick, body.id, body:bits())
      if tick % 20 == 1 then body:set { x = random:number(-80, 80), y = random:number(-100, 60), z = 0, vy = 0 } end
      if random:chance(0.3) then body:set { vx = random:number(-300, 300), vz = random:number(-40, 40) } end
    end
    changeSolids(stage, solids, random)
    changeSolids(stage, solids, random)
  end)
  return log
end

for frame in frames.each { axis = "x", mirrored = false } do
  describe("the index in " .. frame.name, function()
    it("moves bodies exactly as walking the tag does", function()
      seeds.each(6, function(_, seed)
        local walked, indexed = play(frame, seed, Stage.listSolids), play(frame, seed, seed % 2 == 0 and Stage.solidTag)
        for line = 1, #walked do
          expect.that(walked[line] == indexed[line], "walked %s\nindexed %s", walked[line], indexed[line])
        end
      end)
    end)

    if not frame.continuous then
      it("answers queries as brute force does", function()
        seeds.each(4, function(random)
          local stage = Stage.new(frame)
          local solids = scatter(stage, random, 80)
          for _ = 1, 60 do
            changeSolids(stage, solids, random)
            local box, margin, overlapping, expected = randomBox(random), random:pick { 0, 0, 0.5, 30 }, {}, {}
            if frame.dimensions == 2 then box.z = 0 end
            for _, solid in ipairs(solids) do
              overlapping[solid.id] = geometry.overlaps(geometry.named(box), solid:state(), margin - 1e-7)
            end
            for id in stage.statics:each() do
              if overlapping[id] then expected[#expected + 1] = id end
            end
            assert.same(expected, stage:query(box, nil, margin))
          end
        end)
      end)
    end
  end)
end

for frame in frames.plain { dimensions = 3, continuous = false } do
  describe("the index in " .. frame.name, function()
    --        __|
    --     __|        Each step lifts the body into the next, far above the box it first asked about.
    --  []|
    it("finds solids that a body reaches only by stepping up", function()
      for _, broadphase in ipairs { false, Stage.listSolids } do
        local stage = Stage.new(frame, { stepHeight = 12, broadphase = broadphase })
        for step = 1, 20 do
          stage:solid { 16, 100 - step * 10, 16, 10 }
        end
        local body = stage:body { 0, 84, vx = 60, onGround = true }
        stage:tick()
        body:expect { x = 1, feet = -100 }
      end
    end)
  end)
end
