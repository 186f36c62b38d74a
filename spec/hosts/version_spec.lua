local K = require("kinematics")
local read = require("spec.support.read")
local shell = require("spec.support.shell")

describe("the version", function()
  it(
    "is the same in Lua and in CMake",
    function() assert.equal(K.version, read("CMakeLists.txt"):match("project%(kinematics VERSION ([%d.]+)")) end
  )

  -- kinematics.level needs no C.
  for _, name in ipairs { "", ".busted", ".controllers", ".love", ".picture", ".recording", ".scene", ".solver" } do
    it("of a stale C module is refused by kinematics" .. name, function()
      local code = ("package.loaded['kinematics.core'] = {} require('kinematics%s')"):format(name)
      local output = shell.runAnywhere("%s -e %s -e %s", shell.interpreter(), shell.paths(), code)
      assert.matches("C module of 0.1.0. One is stale", output, 1, true)
    end)
  end
end)
