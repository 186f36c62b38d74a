--- A few of the levels that bench/solver_levels.lua solves by the hundred.
local Solver = require("kinematics.solver")
local possible = require("spec.solver.possible")

describe("a level that is possible by construction", function()
  for _, case in ipairs { { 6, "jumps" }, { 17, "jumps" }, { 19, "jumps" }, { 4, "mover" }, { 32, "key" } } do
    it(("is solved: seed %d, with %s"):format(case[1], case[2]), function()
      local made = possible.level(case[1])
      assert.equal(case[2], made.needs or "jumps")
      local result = Solver.solve(made.newScene)
      assert.equal("solved", result.status)
      assert.same({ true, "won" }, { result.recording:replay(made.newScene()) })
    end)
  end
end)
