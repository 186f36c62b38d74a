--- Small levels written in place, and short ways to say what they should give.
local Level = require("kinematics.level")
local assert = require("luassert")
local json = require("dkjson")
local read = require("spec.support.read")

local support = {}

support.FIXTURES = "spec/fixtures/levels/"

function support.bytesOf(name) return read(support.FIXTURES .. name) end

function support.loaded(level, message)
  assert.is_nil(message)
  return level
end

function support.load(name, options) return support.loaded(Level.load(support.FIXTURES .. name, options)) end

function support.parse(text, options) return support.loaded(Level.parse(text, options)) end

--- Asserts that a call gave nil and a message with these words.
function support.refused(words, level, message)
  assert.is_nil(level)
  assert.matches(words, message, 1, true)
end

--- A `read` option that serves files from a table.
function support.serving(files)
  return function(path) return files[path], "not among the files" end
end

function support.box(x, y, w, h, more)
  local box = { x = x, y = y, w = w, h = h }
  for key, value in pairs(more or {}) do
    box[key] = value
  end
  return box
end

function support.boxOf(object) return support.box(object.x, object.y, object.w, object.h) end

function support.slope(x, y, w, h, cuts)
  local slope = {}
  for _, corner in ipairs { "topLeft", "topRight", "bottomLeft", "bottomRight" } do
    slope[corner] = cuts[corner] or 0
  end
  return support.box(x, y, w, h, { slope = slope })
end

--- A TMX map of 2 by 2 cells of 16 pixels.
function support.tmx(content, attributes)
  return ('<map width="2" height="2" tilewidth="16" tileheight="16" %s>%s</map>'):format(attributes or "", content)
end

--- A tileset for `support.tmx` whose first gid is 1.
function support.tileset(tiles)
  return ('<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">%s</tileset>'):format(tiles or "")
end

function support.layer(name, csv, content)
  return ('<layer name="%s">%s<data encoding="csv">%s</data></layer>'):format(name, content or "", csv)
end

function support.objects(name, content) return ('<objectgroup name="%s">%s</objectgroup>'):format(name, content) end

function support.property(name, value, kind)
  return ('<properties><property name="%s" value="%s" type="%s"/></properties>'):format(name, value, kind or "string")
end

--- An LDtk project of one level, 2 by 2 cells of 8 pixels, with one layer.
function support.ldtk(layer, defs)
  for key, value in pairs { __identifier = "Layer", __type = "IntGrid", __gridSize = 8, __cWid = 2, __cHei = 2 } do
    layer[key] = layer[key] or value
  end
  local level = { identifier = "Only", pxWid = 16, pxHei = 16, layerInstances = { layer } }
  return json.encode { jsonVersion = "1.5.3", defs = defs, levels = { level } }
end

return support
