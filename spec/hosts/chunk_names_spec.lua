local child = require("spec.support.child")

describe("the library", function()
  -- A chunk with no name is known by its text, so nothing tells the library's lines from the game's.
  for way, blamesCaller in pairs { files = true, stripped = true, ["module names"] = true, ["no names"] = false } do
    it("loads and explains its errors, with chunks as: " .. way, function()
      local first, second, hasScript = child("spec/hosts/chunk_names_script.lua", way):match("(.-)\n(.-)\n(%a+)")
      assert.matches('newScheduler: unknown option "phase"', first)
      assert.matches("makeKinematicsSystem: option staticTag must be a tag definition", second)
      assert.equal("true", hasScript)
      if blamesCaller then
        assert.matches("^spec/hosts/chunk_names_script.lua:%d+: ", first)
        assert.matches("^spec/hosts/chunk_names_script.lua:%d+: ", second)
      end
    end)
  end
end)
