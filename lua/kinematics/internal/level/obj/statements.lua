--- Reads the lines of a Wavefront OBJ file into vertices, and parts that have triangles.
local Budget = require("kinematics.internal.level.budget")
local decimal = require("kinematics.internal.text.decimal")
local names = require("kinematics.internal.level.names")
local polygon = require("kinematics.internal.level.obj.polygon")
local refusal = require("kinematics.internal.level.refusal")

--- What one object has in one group. Its numbers of vertices are the file's.
---@class kinematics.internal.ObjPart
---@field object { name: string }
---@field group string
---@field triangles integer[]
---@field loose integer[] the vertices of its lines and points
---@field declared integer[] the vertices that stand under its heading

---@class kinematics.internal.ObjFile
---@field vertices number[]
---@field parts kinematics.internal.ObjPart[]
---@field lines integer

--- These say how things look, which a level does not keep.
local IGNORED = names.set("vt vn vp s mtllib usemtl mg lod bevel c_interp d_interp shadow_obj trace_obj maplib usemap")

---@param draft kinematics.internal.Draft
---@param text string
---@return kinematics.internal.ObjFile
return function(draft, text)
  local file, budget = { vertices = {}, parts = {}, lines = 0 }, draft.budget
  local vertices, partsByGroup, object, isLastLine = file.vertices, {}, { name = "" }, false
  local part ---@type kinematics.internal.ObjPart

  local function refuse(format, ...)
    refusal.raise("line %d: " .. format .. (isLastLine and "; the file may be cut short" or ""), file.lines, ...)
  end

  local function spend(kind, amount)
    local _, problem = refusal.catch(budget.spend, budget, kind, amount)
    if problem then refusal.raise("line %d: %s", file.lines, problem) end
  end

  local function enter(group)
    part = partsByGroup[group]
    if part then return end
    spend("shapes", 1)
    part = { object = object, group = group, triangles = {}, loose = {}, declared = {} }
    partsByGroup[group], file.parts[#file.parts + 1] = part, part
  end

  --- A corner is v, v/vt, v//vn or v/vt/vn. A negative number counts back from the latest vertex.
  local function readCorners(rest, corners)
    for word in rest:gmatch("[^ \t]+") do
      local digits = word:match("^[+-]?[0-9]+$") or word:match("^([+-]?[0-9]+)/[-0-9/]*[0-9]$")
      digits = digits or not isLastLine and word:match("^([+-]?[0-9]+)/[-0-9/]*$")
      local number, count = digits and decimal.read(digits), #vertices / 3
      if not number then refuse("%s is not the number of a vertex", refusal.quote(word)) end
      ---@cast number number
      if number == 0 or math.abs(number) > count then
        refuse("the vertex index %s is out of range: there are %d vertices so far", refusal.shorten(digits, 20), count)
      end
      corners[#corners + 1] = math.floor(number < 0 and count + 1 + number or number)
    end
    return corners
  end

  local read = { g = enter }

  function read.o(name)
    object, partsByGroup = { name = name }, {}
    enter("")
  end

  -- A weight or a colour may follow the three coordinates.
  function read.v(rest)
    local words = { rest:match("^([^ \t]+)[ \t]+([^ \t]+)[ \t]+([^ \t]+)") }
    if #words < 3 then refuse("a vertex needs three coordinates") end
    for _, word in ipairs(words) do
      local number = decimal.read(word)
      if not number or math.abs(number) > Budget.COORDINATE then
        refuse("a vertex has %s for a coordinate, which must be a finite number from -1e9 to 1e9", refusal.quote(word))
      end
      vertices[#vertices + 1] = number == 0 and 0 or number
    end
    spend("vertices", 1)
    part.declared[#part.declared + 1] = math.floor(#vertices / 3)
  end

  function read.f(rest)
    local _, count = rest:gsub("[^ \t]+", "")
    if count < 3 then refuse("a face needs three vertices, and this has %d", count) end
    spend("triangles", count - 2)
    local corners, triangles = readCorners(rest, {}), part.triangles
    if #corners == 3 then
      local last = #triangles
      triangles[last + 1], triangles[last + 2], triangles[last + 3] = corners[1], corners[2], corners[3]
    elseif not polygon.triangulate(vertices, corners, triangles, budget) then
      draft:warn("line %d: the face crosses itself, so its triangles are a guess", file.lines)
    end
  end

  function read.l(rest) readCorners(rest, part.loose) end
  read.p = read.l

  enter("")
  local unknown, continued = {}, {}
  for line, ending in text:gsub("\r\n?", "\n"):gmatch("([^\n]*)(\n?)") do
    if line ~= "" or ending ~= "" then file.lines = file.lines + 1 end
    isLastLine = ending == ""
    if line:sub(-1) == "\\" and not isLastLine and not line:find("^[ \t]*#") then
      continued[#continued + 1] = line:sub(1, -2)
    else
      local whole = line
      if continued[1] then
        whole, continued = table.concat(continued, " ") .. " " .. line, {}
      end
      -- A name may hold a "#", so a comment begins a word.
      local keyword, rest = whole:sub(1, whole:find("[ \t]#") or -1):match("^[ \t]*([^ \t#]*)[ \t]*(.*)")
      if read[keyword] then
        read[keyword](rest:match("^.*[^ \t]") or "")
      elseif keyword ~= "" and not IGNORED[keyword] and not unknown[keyword] then
        unknown[keyword] = true
        draft:warn("line %d: %s is not read, here or later", file.lines, refusal.quote(keyword))
      end
    end
  end
  return file
end
