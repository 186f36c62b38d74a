local K = require("kinematics")
local read = require("spec.support.read")

describe("the version", function()
  it(
    "is the same in Lua and in CMake",
    function() assert.equal(K.version, read("CMakeLists.txt"):match("project%(kinematics VERSION ([%d.]+)")) end
  )

  it("of a stale C module is refused", function()
    local core = require("kinematics.core")
    finally(function() package.loaded["kinematics.core"] = core end)
    package.loaded["kinematics.core"] = {}
    assert.error_matches(assert(loadfile("lua/kinematics/init.lua")), "C module of 0.1.0. One is stale", 1, true)
  end)
end)
