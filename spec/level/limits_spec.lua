local Level = require("kinematics.level")
local fuzz = require("spec.fuzz.levels")
local support = require("spec.level.support")

local objects, refused, tmx = support.objects, support.refused, support.tmx

describe("a level is refused", function()
  it("for a file of more than 64 MiB", function()
    local path = os.tmpname()
    finally(function() os.remove(path) end)
    local file = assert(io.open(path, "wb"))
    file:seek("set", 64 * 1024 * 1024)
    file:write("#")
    file:close()
    refused("the limit is 64 MiB", Level.load(path))
  end)

  it("for more cells than the limit, on the word of its header", function()
    refused("16,777,216 cells", Level.parse(tmx('<layer width="4097" height="4096"><data/></layer>')))
    refused("16,777,216 cells", Level.parse(support.ldtk { __cWid = 1e9, __cHei = 1e9, intGrid = {} }))
    refused("16,777,216 cells", Level.parse("y = 0..999999\n" .. ("#"):rep(17)))
  end)

  it("for too many lines, layers or solids", function()
    refused("100,000 lines", Level.parse(("\n"):rep(100001) .. "#"))
    refused("10,000 layers", Level.parse(tmx(("<group/>"):rep(10001))))
    refused("2 million solids", Level.parse("y = 0..999999\n///"))
  end)

  it("for coordinates out of all measure", function()
    refused("x must be a number between -1e9 and 1e9", Level.parse(tmx(objects("a", '<object x="1e10"/>'))))
    refused("2e9 across", Level.parse('<map width="1000000" height="1" tilewidth="1000000" tileheight="1"/>'))
  end)

  it("for data that unpacks to more than its layer holds", function()
    -- 1,024 bytes, where 2 by 2 cells take 16.
    local data = '<data encoding="base64" compression="gzip">H4sIAAAAAAAAA2NkGAWjYBSMVAAAQV4kFwAEAAA=</data>'
    refused("unpacks to more than the 16 bytes", Level.parse(tmx("<layer>" .. data .. "</layer>")))
  end)

  it("for deep nesting in any format", function()
    for _, text in ipairs {
      tmx(("<group>"):rep(100) .. ("</group>"):rep(100)),
      '{"a":' .. ("["):rep(100) .. ("]"):rep(100) .. "}",
      '{"a":' .. ("["):rep(300000),
      "return " .. ("{"):rep(300000),
    } do
      refused("nested too deeply", Level.parse(text))
    end
  end)

  it("for XML entities, but not for the DTD that early versions of Tiled name", function()
    refused("XML entities", Level.parse('<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' .. tmx("&b;")))
    assert.equal("tiled", support.parse('<!DOCTYPE map SYSTEM "map.dtd">' .. tmx("")).format)
  end)

  it("for files that name each other", function()
    local read = support.serving {
      ["a.tsx"] = '<tileset source="sub/b.tsx"/>',
      ["sub/b.tsx"] = '<tileset source="../a.tsx"/>',
      ["a.tx"] = '<template><object template="./a.tx"/></template>',
    }
    refused("the files form a cycle", Level.parse(tmx('<tileset firstgid="1" source="a.tsx"/>'), { read = read }))
    refused("the files form a cycle", Level.parse(tmx(objects("a", '<object template="a.tx"/>')), { read = read }))
  end)

  it("for an endless chain of files", function()
    local function read() return '<tileset source="deeper/a.tsx"/>' end
    refused("more than 8 deep", Level.parse(tmx('<tileset firstgid="1" source="a.tsx"/>'), { read = read }))
  end)
end)

describe("a level", function()
  it("reads a file once, however often it is named", function()
    local reads = 0
    local function read()
      reads = reads + 1
      return '<template><object name="bat"/></template>'
    end
    local level = support.parse(tmx(objects("a", ('<object template="bat.tx"/>'):rep(50))), { read = read })
    assert.same({ 1, 50 }, { reads, #level.objects })
  end)

  it("keeps 200 warnings, and counts the rest", function()
    local points = {}
    for x = 1, 205 do
      points[x] = ('<object x="%d"/>'):format(x)
    end
    local warnings = support.parse(tmx(objects("Solid", '<object width="1"/>' .. table.concat(points)))).warnings
    assert.same({ 201, "and 5 more warnings" }, { #warnings, warnings[201] })
  end)
end)

describe("mutated files", function()
  for _, target in ipairs(fuzz.TARGETS) do
    it("give a sound level or a message: " .. target, function()
      local tried, loaded = fuzz.run(target, 1, math.huge, function(count) return count < 250 end)
      assert.is_true(loaded > tried / 10 and loaded < tried * 9 / 10)
    end)
  end
end)
