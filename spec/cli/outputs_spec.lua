local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")
local support = require("spec.cli.support")

local run, refuses = support.run, support.refuses

local LEVEL = "P.G\n###"

describe("an output", function()
  local folder, level
  before_each(function()
    folder = newFolder()
    level = folder.write("a.txt", LEVEL)
  end)
  after_each(function() folder.remove() end)

  it("never takes the place of the level, by any name", function()
    shell.output("cd %s && mkdir sub && ln -s a.txt soft && ln a.txt hard && ln -s . loop", folder.root)
    local names = { "a.txt", "./a.txt", "sub/../a.txt", "soft", "hard", "loop/a.txt" }
    for _, input in ipairs(names) do
      for _, output in ipairs(names) do
        refuses({ "render", folder.path(input), "-o", folder.path(output) }, "will not overwrite")
      end
    end
    refuses({ "run", level, "--input", "1", "--csv", level }, "will not overwrite")
    refuses({ "check", level, "--record", folder.path("{name}.txt") }, "will not overwrite")
    assert.equal(LEVEL, folder.read("soft"))
  end)

  it("never takes the place of a tileset, a recording or a later level", function()
    local tileset =
      folder.write("set.tsx", '<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>')
    local map = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">%s</map>'
    refuses(
      { "render", folder.write("m.tmx", map:format('<tileset firstgid="1" source="set.tsx"/>')), "-o", tileset },
      "will not overwrite"
    )
    local recording = folder.write("r", "kinematics recording 1\ndt 1/60\n1\nend 1")
    refuses({ "run", level, "--recording", recording, "--html", recording }, "will not overwrite")
    refuses(
      { "check", level, folder.write("a.svg", "broken?"), "--svg", folder.path("{name}.svg") },
      "will not overwrite"
    )
  end)

  it("never takes the place of what a scene script reads", function()
    local module = folder.write("part.lua", "return 1")
    local source = [[
      dofile(%q)
      return function() return require("kinematics.scene").new(require("kinematics.level").load(%q)) end]]
    local script, open = folder.write("scene.lua", source:format(module, level)), io.open
    for _, input in ipairs { script, module, level } do
      refuses({ "render", "--script", script, "-o", input }, "will not overwrite")
    end
    assert.equal(open, io.open)
  end)

  it("replaces an earlier one", function()
    assert.equal(0, run({ "render", level, "-o", folder.write("a.svg", "1234567") }).code)
    assert.matches("^<svg", folder.read("a.svg"))
    assert.equal("a.svg a.txt ", folder.list())
  end)

  it("is refused before anything is written when two would collide", function()
    local flags = { "run", level, "--input", "1", "--html", folder.path("x"), "--csv", folder.path(".//x") }
    refuses(flags, "--html", "--csv")
    refuses({ "run", level, "--input", "1", "--html", "-", "--csv", "-" }, "--html", "--csv")
    shell.output("cd %s && ln -s x soft && ln -s . loop", folder.root)
    for _, name in ipairs { "soft", "loop/x", "loop/soft" } do
      refuses({ "run", level, "--input", "1", "--svg", folder.path("x"), "--csv", folder.path(name) }, "both write")
    end
    refuses({ "check", level, folder.write("b.txt", "PG\n##"), "--svg", folder.path("x") }, "{name}")
    assert.equal("a.txt b.txt loop soft ", folder.list())
  end)

  it("reaches a reader that waits at a named pipe", function()
    local call = ("os.exit(require('kinematics.internal.cli') { 'render', %q, '-o', %q })"):format(
      level,
      folder.path("pipe")
    )
    local line = "mkfifo %s; timeout 10 cat %s >%s & timeout 10 %s -e %s -e %s && wait"
    local pipe = folder.path("pipe")
    assert.equal(
      0,
      select(2, shell.run(line, pipe, pipe, folder.path("read"), shell.interpreter(), shell.paths(), call))
    )
    assert.equal(run({ "render", level }).out, folder.read("read"))
  end)

  if shell.IS_WINDOWS then
    it("goes into the device NUL, in any folder", function()
      for _, path in ipairs { "NUL", folder.path("nul") } do
        assert.equal(0, run({ "render", level, "-o", path }).code)
      end
      assert.equal("a.txt ", folder.list())
    end)

    it("is known by a name in any case, with either separator", function()
      local flags = { "run", level, "--input", "1", "--svg", folder.root .. "\\x", "--csv", folder.root .. "/X" }
      refuses(flags, "would both write")
      flags[8] = folder.root .. "\\none\\y"
      assert.equal("", refuses(flags, "folder does not exist").out)
      assert.equal("a.txt ", folder.list())
    end)
  end

  it("leaves nothing behind when it cannot be written", function()
    shell.output("mkdir %s", folder.path("sub"))
    refuses({ "render", level, "-o", folder.path("sub") }, "cannot write", "sub")
    refuses({ "render", level, "-o", folder.path("none/a.svg") }, "cannot write", "folder does not exist")
    refuses({ "render", level, "-o", "" }, "--output")
    assert.equal("a.txt sub ", folder.list())
  end)

  it("leaves the earlier file whole when the disk fills up half way", function()
    local path = folder.write("a.svg", "earlier")
    local line = "trap '' XFSZ; ulimit -f 1; %s -e %s -e %s"
    local call = ("os.exit(require('kinematics.internal.cli') { 'render', %q, '-o', %q })"):format(level, path)
    local text, code = shell.run(line, shell.interpreter(), shell.paths(), call)
    assert.matches("cannot write .*a.svg: File too large", text)
    assert.same({ 2, "earlier", "a.svg a.txt " }, { code, folder.read("a.svg"), folder.list() })
  end)
end)
