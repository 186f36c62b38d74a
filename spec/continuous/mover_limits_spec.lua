-- Places where a count of steps, or an exact comparison of rounded numbers, must not decide what happens.
local K = require("kinematics")
local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("a body among movers in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame, { moverTag = Stage.Mover }) end)

    for _, ceiling in ipairs { { 48, 54 }, { 48, 49 } } do
      it(
        ("is squeezed out from under a ceiling of %d by %d, and never crushed"):format(ceiling[1], ceiling[2]),
        function()
          stage:mover { 0, 100, 128, 64, vy = -60, slope = { topRight = 64 } }
          stage:solid { 80, 102 - ceiling[2], ceiling[1], ceiling[2], slope = { bottomLeft = ceiling[2] } }
          local body = stage:body { 100, 136, 12, 14, contacts = true }
          stage:tick(80, function() body:expect { crushed = false } end)
          assert.is_true(body:state().right <= 80 + stage.tolerance)
        end
      )
    end

    it("is pushed by any number of movers in one tick", function()
      for number = 1, 40 do
        stage:mover { -2 * number, 0, 1, 16, vx = 60 * 3 * number }
      end
      local body = stage:body { 0, 0, contacts = true, body = { gravityScale = 0 } }
      stage:tick()
      body:expect { x = 41, crushed = false }
    end)

    it("keeps its place in a fast cage of movers, wherever that starts", function()
      for start = 0, 990, 30 do
        stage = Stage.new(frame, { moverTag = Stage.Mover })
        for _, side in ipairs { { 0, 0, 40, 4 }, { 0, 36, 40, 4 }, { 0, 4, 4, 32 }, { 36, 4, 4, 32 } } do
          stage:mover { start + side[1], start + side[2], side[3], side[4], vx = 700, vy = 1300 }
        end
        local rider = stage:body { start + 14, start + 22, 12, 14, contacts = true }
        stage:tick(
          30,
          function(tick)
            rider:expect(
              { x = start + 14 + tick * 700 / 60, y = start + 22 + tick * 1300 / 60, crushed = false },
              start
            )
          end
        )
      end
    end)

    it("is not carried sideways while its feet are wholly on fixed ground", function()
      for tile = 0, 4 do
        stage:solid { tile * 10, 100, 10, 4, z = -20, d = 21 }
        stage:solid { tile * 10, 100, 10, 4, z = 1, d = 20 }
      end
      stage:mover { -45, 100, 40, 4, vx = 60 }
      local inner, overhanging = stage:body { 20, 86, 12, 14 }, stage:body { 44, 86, 12, 14 }
      stage:tick(180)
      inner:expect { x = 20, feet = 100 }
      assert.is_true(overhanging:state().x > 150)
    end)

    it("slides down a steep curve of many short faces without standing on it", function()
      local x, y = 0, 0
      for face = 1, 200 do
        local width = 0.1 + face / 2000
        stage:solid { x, y, width, 1000, slope = { topRight = 0.5 } }
        x, y = x + width, y + 0.5
      end
      local body = stage:body { 0.15, -14, 12, 14, vy = 600 }
      stage:tick(4, function() body:expect { onGround = false } end)
    end)
  end)
end

describe("a top-down body between a wall of no width and a slope", function()
  local function play(mirrored)
    local stage = Stage.new({ dimensions = 2, continuous = true, mirrored = mirrored }, { topDown = true, gravity = 0 })
    local height = 21.139357703337147
    stage:solid { 240, 0, 0, 160 }
    stage:solid { 216.32286300711468, 52.320118053965331, 33.395338714772528, height, slope = { topLeft = height } }
    local body = stage:body { 229.7, 42.471771258826664, 10.3, 16, vx = 120, vy = 700 }
    stage.ctx.dt = 0.1
    stage:tick()
    return body:state()
  end

  it("ends in the mirrored place in the mirrored scene", function()
    local plain = play(false)
    expect.near({ x = plain.x, y = plain.y }, play(true))
  end)
end)

describe("a body of no width, far from the origin", function()
  it("stays on the ground over a V of one-way slopes", function()
    local far = 1000000.3
    -- Near these gradients, the body's leading corner ends its way down just the tolerance deep in the other slope.
    for try = 1, 600 do
      local stage = Stage.new { dimensions = 2, continuous = true }
      local depth, speed = 16 * (0.88 + try / 6000), 60 + try * 0.37
      stage:solid { far, far, 16, depth, slope = { topRight = depth }, oneWay = true }
      stage:solid { far + 16, far, 16, depth, slope = { topLeft = depth }, oneWay = true }
      local way = try % 2 * 2 - 1
      local body = stage:body { far + 16 - way * 8, far + depth / 2 - 15, 0, 14 }
      stage:tick(5)
      body:set { vx = way * speed }
      stage:tick(math.floor(20 / speed * 60), function()
        local vx = stage.world:getStore(K.VelocityDef):read(body.id)
        expect.that(stage.grounded:read(body.id) and vx == way * speed, "try %d: it fell or stuck", try)
      end)
    end
  end)
end)
