--- Holds docs/solver.md to the solver.
local Solver = require("kinematics.solver")
local games = require("spec.solver.games")
local read = require("spec.support.read")
local settings = require("kinematics.internal.solver.settings")

local page = read("docs/solver.md")

describe("the solver's page", function()
  local flat = Solver.solve(games.of("#####\n#P#G#\n#####"))
  local deep = Solver.solve(games.of("y = 0\n###\n###\n###\ny = 1\n###\n#P#G\n###\ny = 2\n###\n#.#\n###\ny = 3\n.\n.#"))

  it("has examples that print what they state", function()
    local count = 0
    for code in page:gmatch("```lua\n(.-)```") do
      local printed, stated = {}, {}
      local function print(first, second)
        local line = tostring(first) .. (second and "  " .. second or "")
        printed[#printed + 1] = line
      end
      assert(load(code, "=example", "t", setmetatable({ print = print }, { __index = _G })))()
      for line in code:gmatch("%-%-> ([^\n]*)") do
        stated[#stated + 1] = line
      end
      assert.same(stated, printed)
      count = count + 1
    end
    assert.equal(3, count)
  end)

  it("has every option and every field of a result", function()
    local traps = Solver.findSoftlocks(games.of("#####\n#P#G#\n#####"))
    assert.matches("`shortest = true`", page, 1, true)
    for _, names in ipairs { settings.rules.reach.scene, flat, flat.resolution, traps } do
      for name in pairs(names) do
        assert.matches("`" .. name .. "`", page, 1, true)
      end
    end
  end)

  it("has the finest resolutions", function()
    local rows = {
      position = "Position in the air",
      groundPosition = "Position along fixed ground",
      speed = "Speed, on each axis",
      ticks = "Ticks between changes of input, in the air",
      groundTicks = "The same on the ground",
    }
    assert.is_true(flat.exhausted and deep.exhausted)
    for name, row in pairs(rows) do
      local two, three = page:match("| " .. row .. " | ([%d.]+)[^|]*| ([%d.]+)")
      assert.same({ flat.resolution[name], deep.resolution[name] }, { tonumber(two), tonumber(three) })
    end
  end)
end)
