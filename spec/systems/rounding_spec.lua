-- Decimal sizes leave a body inside a solid by one last bit. That must never turn a floor into a wall, or the reverse.
local Stage = require("spec.support.stage")
local frames = require("spec.support.frames")

--- Calls `case(a, b, label)` for pairs of tenths. Each range is `{ first, last, stride }`, counted in tenths.
local function overTenths(first, second, case)
  for a = first[1], first[2], first[3] do
    for b = second[1], second[2], second[3] do
      case(a / 10, b / 10, ("with %g and %g"):format(a / 10, b / 10))
    end
  end
end

for frame in frames.each() do
  describe("rounding in " .. frame.name, function()
    it("does not make a wall of the floor", function()
      overTenths({ 1, 120, 11 }, { 1, 41, 2 }, function(top, height, label)
        local stage = Stage.new(frame, { gravity = 30 })
        stage:solid { -50, top, 100, 5 }
        local body = stage:body { 0, top - height - 0.01, 1, height }
        stage:tick(3)
        body:set { vx = 3 }
        stage:tick()
        body:expect({ x = 0.05, feet = top, onGround = true }, label)
      end)
    end)

    it("does not make a floor of a wall", function()
      overTenths({ 1, 120, 11 }, { 1, 41, 2 }, function(face, width, label)
        local stage = Stage.new(frame, { gravity = 30 })
        stage:solid { face, -50, 5, 100 }
        local body = stage:body { face - width - 0.02, 0, width, 1, vx = 3 }
        stage:tick()
        body:expect({ right = face, y = 0.5 / 60, vy = 0.5, onGround = false }, label)
      end)
    end)

    --   []-->
    --  [_][_][_][_][_]
    it("does not stop a body at the seams of a floor", function()
      overTenths({ -11, 33, 11 }, { 7, 25, 6 }, function(top, height, label)
        local stage = Stage.new(frame, { gravity = 26, terminalVelocity = 45 })
        for x = -1, 14 do
          stage:solid { x - 0.5, top, 1, 1, d = 1 }
        end
        local body = stage:body { -0.3, top - height - 0.01, 0.6, height }
        stage:tick(3)
        body:set { vx = 3 }
        stage:tick(120, function() body:expect({ feet = top, onGround = true }, label) end)
        body:expect({ centre = 6 }, label)
      end)
    end)

    --  ##########|<--[]    The wide wall's face rounds differently from the tile's below it.
    --  ##########|
    --         [_]|
    it("does not land a body on a tile that is flush with the wall above", function()
      overTenths({ 1, 31, 6 }, { 1000, 9000, 1999 }, function(face, width, label)
        local stage = Stage.new(frame, { gravity = 30 })
        stage:solid { face - width, -5, width, 6.5 }
        stage:solid { face - 1, 1.5, 1, 1 }
        local body = stage:body { face + 0.02, 0, 1, 1, vx = -3 }
        stage:tick(30, function() body:expect({ x = face, onGround = false }, label) end)
        body:expect({ y = 3.875 }, label)
      end)
    end)

    it("lets a body through a gap of exactly its own height", function()
      overTenths({ 1, 50, 7 }, { 3, 23, 4 }, function(top, height, label)
        local stage = Stage.new(frame, { gravity = 30 })
        stage:solid { -50, top, 100, 5 }
        stage:solid { 1.1, top - height - 3.3, 5, 3.3 }
        local body = stage:body { 0, top - height, 1, height, vx = 3 }
        stage:tick(10)
        body:expect({ x = 0.5, feet = top, vx = 3 }, label)
      end)
    end)

    if frame.continuous or frame.dimensions == 3 then
      it("does not refuse a step of exactly stepHeight", function()
        overTenths({ 1, 50, 7 }, { 1, 9, 1 }, function(top, rise, label)
          local stage = Stage.new(frame, { gravity = 26, stepHeight = rise })
          stage:solid { -50, top, 100, 5 }
          stage:solid { 0.7, top - rise, 5, rise }
          local body = stage:body { 0, top - 1.9, 0.6, 1.9, vx = 3, onGround = true }
          stage:tick(10)
          body:expect({ x = 0.5, feet = top - rise, onGround = true }, label)
        end)
      end)
    end
  end)
end
