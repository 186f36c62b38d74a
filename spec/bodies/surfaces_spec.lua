local Stage = require("spec.support.stage")
local expect = require("spec.support.expect")
local frames = require("spec.support.frames")

for frame in frames.each { continuous = true } do
  describe("a belt in " .. frame.name, function()
    local stage
    before_each(function() stage = Stage.new(frame, { moverTag = Stage.Mover }) end)

    it("moves what stands on it, across its seams and up to a wall, and stays where it is", function()
      local first = stage:solid { 0, 100, 16, 16, surface = { vx = 60 } }
      stage:solid { 16, 100, 64, 16, surface = { vx = 60 } }
      stage:solid { 52, 0, 16, 100 }
      local body, jumper = stage:body { 0, 86, 12, 14 }, stage:body { 0, 86, 12, 14, vy = -300 }
      stage:tick(20, function(tick) body:expect { x = tick, vx = 0, onGround = true } end)
      jumper:expect { x = 0 }
      stage:tick(30)
      body:expect { right = 52 }
      first:expect { x = 0 }
    end)

    it("delivers a body onto the fixed ground at its end", function()
      stage:solid { 0, 100, 32, 16, surface = { vx = 60 } }
      stage:solid { 32, 100, 64, 16 }
      local body = stage:body { 0, 86, 12, 14 }
      stage:tick(60)
      body:expect { x = 32 }
    end)

    it("adds its velocity to that of its mover, and carries stacks side by side", function()
      stage:mover { 0, 100, 200, 8, vx = 30, vy = -60, surface = { vx = 60 } }
      local rear, top, front = stage:crate { 0, 84 }, stage:crate { 0, 68 }, stage:crate { 16, 84 }
      stage:tick(20)
      rear:expect { x = 30, feet = 80 }
      top:expect { x = 30, feet = 64 }
      front:expect { x = 46, feet = 80 }
    end)

    it("runs along z in 3D, and has no z in 2D", function()
      stage:solid { 0, 100, 200, 8, surface = { vz = 60 } }
      local body = stage:body { 0, 84, z = 0 }
      stage:tick(10)
      body:expect { x = 0, z = frame.dimensions == 3 and 10 or 0 }
    end)
  end)
end

for frame in frames.plain { continuous = false } do
  it("a belt raises in " .. frame.name .. ", and a surface that only has a grip does not", function()
    local stage = Stage.new(frame)
    local ice = stage:solid { 0, 100, surface = { grip = 0.1 } }
    local body = stage:body { 0, 84 }
    stage:tick()
    body:expect { onGround = true }
    ice:destroy()
    local belt = stage:solid { 0, 100, surface = { vx = 1 } }
    expect.fails(function() stage:move(body, { 1, 1 }) end, "belt", belt.id, "continuous = true")
  end)
end
