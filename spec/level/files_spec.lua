local Level = require("kinematics.level")
local encoding = require("kinematics.internal.text.encoding")
local support = require("spec.level.support")

local refused, tmx = support.refused, support.tmx

local function utf16(text, bigEndian)
  return (
    text:gsub(encoding.CHARACTER, function(character)
      local code = encoding.code(character)
      local unit = string.char(code % 256, math.floor(code / 256))
      return bigEndian and unit:reverse() or unit
    end)
  )
end

local SAVINGS = {
  ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
  ["CR"] = function(text) return (text:gsub("\n", "\r")) end,
  ["a byte order mark"] = function(text) return "\239\187\191" .. text end,
  ["UTF-16 from Notepad"] = function(text) return "\255\254" .. utf16(text:gsub("\n", "\r\n"), false) end,
  ["big-endian UTF-16"] = function(text) return "\254\255" .. utf16(text, true) end,
  ["UTF-16 without a mark"] = function(text) return utf16(text, false) end,
  ["Windows-1252"] = function(text) return (text:gsub("ë", "\235")) end,
  ["trailing spaces"] = function(text) return (text:gsub("([^e])\n", "%1  \n")) end,
  ["no-break spaces"] = function(text)
    return (text:gsub("\n +", function(indent) return indent:gsub(" ", "\194\160") end))
  end,
  ["blank lines before and after"] = function(text) return "\n  \n" .. text .. " \n\n" end,
  ["no final newline"] = function(text) return (text:gsub("\n$", "")) end,
  ["a code fence"] = function(text) return "```text\n" .. text .. "```\n" end,
}
local SAMPLES = { "text/hill.txt", "text/tower.txt", "text/lift.lua", "ldtk/worlds.ldtk" }
for _, extension in ipairs { "tmx", "tmj", "lua" } do
  table.insert(SAMPLES, "tiled/exported/gallery_embedded." .. extension)
end

describe("a level file", function()
  for saving, save in pairs(SAVINGS) do
    it("is the same with " .. saving .. ", whatever its extension", function()
      for _, name in ipairs(SAMPLES) do
        local read = support.serving { ["LEVEL.DOC"] = save(support.bytesOf(name)) }
        assert.same(support.load(name), support.loaded(Level.load("LEVEL.DOC", { read = read })), name)
      end
    end)
  end

  it(
    "keeps characters beyond 16 bits from UTF-16",
    function() assert.equal(1, #support.parse("\255\254\61\216\0\222", { legend = { ["😀"] = "face" } }).objects) end
  )

  it(
    "keeps a no-break space within a name",
    function() assert.equal("a\194\160b", support.parse(tmx(support.objects("a\194\160b", ""))).layers[1].name) end
  )

  it("is found through backslashes", function()
    local level = Level.load("spec\\fixtures\\levels\\tiled\\gallery.tmx")
    assert.same(support.load("tiled/gallery.tmx"), level)
  end)

  it("is refused when it is missing, a folder or binary", function()
    refused("no/such.txt: cannot read it: ", Level.load("no/such.txt"))
    refused("cannot read it", Level.load("spec"))
    refused("it is not text", Level.load(support.FIXTURES .. "tiled/tilesets/coin.png"))
  end)

  it("is refused wherever it is cut", function()
    for _, extension in ipairs { "tmx", "tmj", "lua" } do
      local text = support.bytesOf("tiled/exported/gallery_embedded." .. extension)
      for length = 50, #text - 2, 211 do
        refused("cut short", Level.parse(text:sub(1, length)))
      end
    end
  end)

  it("names the library that it needs", function()
    local text = support.bytesOf("tiled/exported/infinite_zlib.tmj")
    local cases = { lxp = { tmx(""), "luaexpat" }, dkjson = { text, "dkjson" }, zlib = { text, "lua-zlib" } }
    for module, case in pairs(cases) do
      local library = package.loaded[module]
      package.loaded[module] = nil
      package.preload[module] = function() error(("module '%s' not found"):format(module), 0) end
      local level, message = Level.parse(case[1], { read = function() return support.tileset() end })
      package.loaded[module], package.preload[module] = library, nil
      refused("luarocks install " .. case[2], level, message)
    end
  end)
end)
