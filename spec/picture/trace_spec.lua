local K = require("kinematics")
local Level = require("kinematics.level")
local Picture = require("kinematics.picture")
local Recording = require("kinematics.recording")
local Scene = require("kinematics.scene")
local dkjson = require("dkjson")
local expect = require("spec.support.expect")
local support = require("spec.picture.support")

local function newScene(text, legend, setup)
  return Scene.new(assert(Level.parse(text, { legend = legend })), { setup = setup })
end

local function recording(lines, ticks)
  return assert(Recording.parse(("kinematics recording 1\ndt 1/60\n%s\nend %d"):format(lines, ticks)))
end

local function dataOf(html) return assert(dkjson.decode(html:match('id="data">(.-)</script>'))) end

--- The states that the replay has of an entity, as { tick, seen, x }.
local function statesOf(trace, id)
  local states = {}
  for _, track in ipairs(dataOf(Picture.html(trace)).tracks) do
    for index, state in ipairs(track.id == id and track.states or {}) do
      states[index] = { state[1], state[2] > 0, state[3][1] }
    end
  end
  return states
end

describe("a trace", function()
  for space, text in pairs { ["2D"] = ".P../#..#\n#########", ["3D"] = "y = 0\n#######\ny = 1\nP../#.." } do
    it("lists the exact simulated values of " .. space .. " as CSV", function()
      local scene, expected = newScene(text), {}
      local trace, world = Picture.newTrace(scene), scene.world
      for tick = 1, 70 do
        scene:step { x = 1, jump = tick > 40 }
        trace:capture()
        local position, velocity = world:getStore(scene.defs.position), world:getStore(scene.defs.velocity)
        local grounded = world:getStore(scene.defs.grounded):read(scene.player)
        expected[tick] = { tick, { position:read(scene.player) }, { velocity:read(scene.player) }, grounded }
      end
      local rows, listed = support.rows(Picture.csv(trace)), {}
      for tick = 1, #rows - 1 do
        local row = rows[tick + 1]
        local function vector(x, y, z) return { tonumber(row[x]), tonumber(row[y]), row[z] and tonumber(row[z]) } end
        listed[tick] = { tonumber(row.tick), vector("x", "y", "z"), vector("vx", "vy", "vz"), row.onGround == "1" }
      end
      assert.same(expected, listed)
      assert.same(
        { "", "x=1", "jump x=1", "1.000000" },
        { rows[1].input, rows[41].input, rows[42].input, rows[61].time }
      )
    end)
  end

  it("plays a recording until the scene ends", function()
    local trace = Picture.newTrace(newScene("P..G\n####")):play(recording("500 x=1", 500))
    local rows = support.rows(Picture.csv(trace))
    assert.same({ 20, "playing", "won" }, { trace.ticks, rows[20].status, rows[21].status })
  end)

  it("is drawn with its path, and a contact where each landing was", function()
    local trace = Picture.newTrace(newScene("P.........\n##########")):play(recording("30 x=1 jump\n20 x=1", 50))
    local picture = support.parse(Picture.svg(trace, { scale = 1 }))
    assert.matches("^M8 9L.*L103 9$", support.outlines(picture, "path")[1])
    assert.equal(1, #support.outlines(picture, "ghost"))
    assert.equal(2 * 2, #support.outlines(picture, "contact")) -- a dot and a normal, at the landing and at the end
  end)

  it("follows what a game moves, makes and destroys without any velocity", function()
    local scene = newScene("P^\n" .. ("#."):rep(400))
    local world, trace, hazard = scene.world, Picture.newTrace(scene), scene:each("hazard")()
    trace:capture()
    world:getStore(K.PositionDef):get(hazard).x = 99
    trace:capture()
    world:destroyEntity(hazard)
    local crate = world:spawn { [K.PositionDef] = { x = 5, y = 0 }, [K.ShapeAabbDef] = { w = 4, h = 4 } }
    trace:capture()
    trace:capture()
    assert.same({ { 0, true, 16 }, { 2, true, 99 }, { 3, false, 99 } }, statesOf(trace, hazard))
    assert.same({ { 3, true, 5 } }, statesOf(trace, crate))
  end)

  it("sees a pickup go on its very tick, also in a large world", function()
    local scene = newScene("P.o\n###\n" .. ("#."):rep(5100), { o = "coin" })
    local trace = Picture.newTrace(scene):play(recording("20 x=1", 20))
    assert.same({ { 0, true, 32 }, { 12, false, 32 } }, statesOf(trace, (scene:each("coin")())))
    assert.equal("coin", support.rows(Picture.csv(trace))[13].collected)
  end)

  it("sees one door open as another shuts", function()
    local scene = newScene("P.a.b\n#####", { a = "a", b = "b" })
    local solids, first, second = scene.world:getTag(scene.tags.solid), scene:each("a")(), scene:each("b")()
    solids:add(first)
    local trace = Picture.newTrace(scene)
    solids:delete(first)
    solids:add(second)
    trace:capture()
    assert.same({ 2, 2 }, { #statesOf(trace, first), #statesOf(trace, second) })
  end)

  it("keeps nothing for ticks on which nothing changes", function()
    local scene = newScene("P\n#")
    assert.equal(1, #statesOf(Picture.newTrace(scene):play(recording("300", 300)), scene.player))
  end)

  it("takes no more room for movers the longer they run", function()
    local legend = { a = { move = { x = 40, speed = 170 } }, b = { move = { x = 9, y = -33, speed = 400 } } }
    local trace = Picture.newTrace(newScene("P.a....b\n#.......", legend)):play(recording("100", 100))
    local early = dataOf(Picture.html(trace)).tracks
    assert.equal(3, #early)
    assert.same(early, dataOf(Picture.html(trace:play(recording("2000", 2000)))).tracks)
  end)

  it("keeps the place of a thing on every tick, however it moves", function()
    local WAYS = {
      function(tick) return tick / 3 end,
      function(tick) return tick % 7 * 5 end,
      function(tick) return 9 * math.sin(tick * math.pi / 10) end,
      function(tick) return math.min(math.abs(tick % 30 - 15), 9) end, -- waits at one end
      function(tick) return tick < 150 and tick % 6 or tick % 11 end, -- changes its period
      function(tick) return tick * tick % 13 + (tick % 50 == 0 and 0.01 or 0) end,
      function(tick) return 1e6 + tick * tick * 1e-5 end,
    }
    local world, ids = K.newWorld(), {}
    local positions, shapes = world:registerComponent(K.PositionDef), world:registerComponent(K.ShapeAabbDef)
    for index, way in ipairs(WAYS) do
      ids[index] = world:spawn { [K.PositionDef] = { x = way(0), y = -way(0) }, [K.ShapeAabbDef] = { w = 1, h = 1 } }
    end
    local trace = Picture.newTrace(world)
    for tick = 1, 300 do
      for index, way in ipairs(WAYS) do
        positions:write(ids[index], way(tick), -way(tick))
        shapes:write(ids[index], tick < 200 and 1 or 2)
      end
      trace:capture()
    end

    local tracks = dataOf(Picture.html(trace)).tracks
    for index, way in ipairs(WAYS) do
      local states, places, state, upcoming = tracks[index].states, {}, nil, 1
      for tick = 0, 300 do
        if states[upcoming] and states[upcoming][1] == tick then
          state, upcoming = states[upcoming], upcoming + 1
        end
        local motion = state[4] or {}
        local step, ticks = motion.step or { 0, 0 }, tick - state[1]
        places[tick] = motion.period and places[tick - motion.period]
          or { state[3][1] + step[1] * ticks, state[3][2] + step[2] * ticks }
        assert.near(way(tick), places[tick][1], 0.001)
        assert.near(-way(tick), places[tick][2], 0.001)
      end
      if index <= 4 then assert.is_true(#states < 30) end
    end
  end)

  it("is framed round the whole way of a mover", function()
    local world = K.newWorld()
    local positions = world:registerComponent(K.PositionDef)
    world:registerComponent(K.ShapeAabbDef)
    local id = world:spawn { [K.PositionDef] = { x = 0, y = 0 }, [K.ShapeAabbDef] = { w = 1, h = 1 } }
    local trace = Picture.newTrace(world)
    for tick = 1, 50 do
      positions:write(id, tick)
      trace:capture()
    end
    assert.same({ 53, 3 }, dataOf(Picture.html(trace)).views[1].size)
  end)

  it("outlives the player", function()
    local scene = newScene("P\n#")
    local trace = Picture.newTrace(scene)
    scene.world:destroyEntity(scene.player)
    trace:capture()
    assert.equal(1, #support.rows(Picture.csv(trace)))
    assert.equal("dead", dataOf(Picture.html(trace)).moments[2][2])
    assert.same({}, support.outlines(support.parse(Picture.svg(trace)), "path"))
  end)

  it("follows every body of a plain world, even one whose components are registered later", function()
    local Static, world = K.defineTag("static"), K.newWorld()
    local trace = Picture.newTrace(world, { dt = 0.5 })
    for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef } do
      world:registerComponent(def)
    end
    world:registerTag(Static)
    for x = 1, 2 do
      local parts = { [K.PositionDef] = { x = x, y = 0 }, [K.VelocityDef] = { vx = 2 * x }, [K.GroundedDef] = {} }
      parts[K.ShapeAabbDef] = { w = 1, h = 1 }
      world:spawn(parts)
    end
    K.makeKinematicsSystem({ gravity = 0, terminalVelocity = 9, staticTag = Static }).run { world = world, dt = 0.5 }
    trace:capture()
    local rows = support.rows(Picture.csv(trace))
    assert.same({ 2, "0.500000", "2", "4" }, { #rows, rows[1].time, rows[1].x, rows[2].x })
    expect.raises(function() trace:play(recording("1", 1)) end, "trace:play", "scene")
    expect.raises(function() trace.capture() end, "colon")
  end)
end)

describe("names from a file", function()
  local function traceWith(name)
    return Picture.newTrace(newScene("Po\n##", { o = { class = "coin", name = name } })):play(recording("9 x=1", 9))
  end

  it("stay text in SVG", function()
    for name, shown in pairs {
      ["<a href='x'>&\"]]>"] = "<a href='x'>&\"]]>",
      ["bell\7\27[2J"] = "bell  [2J",
      ["caf\233"] = "caf\239\191\189",
      ["\239\191\191%s{{title}}"] = "\239\191\189%s{{title}}",
      ["日本語"] = "日本語",
      [("é"):rep(40)] = ("é"):rep(27) .. "…",
    } do
      assert.is_true(
        support.texts(support.parse(Picture.svg(traceWith(name), { title = name, caption = name })))[shown]
      )
    end
  end)

  it("stay text in HTML", function()
    local name = '</script><!--<b x="\\">{{data}}'
    local html = Picture.html(traceWith(name), { title = name, caption = name })
    assert.equal(2, select(2, html:gsub("</script", "")))
    assert.is_nil(html:find("<!--", 1, true) or html:find("<b ", 1, true))
    assert.equal(name, dataOf(html).tracks[1].name:match("^(.*) %d+$"))
  end)

  it("stay text in CSV, and never become a formula", function()
    for name, shown in pairs {
      ['a,"b"\nc'] = 'a,"b" c',
      ["=1+1"] = "'=1+1",
      ["+1"] = "'+1",
      ["-1"] = "'-1",
      ["@SUM(A1)"] = "'@SUM(A1)",
      ["\t=1"] = "' =1",
      ["a;=1"] = "a;'=1",
      ["well-known"] = "well-known",
    } do
      local names = {}
      for _, row in ipairs(support.rows(Picture.csv(traceWith(name)))) do
        names[#names + 1] = row.collected ~= "" and row.collected or nil
      end
      assert.same({ shown }, names)
    end
  end)
end)
