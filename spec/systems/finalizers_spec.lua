local child = require("spec.support.child")

describe("a finalizer", function()
  it("can query the index at any moment of a step", function()
    local right, wrong = child("spec/systems/finalizer_script.lua"):match("(%d+)%s+(%d+)")
    assert.is_true(tonumber(right) > 0)
    assert.equal("0", wrong)
  end)
end)
