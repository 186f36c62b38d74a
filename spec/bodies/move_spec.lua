local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")
local memory = require("spec.support.memory")

local function expectHits(expected, hits)
  assert.equal(#expected, #hits)
  expect.near(expected, hits, 1e-8)
end

for frame in frames.each() do
  describe("system:move in " .. frame.name, function()
    local stage, floor, wall
    before_each(function()
      stage = Stage.new(frame)
      floor, wall = stage:solid { -100, 100, 300, 40 }, stage:solid { 20, 0, 40, 100 }
    end)

    it("moves a bare box with no gravity, and lists its hits in the order met", function()
      local box = stage:zone { 0, 80, 12, 14, d = 12 }
      expectHits({}, stage:move(box, { 3, 0 }))
      box:expect { x = 3, y = 80 }
      local hits = stage:move(box, { 8, 9 })
      expectHits({ { body = box.id, solid = wall.id, nx = -1, ny = 0, nz = 0 }, { solid = floor.id, ny = -1 } }, hits)
      assert.same({}, { hits[1].speed, hits[1].crossed })
      box:expect { right = 20, feet = 100 }
    end)

    it("reports what the entity was already pressing on, but not the ground that it only stands on", function()
      local box = stage:zone { 8, 86, 12, 14, d = 12 }
      expectHits({ { solid = wall.id }, { solid = floor.id } }, stage:move(box, { 1, 1 }))
      expectHits({}, stage:move(box, { -1, 0 }))
    end)

    it("writes the ground flag and the contacts, and leaves the velocity alone", function()
      local body = stage:body { 6, 84, 12, 14, vx = 5, vy = -7, contacts = true, body = { bounce = 1 } }
      stage:move(body, { 4, 4 })
      body:expect { vx = 5, vy = -7, onGround = true, ground = floor.id, wall = wall.id }
      stage:move(body, { 0, -4 })
      body:expect { feet = 96, onGround = false, ground = false, wall = false }
    end)

    it("asks the filter once about each solid, which blocks, ignores or is crossed", function()
      local box, asked = stage:zone { 0, 86, 12, 14, d = 12 }, {}
      local coin, missed = stage:solid { 14, 90, 2, 2 }, stage:solid { 14, 86, 2, 0 }
      local answers = { [floor.id] = true, [coin.id] = "cross", [missed.id] = "cross" }
      local function filter(id, other)
        assert.same({ box.id }, { id, asked[other] })
        asked[other] = true
        return answers[other]
      end
      local hits = stage:move(box, { 10, 2 }, { filter = filter })
      expectHits({ { solid = coin.id, crossed = true, nx = -1 }, { solid = floor.id } }, hits)
      box:expect { x = 10, feet = 100 }
      asked = {}
      expectHits(
        { { solid = coin.id, crossed = true, nx = 0, ny = 0 } },
        stage:move(box, { 0, 0 }, { filter = filter })
      )
    end)
  end)
end

for frame in frames.each { continuous = true } do
  describe("system:move in " .. frame.name, function()
    local stage, box
    before_each(function()
      stage = Stage.new(frame, { stepHeight = 4, moverTag = Stage.Mover })
      stage:solid { -100, 100, 400, 16 }
      box = stage:body { 0, 86, 12, 14, contacts = true }
    end)

    it("climbs slopes and steps, and stops at a thin wall however far it was to go", function()
      stage:solid { 20, 90, 20, 10, slope = { topLeft = 10 } }
      stage:solid { 40, 87, 100, 13 }
      local sheet = stage:solid { 100, 0, 0, 100 }
      local hits = stage:move(box, { 1e6, 0 })
      box:expect { right = 100, feet = 87, onGround = true }
      assert.equal(sheet.id, hits[#hits].solid)
    end)

    it("crosses only what lies on its path, in order, and nothing beyond a wall", function()
      local beyond, second, first = stage:solid { 60, 90 }, stage:solid { 30, 90, 2, 2 }, stage:solid { 20, 90, 2, 2 }
      local wall, above = stage:solid { 50, 0, 4, 100 }, stage:solid { 38, 60, 2, 2, oneWay = true }
      local crossed = { [beyond.id] = "cross", [first.id] = "cross", [second.id] = "cross", [above.id] = "cross" }
      crossed[stage:solid({ 0, 60, 2, 2 }).id] = "cross"
      local hits = stage:move(box, { 100, -30 }, { filter = function(_, other) return crossed[other] or true end })
      expectHits(
        { { solid = first.id }, { solid = second.id }, { solid = wall.id }, { solid = above.id, ny = 1 } },
        hits
      )
    end)

    it("pushes crates, which the filter does not speak for, and carries riders", function()
      local crate, rider, wall = stage:crate { 14, 84 }, stage:body { 14, 68 }, stage:solid { 40, 0, 4, 100 }
      local hits = stage:move(box, { 30, 0 }, { filter = function(_, other) return other ~= wall.id end })
      expectHits({ { solid = crate.id, nx = -1 } }, hits)
      box:expect { right = 24, wall = crate.id }
      rider:expect { x = 24 }
      stage:move(crate, { 0, -10 })
      rider:expect { feet = 74 }
    end)

    it("is not carried by a mover or a belt, and does not free a body that is crushed", function()
      stage:solid { 100, 50, 50, 4, surface = { vx = 60 } }
      local parcel = stage:zone { 100, 34, d = 16 }
      stage:mover { -50, 0, 100, 85, vy = 600 }
      stage:tick()
      stage:move(parcel, { 0, 1 })
      stage:move(box, { 0, 1 })
      parcel:expect { x = 100 }
      box:expect { x = 0, feet = 100, crushed = true }
    end)
  end)
end

for frame in frames.plain() do
  describe("system:move in " .. frame.name, function()
    local stage, box, wall, hash
    local function move(id, dx, options)
      if frame.dimensions == 2 then return stage.system:move(stage.ctx, id, dx, 0, options) end
      return stage.system.move(stage.ctx, id, dx, 0, 0, options)
    end
    before_each(function()
      stage = Stage.new(frame)
      box, wall = stage:body { 0, 0 }, stage:solid { 20, -20, 40, 60 }
      hash = stage.world:hash()
    end)

    it("reuses a list and its tables, and then makes no garbage", function()
      local options = { out = { "stale", {}, {} }, filter = function() return true end }
      assert.equal(options.out, move(box.id, 6, options))
      assert.same({ { body = box.id, solid = wall.id, nx = -1, ny = 0, nz = 0 } }, options.out)
      local function toAndFro()
        move(box.id, -2, options)
        move(box.id, 3, options)
      end
      assert.equal(0, memory.garbage(200, toAndFro))
    end)

    it("goes by the system's broadphase", function()
      stage.system = stage:newSystem { broadphase = function() return {} end }
      assert.same({}, move(box.id, 6))
      box:expect { x = 6 }
    end)

    it("refuses bad arguments, and changes nothing", function()
      local dead, bare = stage.world:createEntity(), stage.world:createEntity()
      stage.world:destroyEntity(dead)
      hash = stage.world:hash()
      expect.fails(function() move(box.id, 0 / 0) end, "system:move", "dx", "NaN")
      expect.fails(function() move(dead, 1) end, dead, "not alive")
      expect.fails(function() move(bare, 1) end, bare, "position", "shape")
      expect.fails(function() move(box.id, 1, { filtre = print }) end, "filtre", "filter")
      expect.fails(function() move(box.id, 1, { filter = true }) end, "filter", "function")
      expect.fails(function() move(box.id, 1, { out = 3 }) end, "out", "table")
      expect.raises(function() stage.system:move({}, box.id, 1, 1, frame.dimensions == 3 and 1 or nil) end, "ctx.world")
      assert.equal(hash, stage.world:hash())
    end)

    for words, filter in pairs {
      ["on purpose"] = function() error("on purpose") end,
      ["what the filter returns"] = function() return "slide" end,
      ["a filter cannot remove an entity"] = function(_, other) stage.world:destroyEntity(other) end,
      ["a filter cannot write"] = function(id) stage.positions:write(id, 5) end,
      ["a filter cannot move"] = function(id) move(id, 1) end,
      ["a filter cannot run"] = function() stage:tick() end,
    } do
      it("changes nothing when the filter fails with '" .. words .. "'", function()
        expect.fails(function() move(box.id, 6, { filter = filter }) end, words)
        assert.equal(hash, stage.world:hash())
        assert.equal(1, #move(box.id, 6))
        stage.world:registerTag(K.defineTag("the world is unlocked"))
      end)
    end
  end)
end
