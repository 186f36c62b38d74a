local K = require("kinematics")
local expect = require("spec.support.expect")
local seeds = require("spec.support.seeds")

local function idle() end

--- Each system is given as `{ name, ...options }`.
local function schedulerOf(systems, phases)
  local scheduler = K.newScheduler { phases = phases }
  for _, system in ipairs(systems) do
    system.name, system.run = system[1], idle
    scheduler:add(system)
  end
  return scheduler
end

describe("a scheduler's order", function()
  it("is empty at first", function() assert.same({}, K.newScheduler():order()) end)

  it(
    "is the order of adding when nothing else is said",
    function() assert.same({ "c", "a", "b" }, schedulerOf({ { "c" }, { "a" }, { "b" } }):order()) end
  )

  it("follows runAfter and runBefore, which may name systems added later", function()
    local scheduler = schedulerOf {
      { "draw", runAfter = { "physics", "physics" } },
      { "physics" },
      { "sound" },
      { "input", runBefore = { "physics" } },
    }
    assert.same({ "input", "physics", "draw", "sound" }, scheduler:order())
  end)

  it("moves the system that states a constraint, and no other", function()
    local early = schedulerOf { { "sound" }, { "physics" }, { "trigger" }, { "input", runBefore = { "physics" } } }
    assert.same({ "sound", "input", "physics", "trigger" }, early:order())
    local late = schedulerOf { { "draw", runAfter = { "physics" } }, { "input" }, { "physics" }, { "sound" } }
    assert.same({ "input", "physics", "draw", "sound" }, late:order())
  end)

  it("brings forward what such a system waits for", function()
    local input = { "input", runAfter = { "pad" }, runBefore = { "physics" } }
    local scheduler = schedulerOf { { "physics" }, { "trigger" }, { "pad" }, input }
    assert.same({ "pad", "input", "physics", "trigger" }, scheduler:order())
  end)

  it("keeps the others as they were when a system with one constraint is added", function()
    seeds.each(50, function(random)
      local scheduler = schedulerOf { { "s1" } }
      for index = 2, 12 do
        local before, system = scheduler:order(), { name = "s" .. index, run = idle }
        system[random:integer(0, 1) == 0 and "runAfter" or "runBefore"] = { "s" .. random:integer(1, index - 1) }
        local others = {}
        for _, name in ipairs(scheduler:add(system):order()) do
          others[#others + 1] = name ~= system.name and name or nil
        end
        assert.same(before, others)
      end
    end)
  end)

  it("puts phases first, and accepts constraints that agree with them", function()
    local scheduler = schedulerOf({
      { "draw", phase = "render", runAfter = { "physics" } },
      { "physics", phase = "update", runAfter = { "input" } },
      { "input", phase = "update", runBefore = { "draw" } },
    }, { "load", "update", "render" })
    assert.same({ "input", "physics", "draw" }, scheduler:order())
  end)

  it("ignores a system's phase when it has no phases", function()
    local scheduler = schedulerOf { { "b", phase = "render" }, { "a", phase = "input" } }
    assert.same({ "b", "a" }, scheduler:order())
  end)

  it("puts a system that is added again last", function()
    local scheduler = schedulerOf { { "a" }, { "b" } }
    assert.is_true(scheduler:remove("a"))
    assert.is_false(scheduler:remove("a"))
    assert.same({ "b", "a" }, scheduler:add({ name = "a", run = idle }):order())
  end)

  it("shares no list with the caller", function()
    local after = { "a" }
    local scheduler = schedulerOf { { "b", runAfter = after }, { "a" } }
    after[1] = "nobody"
    scheduler:order()[1] = "changed"
    assert.same({ "a", "b" }, scheduler:order())
  end)

  it("follows a chain of 10,000 systems, each of which waits for one added later", function()
    local systems = { [10000] = { "s10000" } }
    for index = 1, 9999 do
      systems[index] = { "s" .. index, runAfter = { "s" .. index + 1 } }
    end
    systems[10001] = { "last", runAfter = { "s1" } }
    systems[10002] = { "first", runBefore = { "s10000" } }
    local order = schedulerOf(systems):order()
    assert.same(
      { "first", "s10000", "s9999", "s1", "last" },
      { order[1], order[2], order[3], order[10001], order[10002] }
    )
  end)

  it("meets every constraint of a random graph", function()
    seeds.each(50, function(random)
      local systems = {}
      for index = 1, 12 do
        systems[index] = { "s" .. index, phase = index <= 6 and "early" or "late", runAfter = {}, runBefore = {} }
        if index > 1 then systems[index].runAfter[1] = "s" .. random:integer(1, index - 1) end
        if index < 12 then systems[index].runBefore[1] = "s" .. random:integer(index + 1, 12) end
      end
      local place = {}
      for index, name in ipairs(schedulerOf(random:shuffled(systems), { "early", "late" }):order()) do
        place[name] = index
      end
      for _, system in ipairs(systems) do
        assert.equal(system.phase == "early", place[system.name] <= 6)
        assert.is_true((place[system.runAfter[1]] or 0) < place[system.name])
        assert.is_true((place[system.runBefore[1]] or 13) > place[system.name])
      end
    end)
  end)
end)

describe("a scheduler refuses", function()
  it("a duplicate name", function()
    local scheduler = schedulerOf { { "input" } }
    expect.raises(function() scheduler:add { name = "input", run = idle } end, "add", "duplicate", "input")
    assert.same({ "input" }, scheduler:order())
  end)

  it("an unknown or missing phase", function()
    local scheduler = K.newScheduler { phases = { "update" } }
    expect.raises(function() scheduler:add { name = "ai", phase = "think", run = idle } end, "add", "ai", "think")
    expect.raises(function() scheduler:add { name = "ai", run = idle } end, "add", "ai", "phase", "update")
    assert.same({}, scheduler:order())
  end)

  it("a constraint on an unknown system, until that system is added", function()
    local scheduler = schedulerOf { { "draw", runAfter = { "physics" } } }
    expect.raises(function() scheduler:order() end, "order", "runAfter", "draw", "physics")
    expect.raises(function() scheduler:run {} end, "run", "draw", "physics")
    assert.same({ "physics", "draw" }, scheduler:add({ name = "physics", run = idle }):order())
  end)

  it("a cycle, naming its members and no bystander", function()
    local scheduler = schedulerOf {
      { "bystander", runAfter = { "rock" } },
      { "rock", runAfter = { "paper" }, runBefore = { "scissors" } },
      { "paper", runAfter = { "scissors" } },
      { "scissors" },
    }
    local message = expect.raises(function() scheduler:order() end, "cycle", "rock", "paper", "scissors")
    assert.is_nil(message:find("bystander"))
  end)

  it("a system that waits for itself", function()
    expect.raises(function() schedulerOf({ { "snake", runAfter = { "snake" } } }):order() end, "cycle", "snake")
  end)

  it("a constraint against the order of phases", function()
    local scheduler = schedulerOf(
      { { "input", phase = "update", runAfter = { "draw" } }, { "draw", phase = "render" } },
      { "update", "render" }
    )
    expect.raises(function() scheduler:order() end, "input", "draw", "update", "render")
  end)

  it("what is not a system", function()
    local scheduler = K.newScheduler()
    expect.raises(function() scheduler:add(idle) end, "add", "system", "function")
    expect.raises(function() scheduler:add { run = idle } end, "add", "name", "nil")
    expect.raises(function() scheduler:add { name = "ai" } end, "add", "ai", "run", "nil")
    expect.raises(function() scheduler:add { name = "ai", run = idle, runAfter = "input" } end, "runAfter", "input")
    expect.raises(function() scheduler:add { name = "ai", run = idle, init = true } end, "init", "true")
    expect.raises(function() scheduler:remove(7) end, "remove", "name", "7")
    expect.raises(function() scheduler.run {} end, "run", "colon")
  end)

  it("bad options", function()
    expect.raises(function() K.newScheduler { phase = {} } end, "newScheduler", "unknown", "phase")
    expect.raises(function() K.newScheduler { phases = "update" } end, "newScheduler", "phases", "update")
    expect.raises(function() K.newScheduler { phases = { "draw", "draw" } } end, "phases", "draw", "twice")
  end)
end)
