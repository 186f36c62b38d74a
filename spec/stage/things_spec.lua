local K = require("kinematics")
local copy = require("kinematics.internal.tables").copy
local core = require("kinematics.core")
local expect = require("spec.support.expect")
local fields = require("kinematics.internal.stage.fields")
local memory = require("spec.support.memory")
local read = require("spec.support.read")
local seeds = require("spec.support.seeds")

describe("a thing's fields", function()
  local stage, wall, hero
  before_each(function()
    stage = K.newStage { gravity = 1200 }
    wall, hero = stage:addSolid(20, 0, 10, 100), stage:addBody(0, 0, 12, 14, { controller = true })
  end)

  it("are the entity's, both ways", function()
    hero.y, hero.h, hero.vy, hero.bounce, hero.dropThrough, hero.solid = 3, 4, 5, 0.5, true, true
    local world = stage.world
    assert.same({ 0, 3 }, { world:getStore(K.PositionDef):read(hero.id) })
    assert.same({ 12, 4 }, { world:getStore(K.ShapeAabbDef):read(hero.id) })
    expect.near({ gravityScale = 1, bounce = 0.5, dropThrough = true }, world:getStore(K.BodyDef):get(hero.id))
    assert.is_true(world:getTag(stage.tags.solid):has(hero.id))
    world:getStore(K.VelocityDef):write(hero.id, 7)
    assert.same({ 7, 5 }, { hero.vx, hero.vy })
  end)

  it("read as defaults on a thing that lacks the component", function()
    assert.same({ 0, false, false, 1, 1 }, { wall.vx, wall.onGround, wall.oneWay, wall.category, wall.gravityScale })
    assert.same({}, { wall.ground, wall.slope, wall.input, wall.controller, wall.data, wall.onEnter })
  end)

  it("add a filter, a slope or a controller when they are written, and nil takes a part away", function()
    local crate = stage:addBody(50, 0, 5, 5)
    wall.mask, wall.slope, crate.controller = 6, { topLeft = 2 }, { topSpeed = 9 }
    wall.slope.topRight, crate.controller.wallJump, crate.input = 3, true, { x = 1 }
    stage:step()
    assert.same({ 1, 6, 2, 3 }, { wall.category, wall.mask, wall.slope.topLeft, wall.slope.topRight })
    assert.same({ 9, true, false }, { crate.vx, crate.controller.wallJump, crate.controller.jumped })
    wall.slope, crate.controller = nil, nil
    assert.same({}, { wall.slope, crate.controller })
  end)

  it("give contacts as handles", function()
    hero.x, hero.input.x = 8, 1
    stage:step()
    assert.is_true(hero.onWall and hero.wall == wall and hero.wallNx == -1)
  end)

  it("make no garbage when they are read", function()
    hero.data, hero.x, hero.input.x = {}, 8, 1
    stage:step()
    local names = fields.of(2)
    local bytes = memory.garbage(20, function()
      for name in pairs(names) do
        local _, _ = hero[name], wall[name]
      end
      hero.vx, hero.input.jump = hero.controller.topSpeed, true
    end)
    assert.equal(0, bytes)
  end)

  it("are each annotated and in the manual", function()
    local annotations, manual = read("lua/kinematics/types/thing.lua"), read("docs/stage.md")
    for dimensions = 2, 3 do
      for name in pairs(fields.of(dimensions)) do
        assert(annotations:find("@field " .. name .. " ", 1, true), name .. " is not annotated")
        assert(name:find("N[xyz]$") or manual:find("`" .. name .. "`", 1, true), name .. " is not in the manual")
      end
    end
  end)

  it("raise at the caller's line for a wrong name, value or kind of thing", function()
    expect.raises(function() return hero.onground end, "onground", "onGround")
    expect.raises(function() hero.health = 3 end, "health", "data")
    expect.raises(function() return hero.z end, "z")
    expect.raises(function() hero.input.fire = true end, "thing.input", "fire", "jump")
    expect.raises(function() hero.vx = "fast" end, "vx", "finite", "fast")
    expect.raises(function() hero.y = nil end, "y", "nil")
    expect.raises(function() hero.solid = 1 end, "solid", "boolean")
    expect.raises(function() hero.onEnter = 1 end, "onEnter", "function")
    expect.raises(function() hero.id = 1 end, "id", "cannot be written")
    expect.raises(function() hero.ground = wall end, "ground", "cannot be written")
    expect.raises(function() wall.vx = 1 end, "vx", "bodies and movers")
    expect.raises(function() wall.controller = true end, "controller", "bodies")
    expect.raises(function() hero.remove() end, "thing:remove", "colon")
  end)

  it("raise once the thing is removed, by its handle or through the world", function()
    local input = hero.input
    hero:remove()
    stage.world:destroyEntity(wall.id)
    stage:addBody(0, 0, 1, 1)
    expect.raises(function() return hero.x end, "thing.x", "removed")
    expect.raises(function() wall.data = 1 end, "removed")
    expect.raises(function() input.x = 1 end, "removed")
    expect.raises(function() hero:remove() end, "thing:remove", "removed")
    expect.raises(function() hero:drawPosition() end, "removed")
    for _, thing in ipairs { hero, wall } do
      expect.raises(function() return thing.data end, "thing.data", "removed")
      expect.raises(function() thing:move(1, 0) end, "thing:move", "removed")
      expect.raises(function() thing:getPosition() end, "thing:getPosition", "removed")
    end
    assert.same({ false, "thing 2 (removed)" }, { hero:isAlive(), tostring(hero), stage:get(hero.id) })
  end)

  it("can say why it does not move", function()
    assert.matches("lacks K.VelocityDef", wall:whyNotMoving())
    assert.is_nil(hero:whyNotMoving())
  end)
end)

describe("a thing's handle", function()
  it("follows any restore, with its data, and never stands for another entity with its id", function()
    seeds.each(20, function(random)
      local stage, all, living, kept = K.newStage(), {}, {}, {}
      for step = 1, 60 do
        local thing, choice = all[random:integer(1, #all + 1)], random:integer(1, 5)
        if choice <= 2 then
          all[#all + 1] = stage:addSolid(#all + 1, 0, 1, 1, { data = { step } })
          living[all[#all]] = all[#all].data
        elseif choice == 3 and living[thing] then
          living[thing] = random:chance(0.5) and function() return step end or nil
          thing.data = living[thing]
          if not living[thing] then thing:remove() end
        elseif choice == 4 then
          kept[#kept + 1] = { stage.world:snapshot(), copy(living) }
        elseif kept[1] then
          local moment = random:pick(kept)
          stage.world:restore(moment[1])
          living = copy(moment[2])
        end
        for number, each in ipairs(all) do
          expect.that(each:isAlive() == (living[each] ~= nil), "thing %d at step %d", number, step)
          local isWhole = not living[each]
            or each.x == number and each.data == living[each] and stage:get(each.id) == each
          expect.that(isWhole, "the fields of thing %d at step %d", number, step)
        end
      end
    end)
  end)

  it("is seen to come and go by a hot loop, while things are spawned and destroyed round it", function()
    local stage = K.newStage()
    local rock, without = stage:addSolid(7, 9, 1, 1, { data = false }), stage.world:snapshot()
    local ghost = stage:addSolid(0, 0, 1, 1, { data = "ghost" })
    local with = stage.world:snapshot()
    local function dataOf(thing) return thing.data end
    for turn = 1, 600 do
      local isThere = turn % 100 < 80
      if turn % 20 == 0 then stage.world:restore(isThere and with or without) end
      local spark = stage:addSolid(0, 0, 1, 1, { data = turn })
      expect.that(dataOf(spark) == turn and dataOf(rock) == false and rock:getPosition() == 7, "turn %d", turn)
      stage.world:destroyEntity(spark.id)
      expect.that(not spark:isAlive() and pcall(dataOf, ghost) == isThere, "the ghost in turn %d", turn)
    end
  end)

  it("leaves nothing behind in the world, however many have come and gone", function()
    local stage = K.newStage()
    local function bytesAfter(count)
      for _ = 1, count do
        stage:addSolid(0, 0, 1, 1):remove()
      end
      return (core.memoryOf(stage.world))
    end
    assert.equal(bytesAfter(200), bytesAfter(2000))
  end)

  it("lends its methods to any other thing, and to nothing else", function()
    local here, there = K.newStage():addSolid(1, 2, 1, 1), K.newStage3D():addSolid(4, 5, 6, 1, 1, 1)
    local move, getPosition = here.move, here.getPosition
    assert.equal(here.id, there.id)
    assert.same({}, move(there, 1, 1, 1))
    assert.same({ { 1, 2 }, { 5, 6, 7 } }, { { getPosition(here) }, { getPosition(there) } })
    for _, other in ipairs { 3, "thing", { here.id }, {} } do
      expect.raises(function() move(other, 1, 1) end, "thing:move", "self", "colon")
      expect.raises(function() getPosition(other) end, "thing:getPosition", "self", "colon")
    end
    expect.raises(function() getPosition() end, "self", "colon")
  end)

  it("keeps its data and handlers out of hashes and saves", function()
    local plain, rich = K.newStage(), K.newStage()
    plain:addZone(0, 0, 1, 1)
    rich:addZone(0, 0, 1, 1, { data = io.stdout, onEnter = print })
    assert.equal(plain.world:hash(), rich.world:hash())
    assert.equal(plain.world:serialize(), rich.world:serialize())
  end)

  it("outlasts a load, with its data if it was there all along", function()
    local stage = K.newStage()
    local hero, coin = stage:addBody(0, 0, 1, 1, { data = print }), stage:addZone(5, 0, 1, 1, { data = "coin" })
    local save = stage.world:serialize()
    hero.x = 9
    coin:remove()
    local late = stage:addSolid(0, 0, 1, 1, { data = "late" })
    stage.world:deserialize(save)
    assert.same({ 0, print, 5, false }, { hero.x, hero.data, coin.x, late:isAlive(), coin.data })
    assert.equal(coin, stage:get(coin.id))
  end)

  it("is made on demand for an entity from the full API, and is then the only one", function()
    local stage = K.newStage()
    local parts = { [K.PositionDef] = { x = 5, y = 0 }, [K.ShapeAabbDef] = { w = 1, h = 1 }, [stage.tags.solid] = true }
    local id, met = stage.world:spawn(parts), nil
    stage:addBody(0, 0, 1, 1):move(9, 0, { filter = function(_, other) met = other end })
    assert.is_true(met == stage:get(id) and met.x == 5)
    met.data, met = "kept", nil
    memory.collect()
    assert.same({ "kept" }, { stage:get(id).data, met })
  end)

  it("lets go of its data when the thing is removed", function()
    local stage = K.newStage()
    assert.is_true(memory.isFreed(function()
      local data = {}
      stage:addBody(0, 0, 1, 1, { data = data }):remove()
      return data
    end))
  end)
end)

describe("drawPosition", function()
  it("goes from the place before the last tick to the place after it", function()
    local stage = K.newStage { dt = 0.1 }
    local wall, body = stage:addSolid(0, 50, 1, 1), stage:addBody(0, 0, 1, 1, { vx = 10, vy = 20 })
    assert.same({ 0, 0 }, { body:drawPosition() })
    stage:update(0.225)
    expect.near({ 1.25, 2.5 }, { body:drawPosition() })
    stage:update(0.05)
    expect.near({ 1.75, 3.5 }, { body:drawPosition() })
    assert.same({ 0, 50 }, { wall:drawPosition() })

    local deep = K.newStage3D { dt = 0.1 }
    local lift = deep:addMover(0, 0, 0, 1, 1, 1, { vz = 10 })
    deep:update(0.15)
    expect.near({ 0, 0, 0.5 }, { lift:drawPosition() })
  end)

  it("does not glide after a teleport, or from where a removed thing was", function()
    local stage = K.newStage { dt = 0.1 }
    local things = {}
    for index = 1, 4 do
      things[index] = stage:addBody(0, 10 * index, 1, 1, { vx = 10 })
    end
    stage:update(0.15)
    things[4]:drawPosition()
    things[1]:remove()
    stage:update(0.1)
    things[2].x = 100
    things[3]:move(50, 0)
    expect.near({ 100, 52, 1.5 }, { things[2]:drawPosition(), things[3]:drawPosition(), (things[4]:drawPosition()) })
    expect.near({ 7, 7 }, { stage:addBody(7, 7, 1, 1):drawPosition() })
  end)
end)
