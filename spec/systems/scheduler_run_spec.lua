local K = require("kinematics")
local memory = require("spec.support.memory")

describe("a scheduler's run", function()
  local scheduler

  --- A system that logs its calls in `ctx`, and then does the matching one of `actions`.
  local function logging(name, actions)
    local system = { name = name }
    for _, call in ipairs { "init", "run", "dispose" } do
      system[call] = function(log)
        log[#log + 1] = call .. " " .. name
        if actions and actions[call] then actions[call]() end
      end
    end
    return system
  end

  local function run()
    local log = {}
    local ok, problem = pcall(scheduler.run, scheduler, log)
    return table.concat(log, ", ") .. (ok and "" or " -> " .. problem)
  end

  local function once(action)
    return function()
      local pending = action
      action = nil
      if pending then pending() end
    end
  end

  local function fail() error("failed", 0) end

  before_each(function() scheduler = K.newScheduler() end)

  it("starts each system once, before its first tick", function()
    scheduler:add(logging("a")):add(logging("b"))
    assert.equal("init a, init b, run a, run b", run())
    scheduler:add(logging("c"))
    assert.equal("init c, run a, run b, run c", run())
  end)

  it("disposes of a removed system at the next run, if it had started", function()
    scheduler:add(logging("a")):add(logging("b"))
    run()
    scheduler:add(logging("unstarted"))
    scheduler:remove("unstarted")
    scheduler:remove("a")
    assert.equal("dispose a, run b", run())
    assert.equal("run b", run())
  end)

  it("disposes of a system before starting it again", function()
    local system = logging("a")
    scheduler:add(system)
    run()
    scheduler:remove("a")
    scheduler:add(system)
    assert.equal("dispose a, init a, run a", run())
  end)

  it("leaves a system added meanwhile for the next run", function()
    scheduler:add(logging("a", { run = once(function() scheduler:add(logging("b")) end) }))
    assert.equal("init a, run a", run())
    assert.equal("init b, run a, run b", run())
  end)

  it("skips a system removed meanwhile, and no other", function()
    local function removeBoth()
      scheduler:remove("a")
      scheduler:remove("b")
    end
    scheduler:add(logging("a", { run = removeBoth })):add(logging("b")):add(logging("c"))
    assert.equal("init a, init b, init c, run a, run c", run())
    assert.equal("dispose a, dispose b, run c", run())
  end)

  it("disposes of a system that removed itself while starting", function()
    scheduler:add(logging("a", { init = function() scheduler:remove("a") end }))
    assert.equal("init a", run())
    assert.equal("dispose a", run())
  end)

  it("passes an error on, and runs everything next time", function()
    scheduler:add(logging("a", { run = once(fail) })):add(logging("b"))
    assert.equal("init a, init b, run a -> failed", run())
    assert.equal("run a, run b", run())
  end)

  it("tries a failed init again", function()
    scheduler:add(logging("a")):add(logging("b", { init = once(fail) }))
    assert.equal("init a, init b -> failed", run())
    assert.equal("init b, run a, run b", run())
  end)

  it("does not dispose of a system whose init failed", function()
    scheduler:add(logging("a", { init = fail }))
    run()
    scheduler:remove("a")
    assert.equal("", run())
  end)

  it("does not repeat a failed dispose, nor forget the ones behind it", function()
    scheduler:add(logging("a", { dispose = fail })):add(logging("b"))
    run()
    scheduler:remove("a")
    scheduler:remove("b")
    assert.equal("dispose a -> failed", run())
    assert.equal("dispose b", run())
  end)

  it("makes no garbage", function()
    scheduler:add { name = "count", run = function(ctx) ctx.ticks = ctx.ticks + 1 end }
    local ctx = { ticks = 0 }
    assert.equal(0, memory.garbage(100, function() scheduler:run(ctx) end))
    assert.equal(200, ctx.ticks)
  end)
end)
