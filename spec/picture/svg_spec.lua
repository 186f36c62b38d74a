local K = require("kinematics")
local Level = require("kinematics.level")
local Picture = require("kinematics.picture")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local support = require("spec.picture.support")

local outlines, view = support.outlines, support.view

local function level(text, legend) return assert(Level.parse(text, { legend = legend })) end
local function draw(subject, options) return support.parse(Picture.svg(subject, options)) end

describe("the picture of a level", function()
  it("has each solid in its exact shape, in the level's own units", function()
    local picture = draw(level("/##\\.="))
    local solids = outlines(picture, "solid")
    table.sort(solids)
    assert.same({ "M0 16l16 -16v16l-16 0z", "M16 0h32v16h-32z", "M48 0l16 16v0l-16 0z" }, solids)
    assert.same({ "M80 0h16v4h-16z" }, outlines(picture, "one-way"))
  end)

  it("lights only the tops that nothing stands on", function()
    local tops = outlines(draw(level(".#.\n###"), { scale = 1 }), "edge")
    table.sort(tops)
    assert.same({ "M0 17h16", "M16 1h16", "M32 17h16" }, tops)
  end)

  it("has one start where scenery shares the player's layer", function()
    local sketch = level("P..\n###")
    sketch.objects[2] = { x = 32, y = 0, w = 8, h = 8, layer = "Player" }
    assert.same({ "M0 0h16v16h-16z" }, outlines(draw(sketch), "start"))
    assert.same({ "M0 0h16v16h-16z" }, outlines(draw(Scene.new(sketch)), "start"))
  end)

  it("closes a polygon, leaves a polyline open, and refuses what is no point", function()
    local sketch, points = level("...\n###"), { { x = 0, y = 0 }, { x = 8, y = 0 }, { x = 8, y = 8 } }
    sketch.objects = { { x = 0, y = 0, points = points, closed = true }, { x = 0, y = 0, points = points } }
    assert.same({ "M0 0L8 0L8 8z", "M0 0L8 0L8 8" }, outlines(draw(sketch), "object-line"))
    points[2] = { x = 8 }
    expect.raises(function() Picture.svg(sketch) end, "level.objects[1].points[2].y", "finite")
  end)

  it("shows solids of no thickness", function()
    local solids = { { x = 0, y = 0, w = 0, h = 32 }, { x = 8, y = 40, w = 32, h = 0 } }
    assert.same({ "M0 0v32", "M8 41l32 0" }, outlines(draw({ solids = solids }, { scale = 1 }), "edge"))
  end)

  it("tells the roles apart, and keys only those that it has", function()
    local picture = draw(level("P^Go\n####", { o = "coin" }))
    assert.same({ "M0 0h16v16h-16z" }, outlines(picture, "start"))
    assert.same({ "M16 0h16v16h-16z" }, outlines(picture, "hazard"))
    assert.same({ "M32 0h16v16h-16z" }, outlines(picture, "goal"))
    assert.equal(1, #outlines(picture, "pickup"))
    local texts = support.texts(picture)
    assert.same({ true, true, true }, { texts.hazard, texts.pickup, texts.coin })
    assert.is_nil(texts.mover)
  end)

  it("shows where a mover turns", function()
    local picture = draw(level("MM", { M = { move = { y = -48 } } }))
    assert.same({ "M0 -48h32v16h-32z", "M16 8l0 -48" }, outlines(picture, "travel"))
    assert.equal("-16 -64 64 96", view(picture, "front").attr.viewBox)
  end)

  it("shows 3D from above and from the side, with the nearest solid last", function()
    local ramp = { x = 1, y = 3, z = 5, w = 2, h = 2, d = 2, slope = { topMin = 2 } }
    local picture = draw { solids = { ramp, { x = 4, y = 0.5, z = 6, w = 8, h = 1, d = 4 } } }
    assert.same({ "M0 4h8v4h-8z", "M0 4h2v2h-2z" }, outlines(view(picture, "above"), "solid"))
    assert.same({ "M0 -2l2 -2v2l-2 0z", "M0 -1h8v1h-8z" }, outlines(view(picture, "side"), "solid"))
    assert.same({ "M0.9 4.8l0.2 0.2 -0.2 0.2" }, outlines(view(picture, "above"), "incline"))
  end)

  it("turns a 3D level that is long in z, without mirroring it", function()
    local ramp = { x = 1, y = 1, z = 10, w = 2, h = 2, d = 20, slope = { axis = "z", topMin = 2 } }
    local picture = draw { solids = { ramp } }
    assert.same({ "M0 -2h20v2h-20z" }, outlines(view(picture, "above"), "solid"))
    assert.same({ "M0 0l20 -2v2l-20 0z" }, outlines(view(picture, "side"), "solid"))
    assert.is_true(support.texts(picture)["from above: z across, x up"])
  end)

  it("draws paths, marks and the union of what is reachable", function()
    local picture = draw(level("########"), {
      scale = 1,
      paths = { { { x = 0, y = -8 }, { x = 20, y = -30.5 } } },
      reachable = {
        { x = 0, y = -4, w = 20, h = 2 },
        { x = 10, y = -4, w = 20, h = 2 },
        { x = 60, y = -4, w = 4, h = 2 },
      },
      marks = { { x = 64, y = -40, label = "here" } },
    })
    assert.same({ "M0 -8L20 -30.5" }, outlines(picture, "path"))
    assert.same({ "M0 0", "M0 -4H30V-2H0z", "M60 -4H64V-2H60z" }, outlines(picture, "reachable"))
    assert.is_true(support.texts(picture).here)
    assert.equal("-16 -56 160 88", view(picture, "front").attr.viewBox)
  end)

  it("leaves out what lies outside the area", function()
    local picture = draw(level("#........#"), { area = { x = 100, y = 0, w = 80, h = 20 }, scale = 2 })
    assert.same({ "M144 0h16v16h-16z" }, outlines(picture, "solid"))
    assert.same({ "100 0 80 20", "160" }, { view(picture, "front").attr.viewBox, view(picture, "front").attr.width })
  end)

  it("stays within what a viewer can open, however large or far the level is", function()
    local huge = draw {
      solids = { { x = -1e9, y = 0, w = 2e9, h = 16 } },
      objects = { { class = "hazard", x = 0, y = 0, w = 1e9, h = 9 } },
    }
    assert.is_true(tonumber(huge.attr.width) < 8200)
    assert.same({ "M16 0h16v16h-16z" }, outlines(draw { solids = { { x = 1e9, y = 0, w = 16, h = 16 } } }, "solid"))
  end)

  it("is finite whatever has flown off", function()
    local paths = { { { x = 0, y = 0 }, { x = -1e308, y = 1e308 }, { x = 1e308, y = -1e300 } } }
    local picture = draw(level("#"), { paths = paths, reachable = { { x = 0, y = 0, w = 1e300, h = 1e300 } } })
    assert.is_true(tonumber(picture.attr.width) < 8300 and tonumber(picture.attr.height) < 8300)
  end)

  it("needs few elements for many solids", function()
    local picture = draw(level((("#."):rep(50) .. "\n" .. (".#"):rep(50) .. "\n"):rep(30)))
    assert.equal(3000, #outlines(picture, "solid"))
    assert.is_true(#support.find(picture, "path") < 20)
  end)

  it("can be of nothing at all", function()
    assert.same({}, outlines(draw { solids = {} }, "solid"))
    assert.same({}, outlines(draw(K.newWorld()), "solid"))
  end)
end)

describe("the picture of a world", function()
  local Static = K.defineTag("static")

  local function newWorld()
    local world = K.newWorld()
    for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef } do
      world:registerComponent(def)
    end
    world:registerTag(Static)
    world:spawn { [K.PositionDef] = { x = 0, y = 100 }, [K.ShapeAabbDef] = { w = 320, h = 16 }, [Static] = true }
    world:spawn { [K.PositionDef] = { x = 50, y = 50 }, [K.ShapeAabbDef] = { w = 8, h = 8 } }
    world:spawn {
      [K.PositionDef] = { x = 8, y = 86 },
      [K.ShapeAabbDef] = { w = 14, h = 14 },
      [K.VelocityDef] = {},
      [K.GroundedDef] = { onGround = true },
    }
    return world
  end

  it("takes all but the bodies for solid, unless it is told the tag", function()
    assert.equal(2, #outlines(draw(newWorld()), "solid"))
    local picture = draw(newWorld(), { staticTag = Static })
    assert.same({ "M0 100h320v16h-320z" }, outlines(picture, "solid"))
    assert.same({ "M50 50h8v8h-8z" }, outlines(picture, "scenery"))
  end)

  it("shows a body and its contact with the ground", function()
    local picture = draw(newWorld(), { scale = 1 })
    assert.matches("^M8 88q", outlines(picture, "body")[1])
    assert.equal("M15 100l0 -9", outlines(picture, "contact")[2])
  end)

  it("reads a game's own 3D components", function()
    local Transform, world = K.defineComponent("transform", { "yaw", "z", "y", "x" }), K.newWorld()
    world:registerComponent(Transform)
    world:registerComponent(K.ShapeAabb3Def)
    world:spawn { [Transform] = { yaw = 9, x = 1, y = 2, z = 3 }, [K.ShapeAabb3Def] = { w = 2, h = 2, d = 2 } }
    assert.same({ "M0 2h2v2h-2z" }, outlines(view(draw(world, { positionDef = Transform }), "above"), "solid"))
  end)

  it("shows a scene as it is now, and leaves it as it was", function()
    local scene = Scene.new(level("Po..G\n#####", { o = "coin" }))
    for _ = 1, 10 do
      scene:step { x = 1 }
    end
    local hash = scene.world:hash()
    for _, subject in ipairs { scene, scene.world } do
      local picture = draw(subject)
      assert.same(
        { 1, 1, 0 },
        { #outlines(picture, "player"), #outlines(picture, "collected"), #outlines(picture, "pickup") }
      )
    end
    assert.equal(hash, scene.world:hash())
  end)
end)

describe("a mistake in asking for a picture", function()
  local flat = { solids = { { x = 0, y = 0, w = 1, h = 1 } } }
  local deep = { solids = { { x = 0, y = 0, z = 0, w = 1, h = 1, d = 1 } } }

  it("is named at the caller's line", function()
    expect.raises(function() Picture.svg("level.txt") end, "Picture.svg", "subject", "level.txt")
    expect.raises(function() Picture.svg(flat, { colour = 1 }) end, "unknown option", "colour")
    expect.raises(function() Picture.svg(flat, { scale = 0 }) end, "scale")
    expect.raises(function() Picture.svg(flat, { paths = { { x = 1, y = 2 } } }) end, "paths[1]", "list")
    expect.raises(function() Picture.svg(flat, { paths = { { { x = 0 / 0, y = 2 } } } }) end, "paths[1][1].x", "NaN")
    expect.raises(function() Picture.svg(deep, { marks = { { x = 1, y = 2 } } }) end, "marks[1].z")
    expect.raises(function() Picture.svg(flat, { area = { x = 0, y = 0, w = 0, h = 1 } }) end, "area.w")
    expect.raises(
      function() Picture.svg(K.newWorld(), { staticTag = K.defineTag("wall") }) end,
      "wall",
      "not registered"
    )
    expect.raises(function() Picture.html(flat) end, "Picture.html", "trace")
    expect.raises(function() Picture.newTrace(flat) end, "a scene or a world")
    expect.raises(function() Picture.save("x.svg") end, "Picture.save", "text")
  end)

  it("includes a component without the fields that are read from it", function()
    local Health, world = K.defineComponent("health", { "points" }), K.newWorld()
    world:registerComponent(Health)
    expect.raises(function() Picture.svg(world, { positionDef = Health }) end, "positionDef", "x")
  end)
end)
