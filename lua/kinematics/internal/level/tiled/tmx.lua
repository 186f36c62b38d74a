--- Parses Tiled's XML (maps, tilesets and templates) into the shape of its JSON. Numbers stay text until they are read.
local Budget = require("kinematics.internal.level.budget")
local library = require("kinematics.internal.files.library")
local refusal = require("kinematics.internal.level.refusal")

local tmx = {}

local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
local SHAPES = { ellipse = true, capsule = true, point = true, text = true }
local HOLDS_TEXT = { property = true, item = true, data = true, chunk = true }

local function append(record, key, value)
  local list = type(record[key]) == "table" and record[key] or {}
  record[key], list[#list + 1] = list, value
end

local function parsePoints(text, budget)
  local points = {}
  for pair in (text or ""):gmatch("%S+") do
    budget:spend("tables", 1)
    local x, y = pair:match("^([^,]*),(.*)")
    points[#points + 1] = { x = x or pair, y = y }
  end
  return points
end

--- Files a finished element under its parent, where the JSON format has it. The rest is of no use here.
---@param tag string
---@param element table its attributes, and what its children have filed
---@param text string
local function attach(tag, element, text, parentTag, parent, budget)
  if tag == "property" or tag == "item" then
    if element.type == "class" or element.type == "list" then
      element.members, element.value = element.properties or {}, element.items or {}
    end
    element.value = element.value or text
    append(parent, tag == "item" and "items" or "list", element)
  elseif tag == "properties" then
    parent.properties = element.list
  elseif tag == "objectgroup" and parentTag == "tile" then
    parent.objectgroup = element
  elseif LAYER_TYPES[tag] then
    element.type = LAYER_TYPES[tag]
    append(parent, "layers", element)
  elseif tag == "data" and parentTag == "layer" then
    parent.encoding, parent.compression, parent.chunks = element.encoding, element.compression, element.chunks
    parent.data = element.data or text
  elseif tag == "chunk" then
    element.data = element.data or text
    append(parent, "chunks", element)
  elseif tag == "tileoffset" or (parentTag == "template" and (tag == "tileset" or tag == "object")) then
    parent[tag] = element
  elseif tag == "tileset" or tag == "tile" or tag == "object" then
    append(parent, tag .. "s", element)
  elseif tag == "image" then
    parent.image, parent.imagewidth, parent.imageheight = element.source or "", element.width, element.height
  elseif tag == "polygon" or tag == "polyline" then
    parent[tag] = parsePoints(type(element.points) == "string" and element.points, budget)
  elseif SHAPES[tag] then
    parent[tag] = true
  end
end

---@param budget kinematics.internal.Budget
---@param result table receives `root`
local function handlers(budget, result)
  local tags, elements, texts, depth = {}, {}, {}, 0
  return {
    StartDoctypeDecl = function(_, _, _, _, hasInternalSubset)
      -- Early versions of Tiled name an outside DTD, which is harmless because it is never fetched.
      if hasInternalSubset then
        refusal.raise("it declares XML entities or a DTD of its own, which Tiled never does")
      end
    end,
    StartElement = function(_, tag, attributes)
      depth = depth + 1
      Budget.checkDepth(depth)
      local parentTag = tags[depth - 1]
      tags[depth], elements[depth], texts[depth] = tag, attributes, false
      if tag == "tile" and (parentTag == "data" or parentTag == "chunk") then
        budget:spend("values", 1)
        append(elements[depth - 1], "data", attributes.gid or 0)
        elements[depth] = false
      else
        budget:spend("tables", 1)
        for index = #attributes, 1, -1 do -- LuaExpat also lists the names in order
          attributes[index] = nil
        end
      end
    end,
    CharacterData = function(_, text)
      if not HOLDS_TEXT[tags[depth]] or elements[depth].data then return end
      texts[depth] = texts[depth] or {}
      table.insert(texts[depth], text)
    end,
    EndElement = function(_, tag)
      local element, parent = elements[depth], elements[depth - 1]
      if depth == 1 then
        element.type, result.root = tag, element
      elseif element and parent then
        attach(tag, element, texts[depth] and table.concat(texts[depth]) or "", tags[depth - 1], parent, budget)
      end
      depth = depth - 1
    end,
  }
end

---@param text string
---@param budget kinematics.internal.Budget
---@return table
function tmx.parse(text, budget)
  local result, callbacks = {}, {}
  for name, handler in pairs(handlers(budget, result)) do
    -- After an error in a callback Expat would read on, expanding entities as it goes, so it is stopped instead.
    callbacks[name] = function(parser, ...)
      if result.message then return end
      result.message = select(2, refusal.catch(handler, parser, ...))
      if result.message then parser:stop() end
    end
  end

  -- The text is UTF-8 by now, whatever the declaration says, and blank lines before that would be an error.
  text = text:gsub("^(%s*)<%?xml%s[^>]*>", "%1")
  local parser = library("lxp", "reading XML", refusal.raise).new(callbacks)
  local whole, message, line, column = parser:parse(text)
  local ok = whole
  if whole then
    ok, message, line, column = parser:parse()
  end
  pcall(parser.close, parser) -- it repeats the error, if there was one
  if result.message then refusal.raise("%s", result.message) end
  if not ok then
    local problem = whole and "the XML is cut short" or "it is not valid XML"
    refusal.raise("%s: %s at line %s, column %s", problem, message, line, column)
  end
  return result.root
end

return tmx
