local K = require("kinematics")
local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

local searchPath = rawget(package, "searchpath") -- Lua 5.1 lacks it, but LuaJIT has it

local DEMO = "examples/levels/demo.txt"

describe("the command", function()
  local folder
  before_each(function() folder = newFolder() end)
  after_each(function() folder.remove() end)

  it("has help and a version", function()
    assert.same({ code = 0, out = "kinematics " .. K.version .. "\n", err = "" }, run { "--version" })
    assert.matches("info.*render.*run.*check", run({ "--help" }).out)
    local help = run { "run", "-h" }
    assert.equal(0, help.code)
    assert.matches("%-%-jump%-speed N +360; in 3D 9", help.out)
  end)

  it("refuses wrong arguments with the usage", function()
    refuses({}, "a command is required", "Usage")
    refuses({ "rendr" }, "rendr", "render")
    refuses({ "info" }, "LEVEL", "kinematics info")
    refuses({ "info", DEMO, "--jump-speed", "3" }, "--jump-speed")
    refuses({ "check", DEMO, "--gravity", "9,8" }, "--gravity", "decimal point")
    refuses({ "check", DEMO, "--gravity", "inf" }, "--gravity", "finite")
    refuses({ "check", DEMO, "--max-ticks", "0.5" }, "--max-ticks", "whole number")
  end)

  it("names the file and the cause when it cannot read one", function()
    refuses({ "info", folder.path("none.txt") }, "none.txt", "No such file")
    refuses({ "render", folder.root }, folder.root, "directory")
    refuses({ "info", folder.write("odd.txt", "P?\n##") }, "odd.txt", "line 1", "column 2")
  end)

  it("speaks of its flags where the library speaks of options", function()
    local map = "spec/fixtures/levels/tiled/gallery.tmx"
    local listed = run({ "info", map, "--solid-layer", "none", "--solid-value", "7", "--level", "a" }).out
    for _, text in ipairs { "a --solid-* flag", '--solid-layer: "none"', "--solid-value: 7", "  --level does not" } do
      assert.matches(text, listed, 1, true)
    end
    local refused = refuses({ "check", map, "--solid-class", "none" }, '--solid-class: "none"', "with --solid-layer")
    assert.not_matches("option", refused.err)
    refuses({ "info", folder.write("odd.txt", "P?\n##") }, "return { text =")
  end)

  it("takes a negative number for a value, and not for a flag", function()
    assert.matches('viewBox="-16 0 64 32"', run({ "render", DEMO, "--area", "-16,0,64,32" }).out, 1, true)
    refuses({ "check", DEMO, "--jump-speed", "-3" }, "--jump-speed must be", "0 or more")
  end)

  it("takes --json before or after the command, and reports a failure in it too", function()
    local after = run { "info", DEMO, "--json" }
    assert.is_table(after.json.solids)
    assert.same(after, run { "--json", "info", DEMO })
    assert.matches("none.txt", refuses({ "info", "none.txt", "--json" }).json.error)
  end)

  it("fails when its output cannot be written", function()
    local full = { write = function() return nil, "No space left on device" end }
    refuses({ "render", DEMO, out = full }, "standard output", "No space")
  end)

  it("keeps a file's control characters from the terminal", function()
    local path =
      folder.write("a.json", [[{ "solids": [], "objects": [{ "x": 0, "y": 0, "name": "\u001b[2J\u009b" }] }]])
    assert.matches('" [2J "', run({ "info", path }).out, 1, true)
    assert.equal("\27[2J\194\155", run({ "info", path, "--json" }).json.objects[1].name)
  end)

  describe("as a program", function()
    local script = shell.line("pwd") .. "/scripts/kinematics"
    local build = shell.line("cd $(dirname %s)/.. && pwd", searchPath("kinematics.core", package.cpath))

    --- Runs the Lua of `prelude` and then the command, with `input` piped into it.
    local function program(prelude, arguments, input)
      local line = "cd %s && echo %s | env -u LUA_PATH -u LUA_PATH_5_4 -u LUA_CPATH_5_4 LUA_CPATH=%s %s -e %s %s "
      local path = ("package.path = %q .. package.path;"):format(
        searchPath("argparse", package.path):gsub("argparse", "?") .. ";"
      )
      local cpath, lua = build .. "/?.so;;", shell.interpreter()
      return shell.run(line .. arguments, folder.root, input or "", cpath, lua, path .. prelude, script)
    end

    it("works from another folder, and exits with the command's code", function()
      folder.write("a.txt", "P.G\n###")
      assert.equal(0, select(2, program("", "render a.txt -o a.svg")))
      assert.matches("</svg>", folder.read("a.svg"))
      assert.same(
        { "kinematics: b.txt: cannot read it: No such file or directory\n", 2 },
        { program("", "info b.txt") }
      )
      assert.same(
        { "kinematics: a.txt: --width must be a finite number above 0, got 0\n", 2 },
        { program("", "check a.txt --width 0") }
      )
    end)

    it("reads a level from a pipe", function()
      local output, code = program("", "check /dev/stdin", "P.G\n###")
      assert.matches("/dev/stdin: solved", output)
      assert.equal(0, code)
    end)

    it("names a library that is missing, and needs it no sooner than that", function()
      local function without(name)
        local refusal = ("module '%s' not found:"):format(name)
        return ("package.preload.%s = function() error(%q, 0) end"):format(name, refusal)
      end
      local install = "luarocks install argparse --lua-version " .. (_VERSION:sub(5))
      folder.write("a.txt", "P.G\n###")
      assert.same(
        { ("kinematics: the command line needs argparse, which is not installed (%s)\n"):format(install), 2 },
        { program(without("argparse"), "--help") }
      )
      assert.matches("%-%-json needs dkjson", (program(without("dkjson"), "info a.txt --json")))
      assert.equal(0, select(2, program(without("dkjson"), "run a.txt --input 9 --html a.html")))
    end)
  end)
end)
