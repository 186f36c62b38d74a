local K = require("kinematics")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

describe("a fixed step", function()
  it("carries what is left of one frame into the next", function()
    local step = K.newFixedStep { dt = 0.25 }
    assert.equal(0, step:alpha())
    assert.same({ 0, 0.5 }, { step:advance(0.125), step:alpha() })
    assert.same({ 2, 0.75 }, { step:advance(0.5625), step:alpha() })
    assert.same({ 0, 0.75 }, { step:advance(0), step:alpha() })
  end)

  it("defaults to 60 ticks a second and 8 a frame", function()
    assert.equal(6, K.newFixedStep():advance(0.1))
    assert.equal(8, K.newFixedStep():advance(1))
  end)

  it("drops time past the cap, however much", function()
    local step = K.newFixedStep { dt = 0.25, maxTicks = 3 }
    assert.same({ 3, 0.5 }, { step:advance(0.875), step:alpha() })
    assert.same({ 3, 0 }, { step:advance(10.1), step:alpha() })
    assert.same({ 3, 0 }, { step:advance(1e308), step:alpha() })
    assert.equal(1, step:advance(0.25))
  end)

  it("loses no tick to rounding", function()
    assert.equal(3, K.newFixedStep({ dt = 0.1 }):advance(0.3))
    for _, rate in ipairs { 30, 50, 60, 75, 90, 120, 144, 165, 240 } do
      local step, ticks = K.newFixedStep(), 0
      for frame = 1, rate * 20 do
        ticks = ticks + step:advance(1 / rate)
        expect.that(ticks == math.floor(frame * 60 / rate), "%d ticks after frame %d at %d Hz", ticks, frame, rate)
      end
    end
  end)

  it("accounts for all the time of uneven frames", function()
    seeds.each(5, function(random)
      local step, ticks, elapsed = K.newFixedStep(), 0, 0
      for _ = 1, 1000 do
        local seconds = random:number(0, 0.1)
        ticks, elapsed = ticks + step:advance(seconds), elapsed + seconds
        expect.that(step:alpha() >= 0 and step:alpha() < 1, "alpha is %g", step:alpha())
      end
      expect.near(elapsed, (ticks + step:alpha()) / 60)
    end)
  end)

  it("refuses bad times, and keeps its leftover", function()
    local step = K.newFixedStep { dt = 1 }
    step:advance(0.5)
    expect.raises(function() step:advance(-1) end, "advance", "seconds", "-1")
    expect.raises(function() step:advance(0 / 0) end, "advance", "seconds", "NaN")
    expect.raises(function() step:advance(math.huge) end, "advance", "seconds", "inf")
    expect.raises(function() step.advance(1) end, "advance", "colon")
    assert.equal(0.5, step:alpha())
  end)

  it("refuses bad options", function()
    expect.raises(function() K.newFixedStep { dt = 0 } end, "newFixedStep", "dt", "0")
    expect.raises(function() K.newFixedStep { maxTicks = 1.5 } end, "newFixedStep", "maxTicks", "1.5")
    expect.raises(function() K.newFixedStep { rate = 60 } end, "newFixedStep", "unknown", "rate")
  end)
end)
