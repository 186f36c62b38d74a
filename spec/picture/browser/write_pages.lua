-- For scripts/check-replay. Has the command write replays into a folder, and adds to a copy of each the script that
-- drives it, with the values of a simulation that knows nothing of traces.
local K = require("kinematics")
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local dkjson = require("dkjson")
local main = require("kinematics.internal.cli")
local read = require("spec.support.read")

local folder = assert(arg[1], "usage: write_pages.lua FOLDER")

local HOSTILE = [[</script><img src=x onerror="alert(1)">]]

local CASES = {
  {
    name = "flat",
    level = {
      text = "...........................G\n.P./#\\.o...........#########\n#########MMM................",
      legend = { o = { class = "coin", name = HOSTILE }, M = { move = { x = 112, speed = 40 } } },
    },
    steps = { { 62, { x = 1 } }, { 20, {} }, { 25, { jump = true } }, { 90, { x = 1 } } },
    wants = { "mover", "collected", "ground" },
  },
  {
    name = "deep",
    level = {
      text = "y = 0\n#######M\n########\n########\ny = 1\n.P./#...\n........\n.o....G.",
      legend = { o = "coin", M = { move = { y = 2, speed = 7 } } }, -- quick enough to come round again
    },
    steps = { { 20, { z = 1 } }, { 20, { z = -1 } }, { 25, { x = 1 } }, { 20, { jump = true } } },
    wants = { "mover", "collected", "ground" },
  },
  {
    name = "scrolling",
    level = { text = ".P" .. ("."):rep(120) .. "#\n" .. ("#"):rep(400), legend = {} },
    steps = { { 1000, { x = 1 } } },
    wants = { "wall" },
  },
}

local function write(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

--- What the page should show of the scene as it is now.
local function frameOf(scene, seen)
  local world, defs = scene.world, scene.defs
  local function fields(def, id) return { world:getStore(def):read(id) } end
  local frame = { status = scene:getStatus(), contacts = {}, boxes = {}, hidden = {} }
  frame.position, frame.velocity = fields(defs.position, scene.player), fields(defs.velocity, scene.player)
  local contacts = world:getStore(K.ContactsDef):get(scene.player)
  for _, side in ipairs { "ground", "wall", "ceiling" } do
    if contacts[side] then
      local normal =
        { contacts[side .. "Nx"], contacts[side .. "Ny"], scene.dimensions == 3 and contacts[side .. "Nz"] or nil }
      frame.contacts[#frame.contacts + 1], seen[side] = { side = side, id = contacts[side], normal = normal }, true
    end
  end
  for _, tag in ipairs { "player", "mover", "pickup", "collected" } do
    for id in world:getTag(scene.tags[tag]):each() do
      local box =
        { id = id, position = fields(defs.position, id), size = fields(defs.shape, id), exact = tag ~= "pickup" }
      table.insert(tag == "collected" and frame.hidden or frame.boxes, box)
      seen[tag] = true
    end
  end
  return frame
end

for _, case in ipairs(CASES) do
  local path, page = ("%s/%s & <b>.json"):format(folder, case.name), ("%s/%s.html"):format(folder, case.name)
  write(path, dkjson.encode(case.level))

  local scene, seen, steps = Scene.new(assert(Level.load(path))), {}, {}
  local frames = { frameOf(scene, seen) }
  for index, step in ipairs(case.steps) do
    steps[index] = step[1]
    for name, value in pairs(step[2]) do
      steps[index] = ("%s %s=%s"):format(steps[index], name, tostring(value))
    end
    for _ = 1, step[1] do
      if scene:getStatus() ~= "playing" then break end
      scene:step(step[2])
      frames[#frames + 1] = frameOf(scene, seen)
    end
  end
  for _, wanted in ipairs(case.wants) do
    assert(seen[wanted], ("the case %s no longer has a %s to check"):format(case.name, wanted))
  end

  local quiet = { out = io.tmpfile(), err = io.stderr, isTerminal = function() return false end }
  assert(main({ "run", path, "--input", table.concat(steps, ","), "--html", page }, quiet) == 0)
  local expected = dkjson.encode({ title = path:match("[^/]*$"), dt = scene.dt, frames = frames }):gsub("<", "\\u003c")
  local driver = ("<script>const expected = %s;\n%s</script>"):format(expected, read("spec/picture/browser/drive.js"))
  write(("%s/%s.checked.html"):format(folder, case.name), read(page) .. driver)
end
