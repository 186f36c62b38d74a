local Stage = require("spec.support.stage")
local Watcher = require("spec.support.watcher")
local frames = require("spec.support.frames")

for frame in frames.each() do
  describe("a swept trigger in " .. frame.name, function()
    local stage, watcher, bullet

    --  []- - - - -|- - - ->[]
    before_each(function()
      stage = Stage.new(frame, { gravity = 0 })
      watcher = Watcher.new(stage, { swept = true })
      watcher:coin("wire", { 100, 0, 2, 64 })
      bullet = watcher:player("bullet", { 80, 10, 4, 4, vx = 3000 })
    end)

    local function tick()
      stage:tick()
      return watcher:run()
    end

    it("reports what a body passed through, where a plain trigger sees nothing", function()
      assert.equal("enter bullet wire", tick())
      bullet:expect { x = 130 }
      assert.equal("", Watcher.new(stage, { name = "plain" }):run())
      assert.equal("exit bullet wire", tick())
      assert.equal("", tick())
    end)

    it("works with the body on either side of the pair", function()
      local reversed = Watcher.new(stage, { name = "reversed", a = Watcher.Coin, b = Watcher.Player, swept = true })
      reversed.names = watcher.names
      stage:tick()
      assert.equal("enter wire bullet", reversed:run())
    end)

    it("follows the line of a diagonal move, not the box round it", function()
      watcher:coin("aside", { 120, 10, 4, 4 })
      bullet:set { vy = 900 }
      assert.equal("enter bullet wire", tick())
    end)

    it("forgets the path once the body has stopped", function()
      tick()
      bullet:set { vx = 0 }
      assert.equal("exit bullet wire", tick())
    end)

    it("counts nothing along a teleport, before the tick or after it", function()
      bullet:set { x = 200, vx = 60 }
      assert.equal("", tick())
      stage:tick()
      bullet:set { x = 0 }
      assert.equal("", watcher:run())
    end)

    it("does not count sliding along an edge", function()
      bullet:set { y = -4 }
      assert.equal("", tick())
    end)
  end)
end
