local K = require("kinematics")
local expect = require("spec.support.expect")

local Solid, Mover, Body = K.defineTag("solid"), K.defineTag("mover"), K.defineTag("body")
local OPTIONS = { continuous = true, gravity = 10, terminalVelocity = 99, staticTag = Solid, moverTag = Mover }

local function newContext()
  local world = K.newWorld()
  for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, K.ContactsDef, K.BodyDef } do
    world:registerComponent(def)
  end
  for _, tag in ipairs { Solid, Mover, Body } do
    world:registerTag(tag)
  end
  return { world = world, dt = 0.1 }
end

local function box(ctx, x, y, parts)
  parts[K.PositionDef], parts[K.ShapeAabbDef] = { x = x, y = y }, { w = 10, h = 10 }
  return ctx.world:spawn(parts)
end

local function body(ctx, velocity, tuning)
  return box(
    ctx,
    0,
    0,
    { [K.VelocityDef] = velocity, [K.GroundedDef] = {}, [K.ContactsDef] = {}, [K.BodyDef] = tuning }
  )
end

describe("whyNotMoving", function()
  local system = K.makeKinematicsSystem(OPTIONS)

  it("names just the parts without which a tick leaves the entity where it is", function()
    local names = { "VelocityDef", "ShapeAabbDef", "GroundedDef", "ContactsDef" }
    for subset = 0, 15 do
      local ctx, missing = newContext(), {}
      local id = body(ctx, {})
      for number, name in ipairs(names) do
        if math.floor(subset / 2 ^ (number - 1)) % 2 == 1 then
          ctx.world:getStore(K[name]):delete(id)
          if name ~= "ContactsDef" then missing[#missing + 1] = "K." .. name end
        end
      end
      local reason = system:whyNotMoving(ctx, id)
      assert.equal(missing[1] and "entity 1 lacks " .. table.concat(missing, " and "), reason)
      system.run(ctx)
      assert.equal(reason ~= nil, ctx.world:getStore(K.PositionDef):get(id).y == 0)
    end
  end)

  it("names the dynamic tag, what is not registered, and a mix-up of 2D and 3D", function()
    local ctx = newContext()
    local id = body(ctx, {})
    local tagged = K.makeKinematicsSystem { gravity = 1, terminalVelocity = 1, staticTag = Solid, dynamicTag = Body }
    assert.equal('entity 1 lacks the dynamicTag, tag "body"', tagged.whyNotMoving(ctx, id))
    local deep = K.makeKinematics3DSystem { gravity = 1, terminalVelocity = 1, staticTag = Solid, dynamicTag = Body }
    assert.matches("K.Position3DDef %(which the world has not registered%).*2D position", deep:whyNotMoving(ctx, id))
  end)

  it("asks of a mover only a velocity", function()
    local ctx = newContext()
    assert.equal("entity 1 lacks K.VelocityDef", system:whyNotMoving(ctx, box(ctx, 0, 0, { [Mover] = true })))
    assert.matches(
      "mover with no velocity",
      system:whyNotMoving(ctx, box(ctx, 0, 0, { [Mover] = true, [K.VelocityDef] = {} }))
    )
    assert.is_nil(system:whyNotMoving(ctx, box(ctx, 0, 0, { [Mover] = true, [K.VelocityDef] = { vx = 1 } })))
  end)

  it("says what keeps a whole body at rest", function()
    local ctx = newContext()
    assert.matches("gravityScale is 0", system:whyNotMoving(ctx, body(ctx, {}, { gravityScale = 0 })))
    local id = body(ctx, { vx = 5 })
    assert.matches("ctx.dt is 0", system:whyNotMoving({ world = ctx.world, dt = 0 }, id))
    box(ctx, 0, 10, { [Solid] = true })
    box(ctx, 10, 0, { [Solid] = true })
    system.run(ctx)
    assert.matches("entity 4, a wall", system:whyNotMoving(ctx, id))
    system.run(ctx)
    assert.matches("stands on the ground", system:whyNotMoving(ctx, id))
    ctx.world:destroyEntity(id)
    assert.equal("entity 2 is not alive", system:whyNotMoving(ctx, id))
  end)

  it("refuses bad arguments", function()
    expect.raises(function() system:whyNotMoving(nil, 1) end, "whyNotMoving", "ctx")
    expect.raises(function() system:whyNotMoving({}, 1) end, "ctx.world")
    expect.raises(function() system:whyNotMoving(newContext(), "hero") end, "id", "hero")
  end)
end)
