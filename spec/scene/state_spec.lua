local Recording = require("kinematics.recording")
local levels = require("spec.scene.levels")
local memory = require("spec.support.memory")
local seeds = require("spec.support.seeds")

--- The hash after every tenth of the inputs.
local function play(scene, inputs)
  local hashes = {}
  for tick, input in ipairs(inputs) do
    scene:step(input)
    if tick % 10 == 0 then hashes[#hashes + 1] = scene.world:hash() end
  end
  return hashes
end

for dimensions, text in pairs(levels.busy) do
  describe("the state of a " .. dimensions .. "D scene", function()
    it("is all in its world, for a restore and for a save", function()
      seeds.each(15, function(random)
        local scene, fresh = levels.scene(text), levels.scene(text)
        play(scene, levels.randomPlay(random, dimensions, random:integer(0, 200)))
        local snapshot, saved = scene.world:snapshot(), scene.world:serialize()
        local inputs = levels.randomPlay(random, dimensions, 300)
        local hashes = play(scene, inputs)
        scene.world:restore(snapshot)
        assert.same(hashes, play(scene, inputs))
        fresh.world:deserialize(saved)
        assert.same(hashes, play(fresh, inputs))
      end)
    end)

    it("includes its status", function()
      local scene = levels.scene(text)
      local snapshot = scene.world:snapshot()
      scene:setStatus("dead")
      assert.equal("dead", scene:step())
      scene.world:restore(snapshot)
      assert.equal("playing", scene:step())
    end)

    it("does not include the last input", function()
      local first, second = levels.scene(text), levels.scene(text)
      first:step { x = 1 }
      second:step { x = 5 }
      assert.equal(first.world:hash(), second.world:hash())
    end)

    it("is stepped without garbage", function()
      local scene, tick = levels.scene(text), 0
      local inputs = { { x = 1, jump = true }, { x = -1 }, { down = true } }
      local bytes = memory.garbage(600, function()
        tick = tick + 1
        scene:step(inputs[math.floor(tick / 20) % 3 + 1])
      end)
      assert.same({ 0, "playing" }, { bytes, scene:getStatus() })
    end)

    -- Recorded once, on Lua 5.4: it holds the format, the controllers and the scene to the same bits everywhere.
    it("matches a recording of version 1", function()
      local recording = assert(Recording.load(("spec/fixtures/recordings/version1_%dd.txt"):format(dimensions)))
      assert.equal(900, recording.ticks)
      assert.same({ true, "playing" }, { recording:replay(levels.scene(text)) })
      assert.is_false((recording:replay(levels.scene(text, { controller = { coyoteTime = 0.2 } }))))
    end)
  end)
end

describe("a scene in which nothing moves", function()
  it("stays in one state", function()
    local scene = levels.scene("P..G\n####")
    levels.hold(scene, 5, { x = 1, jump = true })
    levels.hold(scene, 100)
    local hash = scene.world:hash()
    scene:step()
    assert.equal(hash, scene.world:hash())
  end)
end)
