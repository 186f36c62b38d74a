local child = require("spec.support.child")
local shell = require("spec.support.shell")

describe("a finalizer", function()
  it("can query the index at any moment of a step", function()
    local right, wrong = child("spec/systems/finalizer_script.lua"):match("(%d+)%s+(%d+)")
    assert.is_true(tonumber(right) > 0)
    assert.equal("0", wrong)
  end)

  -- LuaJIT refuses to require a module that is being loaded.
  for _, during in ipairs { "newWorld", not rawget(_G, "jit") and "require" or nil } do
    it("can be the first to use the engine, at any moment of the first " .. during, function()
      local chances = 0
      repeat
        local found = child("spec/systems/first_use_script.lua", during, tostring(chances + 1))
        if found == "" then break end
        assert.equal("1\n", found)
        chances = chances + (shell.IS_WINDOWS and 10 or 1) -- A process is slow to start there.
      until false
      assert.is_true(chances > 0)
    end)
  end

  it(
    "gets an error, not a crash, from a world that went before it as the state closed",
    function() assert.matches("closing%s+false.*garbage%-collected", child("spec/systems/closing_script.lua")) end
  )
end)
