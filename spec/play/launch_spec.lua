local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")
local support = require("spec.cli.support")

--- Answers as LÖVE does, and notes its arguments.
local PROGRAM = [[
#!/bin/sh
[ "$1" = --version ] && exec echo "LOVE %s (Name)"
printf '%%s\n' "$@" >"$0.log"
exit %d]]

describe("starting LÖVE", function()
  local folder
  before_each(function() folder = newFolder() end)
  after_each(function() folder.remove() end)

  local function newLove(version, code)
    local path = folder.write("it's love", PROGRAM:format(version, code))
    shell.output("chmod +x %s", path)
    return path
  end

  --- The app's folder, the two search paths, and the command's words.
  local function handedOver()
    local words = {}
    for line in folder.read("it's love.log"):gmatch("[^\n]+") do
      local decoded = line:sub(2):gsub("%x%x", function(digits) return string.char(tonumber(digits, 16)) end)
      words[#words + 1] = words[1] and decoded or line
    end
    return words
  end

  it("hands over every word as it was given", function()
    local words = { "play", "a 'b' $c \"é\".txt", "--love", newLove("11.4", 0), "--level=--fused", "--record", "" }
    assert.equal(0, support.run(words).code)
    local given = handedOver()
    assert.is_true(io.open(table.remove(given, 1) .. "/main.lua"):close())
    assert.equal(package.path, table.remove(given, 1))
    table.remove(given, 1)
    assert.same(words, given)
  end)

  it("has it look for C modules that were built for LuaJIT", function()
    local cpath = package.cpath
    finally(function() package.cpath = cpath end)
    package.cpath = "./?.so;/opt/lua5.4/lib/lua/5.4/?.so;here/build/lua5.4/?.so"
    local wanted = rawget(_G, "jit") and package.cpath or "/opt/lua5.4/lib/lua/5.1/?.so;here/build/luajit/?.so"
    assert.equal(2, support.run({ "play", "a.txt", "--love", newLove("12.0", 1) }).code)
    assert.equal(wanted, handedOver()[3])
  end)

  it("says so when it is missing or too old", function()
    support.refuses({ "play", "a.txt", "--love", folder.path("none") }, "needs LÖVE", "apt install love", "--love")
    support.refuses({ "play", "a.txt", "--love", newLove("0.10.2", 0) }, "LÖVE 11 or later", "0.10.2")
  end)

  it("is not tried for what cannot be played", function()
    local love = newLove("11.4", 0)
    shell.output("mkfifo %s", folder.path("pipe"))
    support.refuses({ "play", folder.path("pipe"), "--love", love }, "cannot be a pipe")
    support.refuses({ "play", "a.txt", "--love", love, "--json" }, "--json")
    for _, size in ipairs { "640", "0x0", "640x99999", "-1x400" } do
      support.refuses({ "play", "a.txt", "--love", love, "--window", size }, "--window must be")
    end
    assert.is_nil(folder.read("it's love.log"))
  end)
end)
