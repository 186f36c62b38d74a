local K = require("kinematics")
local Rig = require("spec.slide.rig")
local expect = require("spec.support.expect")
local model = require("spec.slide.model")
local seeds = require("spec.support.seeds")
local shapes = require("spec.slide.shapes")

local function vector(x, y, z) return { x = x, y = y, z = z } end
local function boxAt(x, y, z, half) return { center = vector(x, y, z), half = vector(half, half, half) } end

describe("newMesh", function()
  local corners = { 0, 0, 0, 4, 0, 0, 0, 2, 6 }

  it("keeps what it was made from", function()
    local mesh = K.newMesh { vertices = corners, triangles = { 1, 2, 3, 1, 1, 2 } }
    assert.same({ corners, { 1, 2, 3, 1, 1, 2 } }, { mesh:read() })
    assert.same({ 0, 0, 0, 4, 2, 6 }, { mesh:bounds() })
  end)

  it("names the place of bad input", function()
    local function refuses(vertices, triangles, ...)
      expect.raises(function() K.newMesh { vertices = vertices, triangles = triangles } end, ...)
    end
    refuses(corners, { 1, 2, 3, 1, 4, 2 }, "triangles[5]", "triangle 2", "from 1 to 3", "got 4")
    refuses(corners, { 0, 1, 2 }, "triangles[1]", "got 0")
    refuses(corners, { 1, 2, 2.5 }, "triangles[3]", "got 2.5")
    refuses({ 0, 0, 0, 1, 0 / 0, 0 }, {}, "vertices[5]", "y of vertex 2", "nan")
    refuses({ 0, 0, 2e9 }, {}, "z of vertex 1", "1e9")
    refuses({ 0, "1", 0 }, {}, "vertices[2]")
    refuses({ 0, 0 }, {}, "vertices", "three")
    refuses(corners, { 1, 2 }, "triangles", "three")
    refuses(corners, nil, "triangles", "list")
    refuses(corners, setmetatable({}, { __len = function() return 6000003 end }), "triangles", "6000000")
    expect.raises(function() K.newMesh { vertices = {}, triangles = {}, faces = {} } end, "unknown option", "faces")
  end)

  it("skips triangles of no area", function()
    local rig = Rig.new()
    rig:mesh { vertices = { -1, 0, 0, 0, 0, 0, 1, 0, 0 }, triangles = { 1, 2, 3, 2, 2, 2 } }
    rig:mesh(shapes.empty())
    local hero = rig:body("capsule", 0, 1, 0)
    rig:run(30)
    assert.is_true(select(2, rig:feet(hero)) < -2)
  end)
end)

describe("a mesh in a world", function()
  local shape = shapes.box(shapes.empty(), 0, 0, 0, 4, 2, 6)

  it("has its bounds for a box, which cannot be resized", function()
    local rig = Rig.new()
    local id, sizes = rig:mesh(shape, {}, 10, 20, 30), rig.world:getStore(K.ShapeAabb3Def)
    assert.same({ { 12, 21, 33 }, { 4, 2, 6 } }, { { rig.positions:read(id) }, { sizes:read(id) } })
    expect.fails(function() sizes:write(id, 4, 3, 6) end, "mesh", "resized")
    expect.fails(function() rig:give(id, { [K.Slope3Def] = {} }) end, "mesh", "slope")
    expect.raises(function() rig.world:spawnMesh(shape) end, "mesh from newMesh")
    expect.raises(function() rig.world:spawnMesh(K.newMesh(shape), 1, 2) end, "z")
    assert.same(shape.vertices, (rig.world:getMesh(id):read()))
    assert.is_true(rig.world:getMesh(id) == rig.world:getMesh(id) and rig.world:getMesh(id) ~= K.newMesh(shape))
    assert.is_nil(rig.world:getMesh(rig:body("box", 0, 0, 0)))
  end)

  local function played()
    local rig = Rig.new { stepHeight = 0.3 }
    rig:mesh(shapes.stairs(5, 0.25, 0.4))
    local wall = rig:mesh(shapes.wall(shapes.empty(), { { 9, -5 }, { 5, 5 } }, 0, 9), Rig.moving(-1, 0, 0))
    local heroes = { rig:body("capsule", 0, 1, 0), rig:body("box", 0, 1, 1) }
    collectgarbage()
    local function play(on)
      for _, hero in ipairs(heroes) do
        on:steer(hero, 4, 0.5, 70)
      end
      return on.world:hash()
    end
    return rig, play, wall
  end

  it("comes back with a snapshot, and with a save", function()
    local rig, play, wall = played()
    local snapshot, bytes, hash = rig.world:snapshot(), rig.world:serialize(), play(rig)
    rig.world:destroyEntity(wall)
    collectgarbage()
    rig.world:restore(snapshot)
    assert.equal(hash, play(rig))

    local other = Rig.new { stepHeight = 0.3 }
    other.world:deserialize(bytes)
    assert.equal(hash, play(other))
  end)

  it("plays to the same bits on every platform", function()
    local rig, play = played()
    assert.equal("9ce5e9890d73dcf8", play(rig))
  end)

  it("counts in the hash by its contents, and is saved once", function()
    local function worldOf(of, count)
      local world, mesh = Rig.new().world, K.newMesh(of)
      for _ = 1, count do
        world:spawnMesh(mesh)
      end
      return world
    end
    local open = shapes.wall(shapes.empty(), { { 0, 0 }, { 4, 6 } }, 0, 2)
    assert.equal(worldOf(shape, 1):hash(), worldOf(shape, 1):hash())
    assert.not_equal(worldOf(shape, 1):hash(), worldOf(open, 1):hash())
    assert.is_true(#worldOf(shape, 2):serialize() - #worldOf(shape, 1):serialize() < 200)
  end)
end)

describe("casts", function()
  it("find the triangle that a ray crosses first, through no seam", function()
    seeds.each(10, function(random, seed)
      local rig, offset = Rig.new(), seed % 2 * 10000
      local shape = shapes.shifted(shapes.cave(random, 4, 9), offset)
      local cave, triangles = rig:mesh(shape), model.triangles(shape)
      local from = { offset + 0.1, offset, offset - 0.2 }
      for _ = 1, 30 do
        local to = { offset + random:number(-40, 40), offset + random:number(-40, 40), offset + random:number(-40, 40) }
        local nearest
        for _, triangle in ipairs(triangles) do
          local t = model.crossing(triangle, from, to)
          nearest = t and math.min(t, nearest or t) or nearest
        end
        local ray = boxAt(from[1], from[2], from[3], 0)
        local id, t = rig.index:cast(ray, vector(to[1] - from[1], to[2] - from[2], to[3] - from[3]))
        assert(id == (nearest and cave) and math.abs((t or 0) - (nearest or 0)) < 1e-8, "the model disagrees")

        local corner = random:pick(triangles)[1]
        local motion = vector(2 * (corner[1] - from[1]), 2 * (corner[2] - from[2]), 2 * (corner[3] - from[3]))
        id, t = rig.index:cast(ray, motion)
        assert(id == cave and t <= 0.5 + 1e-8, "a ray got through at a vertex")
      end
    end)
  end)

  it("stop a box where it touches, and agree with fits", function()
    seeds.each(10, function(random)
      local rig, shape = Rig.new(), shapes.cave(random, 4, 9)
      local triangles = model.triangles(shape)
      rig:mesh(shape)
      for _ = 1, 10 do
        local x, y, z = random:number(10, 20), random:number(-20, 20), random:number(-20, 20)
        local _, t = rig.index:cast(boxAt(0, 0, 0, 0.3), vector(x, y, z))
        local center, half = { x * t, y * t, z * t }, { 0.3, 0.3, 0.3 }
        assert.is_true(model.meets(triangles, "box", center, half, 1e-6))
        assert.is_false(model.meets(triangles, "box", center, half, -1e-6))
        assert.is_true(rig.index:fits(boxAt(x * t, y * t, z * t, 0.3)))
        assert.is_false(rig.index:fits(boxAt(x * t, y * t, z * t, 0.3001)))
      end
    end)
  end)

  it("give a triangle's normal on the side that is met, and a capsule's", function()
    local rig = Rig.new()
    local floor, ball = rig:mesh(shapes.floor()), rig:box(-5, 10, -5, 5, 20, 5, { [K.CapsuleTag] = true })
    assert.same({ floor, 0.5, 0, 1, 0 }, { rig.index:cast(boxAt(0, 1, 0, 0), vector(4, -2, 0)) })
    assert.same({ floor, 1, 0, -1, 0 }, { rig.index:cast(boxAt(0, -3, 0, 1), vector(0, 2, 0)) })
    assert.is_nil(rig.index:cast(boxAt(-5, 1, 0, 1), vector(20, 0, 0)))
    assert.is_nil(rig.index:cast(boxAt(-50, 0, 3, 0), vector(100, 0, 0)))
    local id, t, nx, ny = rig.index:cast(boxAt(-14, 18, 0, 0), vector(20, 0, 0))
    assert.equal(ball, id)
    assert.near(0, math.abs(t - 0.5) + math.abs(nx + 0.8) + math.abs(ny - 0.6), 1e-6)
    assert.same({ true, false }, { rig.index:fits(boxAt(4.5, 19.5, 0, 0.5)), rig.index:fits(boxAt(3, 18, 0, 0)) })
  end)

  it("list a mesh once, from its first triangle to its last", function()
    local rig = Rig.new()
    local room = rig:mesh(shapes.box(shapes.empty(), 2, -1, -1, 6, 1, 1))
    local ball = rig:box(3, -1, -1, 5, 1, 1, { [K.CapsuleTag] = true })
    local hits = rig.index:castAll(boxAt(0, 0, 0, 0), vector(8, 0, 0))
    assert.equal(2, #hits)
    assert.same({ id = room, t = 0.25, tExit = 0.75, nx = -1, ny = 0, nz = 0 }, hits[1])
    assert.equal(ball, hits[2].id)
    assert.near(0.625, hits[2].tExit, 1e-9)
  end)

  it("meet a one-way mesh from above only", function()
    local rig = Rig.new()
    local ledge = rig:mesh(shapes.floor(), { [K.OneWayTag] = true })
    assert.equal(ledge, (rig.index:cast(boxAt(1, 2, 1, 0.5), vector(0, -4, 0))))
    assert.is_nil(rig.index:cast(boxAt(1, -2, 1, 0.5), vector(0, 4, 0)))
    assert.is_true(rig.index:fits(boxAt(1, 0, 1, 0.5)))
  end)
end)
