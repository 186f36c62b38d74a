-- A body that only flies or slides skips the full rules. With that turned off, the same game must have the same hash on
-- every tick.
local K = require("kinematics")
local Random = require("spec.support.random")
local Stage = require("spec.support.stage")
local core = require("kinematics.core")
local frames = require("spec.support.frames")
local seeds = require("spec.support.seeds")

local TICKS, COLUMNS = 150, 14

local function layTiles(stage, random, tile)
  local tiles, rows = {}, stage.frame.dimensions == 3 and 3 or 0
  for column = -COLUMNS, COLUMNS do
    for row = -rows, rows do
      local top = random:chance(0.85) and 0 or random:pick { -tile, -2, 2, 1e-9, 1e-7, 3 * tile }
      local height = random:pick { tile, tile, tile, 0.5 }
      tiles[#tiles + 1] = stage:solid { column * tile, top, tile, height, z = row * tile, d = tile }
    end
  end
  return tiles
end

local function drop(stage, random, tile)
  return stage:body {
    random:number(-8, 8) * tile,
    -random:number(20, 60),
    random:pick { 12, 3.3, 20 },
    random:pick { 14, 5.1 },
    vx = random:number(-150, 150),
    vz = stage.frame.dimensions == 3 and random:number(-30, 30) or nil,
    contacts = random:chance(0.5),
  }
end

--- Each may spoil what a body has learnt about its surroundings.
local function meddlings(stage, random, tiles, bodies)
  local world, snapshot = stage.world, stage.world:snapshot()
  local function tile() return random:pick(tiles).id end
  local function body() return random:pick(bodies) end
  local list = {
    function() stage.statics:delete(tile()) end,
    function() stage.statics:add(tile()) end,
    function() stage:solid { random:number(-100, 100), random:number(-40, 0), 6, 6, d = 40 } end,
    function() stage:solid { random:number(-100, 100), 0, random:number(1, 60), 4, d = random:pick { 5, 90 } } end,
    function() body():set { w = random:pick { 0, 4, 18 } } end,
    function() stage:store(K.FilterDef):set(tile(), { category = 2, mask = random:pick { 0, 1 } }) end,
    function() stage:store(K.BodyDef):set(body().id, { gravityScale = random:pick { 0, 0.5, 3, -0.5 } }) end,
    function() stage:store(K.BodyDef):set(body().id, { bounce = 0.5 }) end,
    function() stage.statics:add(body().id) end,
    function() stage:store(K.FilterDef):set(body().id, { mask = random:pick { 1, 3 } }) end,
    function() stage:store(K.FilterDef):delete(body().id) end,
    function() random:pick(tiles):set { y = random:pick { 0, -3 } } end,
    function() snapshot = world:snapshot() end,
    function() world:restore(snapshot) end,
  }
  if stage.frame.continuous then
    local slope = stage.space.slopeIn { topLeft = 0.5 }
    list[#list + 1] = function() stage:store(stage.space.Slope):set(tile(), slope) end
    list[#list + 1] = function() stage:tag(K.OneWayTag):add(tile()) end
    list[#list + 1] = function() stage:store(K.BodyDef):set(body().id, { dropThrough = true }) end
    list[#list + 1] = function() stage:store(K.SurfaceDef):set(tile(), { vx = 40 }) end
    list[#list + 1] = function() stage:mover { -150, -8, 20, 6, vx = random:pick { 0, 90, 6000 }, d = 60 } end
  end
  return list
end

--- Gives the hash after each tick, and how many body-ticks ended on the ground.
local function play(frame, seed, coasts)
  local random = Random.new(seed)
  local stage = Stage.new(frame, {
    moverTag = frame.continuous and random:chance(0.5) and Stage.Mover,
    stepHeight = (frame.continuous or frame.dimensions == 3) and random:chance(0.5) and 3,
  })
  core.allowCoasting(stage.world, coasts)
  local tile, bodies = random:pick { 16, 10.1, 2.5 }, {}
  local tiles = layTiles(stage, random, tile)
  for index = 1, 6 do
    bodies[index] = drop(stage, random, tile)
  end

  local meddle, hashes, grounded = meddlings(stage, random, tiles, bodies), {}, 0
  stage:tick(TICKS, function(tick)
    hashes[tick] = stage.world:hash()
    if random:chance(0.2) then random:pick(bodies):set { vx = random:number(-200, 200) } end
    if random:chance(0.1) then random:pick(bodies):set { vy = -random:number(0, 300) } end
    if random:chance(0.15) then random:pick(meddle)() end
    for _, body in ipairs(bodies) do
      grounded = grounded + (stage.grounded:read(body.id) and 1 or 0)
    end
  end)
  return hashes, grounded
end

--- Bodies that start within a hair of the floor, and hover there or make a jump that comes down to the same height.
local function playGrazing(frame, coasts)
  local stage, hashes = Stage.new(frame), {}
  core.allowCoasting(stage.world, coasts)
  stage:solid { -500, 0, 1000, 16 }
  for _, size in ipairs { 0, 1e-13, 4e-10, 9.9e-10, 1.01e-9, 3e-9, 1e-7, 9e-7, 1e-6 } do
    for _, offset in ipairs { size, -size } do
      for _, onGround in ipairs { true, false } do
        stage:body { 0, offset - 14, 12, 14, vx = 30, vy = -330, onGround = onGround }
        stage:body { 0, offset - 14, 12, 14, vx = 30, onGround = onGround }
        stage:body { 0, offset - 14, 12, 14, vx = 30, onGround = onGround, body = { gravityScale = 0 } }
        stage:body { 0, -14, 12, 14, vx = 30, vy = offset * 60, onGround = onGround, body = { gravityScale = 0 } }
      end
    end
  end
  stage:tick(40, function(tick) hashes[tick] = stage.world:hash() end)
  return hashes
end

--- Bodies that leave a belt or a crate, by a jump or because their gravity turns round, before one that only walks.
local function playLeaving(frame, coasts)
  local stage, hashes, bodies = Stage.new(frame), {}, {}
  core.allowCoasting(stage.world, coasts)
  stage:solid { -500, 0, 1000, 16 }
  stage:store(K.SurfaceDef):set(stage:solid({ 0, -16, 200, 16 }).id, { vx = 40 })
  for index, x in ipairs { 20, 80, 300, 400 } do
    if x > 200 then stage:crate { x, -16, 16, 16 } end
    bodies[index] = stage:body { x, -30, 12, 14 }
  end
  stage:body { -300, -14, 12, 14, vx = 30 }
  stage:tick()
  for index = 1, #bodies, 2 do
    bodies[index]:set { vy = -200 }
    stage:store(K.BodyDef):set(bodies[index + 1].id, { gravityScale = -1 })
  end
  stage:tick(3, function(tick) hashes[tick] = stage.world:hash() end)
  return hashes
end

for frame in frames.each { continuous = true, axis = "x" } do
  it(
    "bodies that leave a belt or a crate in " .. frame.name .. " go by the full rules",
    function() assert.same(playLeaving(frame, false), playLeaving(frame, true)) end
  )
end

it("a body that nears a capsule outside slide mode raises in the same tick, whether or not it may coast", function()
  local function ticksUntilRaise(seed, coasts)
    local random, frame = Random.new(seed), { dimensions = 3, axis = "x", continuous = true }
    local stage = Stage.new(frame, { stepHeight = 6 })
    core.allowCoasting(stage.world, coasts)
    stage:solid { -500, 0, 1000, 16 }
    stage:tag(K.CapsuleTag):add(stage:solid({ 30, -random:number(34, 44), 20, 20, d = 20 }).id)
    stage:body { 0, -14, 12, 14, vx = random:number(100, 300) }
    for tick = 1, 30 do
      if not pcall(stage.tick, stage) then return tick end
    end
    return false
  end
  local raised = 0
  for seed = 1, 10 do
    local expected = ticksUntilRaise(seed, false)
    assert.equal(expected, ticksUntilRaise(seed, true))
    raised = raised + (expected and 1 or 0)
  end
  assert.is_true(raised > 0)
end)

for frame in frames.each { axis = "x" } do
  describe("bodies on a tiled floor in " .. frame.name, function()
    it("coast to the very bits that the full rules give", function()
      local grounded = 0
      seeds.each(6, function(_, seed)
        local expected = play(frame, seed, false)
        local hashes, count = play(frame, seed, true)
        for tick = 1, TICKS do
          assert(hashes[tick] == expected[tick], "the worlds differ after tick " .. tick)
        end
        grounded = grounded + count
      end)
      assert.is_true(grounded > TICKS)
    end)

    it(
      "do so too where rounding decides whether they meet the floor",
      function() assert.same(playGrazing(frame, false), playGrazing(frame, true)) end
    )
  end)
end
