local child = require("spec.support.child")

describe("a finalizer", function()
  it("can query the index at any moment of a step", function()
    local right, wrong = child("spec/systems/finalizer_script.lua"):match("(%d+)%s+(%d+)")
    assert.is_true(tonumber(right) > 0)
    assert.equal("0", wrong)
  end)

  it(
    "gets an error, not a crash, from a world that went before it as the state closed",
    function() assert.matches("closing%s+false.*garbage%-collected", child("spec/systems/closing_script.lua")) end
  )
end)
