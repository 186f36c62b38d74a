local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

local DEMO = "examples/levels/demo.txt"

describe("kinematics render", function()
  it("writes nothing but the picture to standard output", function()
    local result = run { "render", DEMO, "--area=-16,0,64,32", "--scale", "2", "--title", "A & B" }
    assert.same({ 0, "" }, { result.code, result.err })
    assert.matches(
      '^<svg.*<title>A &amp; B</title>.*width="128" height="64" viewBox="%-16 0 64 32".*</svg>\n$',
      result.out
    )
  end)

  it("refuses an area that is no box, and JSON in the picture's place", function()
    refuses({ "render", DEMO, "--area", "0,0,64" }, "--area", "x,y,w,h")
    refuses({ "render", DEMO, "--area", "0,0,0,9" }, "--area")
    refuses({ "render", DEMO, "--json" }, "--output")
  end)
end)
