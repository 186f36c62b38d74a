local Level = require("kinematics.level")
local support = require("spec.level.support")

local function parse(fields) return Level.parse("return { solids = {}, properties = {\n" .. fields .. "\n} }") end

describe("a Lua file", function()
  it("is read as Lua itself reads it", function()
    for _, fields in ipairs {
      "1, 2.5; -3, 0x1F, 1e3, 1.5e-2, .5, 7,",
      "true, false, a = nil, ['b c'] = { {}, { 1 } }, [ 10 ] = 'ten'",
      [["a\n\t\\\"\65\x41", 'it\'s', "é\u{20AC}", "a\z   b"]],
      '"line\\\nbreak", [[\nlong "one"]], [==[ ]] ]==]',
      "1, -- 2,\n--[[ 3,\n4, ]] a --[=[ ]=] = 5",
    } do
      assert.same(load("return {" .. fields .. "\n}")(), support.loaded(parse(fields)).properties)
    end
  end)

  it("is never run", function()
    support.refused('line 2, column 5: expected a value, got "os"', parse("a = os.exit(3)"))
    support.refused("never run", parse("(function() while true do end end)()"))
    support.refused('expected "," or "}", got "."', parse('"a" .. "b"'))
    support.refused('expected "return", got "local"', Level.parse("local map = {}\nreturn map"))
    support.refused("expected the end of the file", Level.parse("return { solids = {} } + 1"))
  end)

  it("is refused for a bad string or key", function()
    support.refused("expected an escape sequence", parse([["\q"]]))
    support.refused("expected the end of the string", parse('"open'))
    support.refused("expected a string in UTF-8", parse([["\255"]]))
    support.refused("expected a key", parse("[nil] = 1"))
  end)
end)
