-- Runs a game with the folder that scripts/package left in build/package. `.ci/steps/package` gives this to busted.
local newFolder = require("spec.support.folder")
local read = require("spec.support.read")
local shell = require("spec.support.shell")

local MODULE = "game/kinematics/native/linux-x64/core.so"
local WON = "the level is won"

describe("a packaged game", function()
  local folder

  before_each(function()
    folder = newFolder()
    shell.output("cp -R spec/package/game %s && cp -R build/package/kinematics %s", folder.root, folder.path("game"))
  end)
  after_each(function() folder.remove() end)

  local function zip() shell.output("cd %s && rm -f ../game.love && zip -qr ../game.love .", folder.path("game")) end

  --- With no library of the system's in reach, no screen, and a save folder of its own.
  local function run(command)
    local line = "cd %s && unset DISPLAY && export LUA_PATH= LUA_CPATH= XDG_DATA_HOME=%s && "
    return shell.run(line .. command, folder.root, folder.path("home"))
  end

  local function unpacked()
    local paths = {}
    for path in shell.output("find %s -name 'kinematics-*.so'", folder.root):gmatch("[^\n]+") do
      paths[#paths + 1] = path:sub(#folder.root + 2)
    end
    return paths
  end

  local function expectRefusal(words)
    local output, code = run("timeout 60 love game")
    assert.matches("error: .*kinematics.*" .. words, output)
    assert.equal(1, code)
  end

  it("plays an LDtk level from an archive, in a window, and reads the other formats", function()
    zip()
    local output, code = run("xvfb-run -a timeout 120 love game.love")
    assert.matches(WON, output)
    assert.matches("zlib.tmj has 1 solid\ngzip.tmj has 1 solid\n[^\n]*compressed data is damaged", output)
    assert.matches("the replay has its script: true", output)
    assert.equal(0, code)
  end)

  it(
    "reads no XML, even where the system could, since a player's cannot",
    function()
      assert.matches("map.tmx[^\n]*kinematics convert", (run("unset LUA_PATH LUA_CPATH; timeout 60 love game")))
    end
  )

  it("unpacks nothing when it runs from a folder", function()
    assert.matches(WON, (run("timeout 60 love game")))
    assert.same({}, unpacked())
  end)

  it("may keep the library in another folder", function()
    shell.output("cd %s && mkdir lib && mv kinematics lib", folder.path("game"))
    local paths = 'love.filesystem.setRequirePath("?.lua;lib/?.lua;lib/?/init.lua")\n'
    folder.write("game/main.lua", paths .. folder.read("game/main.lua"))
    zip()
    assert.matches(WON, (run("timeout 60 love game.love")))
  end)

  it("runs as a fused executable, and unpacks only once", function()
    zip()
    shell.output('cd %s && cat "$(command -v love)" game.love >fused && chmod +x fused', folder.root)
    for _ = 1, 2 do
      assert.matches(WON, (run("timeout 60 ./fused")))
      assert.equal(1, #unpacked())
    end
  end)

  it("overwrites no file, even one with the name of its own copy", function()
    zip()
    run("timeout 60 love game.love")
    local path = unpacked()[1]
    folder.write(path, "the game's own")
    assert.matches(WON, (run("timeout 60 love game.love")))
    assert.equal("the game's own", folder.read(path))
  end)

  it("may be started many times at once", function()
    zip()
    local output = run("for _ in 1 2 3 4 5 6; do timeout 120 love game.love & done; wait")
    assert.equal(6, select(2, output:gsub(WON, "")), output)
  end)

  it("says that it cannot unpack where it cannot write", function()
    zip()
    folder.write("home", "a file in place of the folder")
    assert.matches("error: .*could not be unpacked", (run("timeout 60 love game.love")))
  end)

  it("names a platform that has no module", function()
    folder.write(
      "game/kinematics/core.lua",
      (folder.read("game/kinematics/core.lua"):gsub("[^\n]*linux%-x64[^\n]*", ""))
    )
    expectRefusal("no module for this platform, linux%-x64")
  end)

  it("names a module that is missing", function()
    os.remove(folder.path(MODULE))
    expectRefusal("cannot read the module for linux%-x64")
  end)

  it("names a module that is cut short", function()
    folder.write(MODULE, folder.read(MODULE):sub(1, 20000))
    expectRefusal("core.so is damaged")
  end)

  it("names a module that is of another version than the Lua files", function()
    local init = read("lua/kinematics/init.lua"):gsub('VERSION = "[%d.]+"', 'VERSION = "9.9.9"')
    folder.write("game/kinematics/init.lua", init)
    expectRefusal("9.9.9.*stale")
  end)

  it("gives the system's reason for not loading a module, and leaves no copy of it", function()
    folder.write(MODULE, ("no machine code"):rep(100))
    folder.write("game/kinematics/core.lua", (folder.read("game/kinematics/core.lua"):gsub(', checksum = "[^"]*"', "")))
    expectRefusal("cannot load the module.*invalid ELF header")
    assert.same({}, unpacked())
  end)
end)
