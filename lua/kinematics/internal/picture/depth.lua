--- Draws the solids of a 3D view from the farthest to the nearest, and the nearer the lighter.
local Canvas = require("kinematics.internal.picture.canvas")
local meshes = require("kinematics.internal.picture.meshes")
local theme = require("kinematics.internal.picture.theme")

local depth = {}

local path = Canvas.path

--- The faces of meshes are drawn in this many bands of nearness, each as one shape.
local BANDS = 48

--- The outline of a face.
---@param face kinematics.internal.Face
---@return number u
---@return number v
---@return string rest
function depth.outline(face) return face[1], face[2], path("L", face[3], face[4], face[5], face[6], "z") end

--- Draws as lines, each once, the faces that are seen edge on. Returns the others.
---@param canvas kinematics.internal.Canvas
---@param faces kinematics.internal.Face[]
---@param ink? string nil leaves the lines out
---@return kinematics.internal.Face[]
local function drawLines(canvas, faces, ink)
  local others, drawn = {}, {}
  for _, face in ipairs(faces) do
    local line = meshes.lineOf(face, canvas.view.pixel)
    local key = line and ink and path(line[1], line[2], line[3], line[4]) or ""
    if line and ink and not drawn[key] then
      drawn[key] = true
      canvas:draw(ink, line[1], line[2], path("L", line[3], line[4]))
    end
    others[#others + 1] = not line and face or nil
  end
  return others
end

--- From above, walls are lines among the floors. From the side, floors are lines on a faint shadow of the walls.
---@param canvas kinematics.internal.Canvas
---@param thing kinematics.internal.Thing
---@return kinematics.internal.Face[] faces those that are left to be shaded
local function drawMesh(canvas, thing)
  local floors, walls = meshes.faces(canvas.view, thing)
  if canvas.view.name == "above" then
    for _, cliff in ipairs(drawLines(canvas, walls, "mesh-wall")) do
      floors[#floors + 1] = cliff
    end
    return floors
  end
  for _, wall in ipairs(drawLines(canvas, walls)) do
    canvas:draw("mesh-shadow", depth.outline(wall))
  end
  return drawLines(canvas, floors, "mesh-floor")
end

---@param canvas kinematics.internal.Canvas
---@param solids kinematics.internal.Thing[]
---@param outlineOf fun(solid: kinematics.internal.Thing): string for one that is no mesh
function depth.draw(canvas, solids, outlineOf)
  local layers, boxesAt, facesAt, faces, far, near = {}, {}, {}, {}, math.huge, -math.huge
  local function add(known, nearness, outline)
    if not known[nearness] then
      known[nearness] = { nearness = nearness, isSeamless = known == facesAt }
      layers[#layers + 1] = known[nearness]
    end
    table.insert(known[nearness], outline)
  end

  for _, solid in ipairs(solids) do
    if not solid.mesh then add(boxesAt, canvas.view:nearness(solid), outlineOf(solid)) end
    for _, face in ipairs(solid.mesh and drawMesh(canvas, solid) or {}) do
      faces[#faces + 1], far, near = face, math.min(far, face.nearness), math.max(near, face.nearness)
    end
  end
  local band = math.max((near - far) / BANDS, 1e-6)
  for _, face in ipairs(faces) do
    add(facesAt, far + band * math.floor((face.nearness - far) / band), path("M", depth.outline(face)))
  end

  table.sort(layers, function(a, b)
    if a.nearness ~= b.nearness then return a.nearness < b.nearness end
    return a.isSeamless and not b.isSeamless
  end)
  local range = #layers > 0 and layers[#layers].nearness - layers[1].nearness or 0
  for _, layer in ipairs(layers) do
    canvas:shade(
      theme.shade(range > 0 and (layer.nearness - layers[1].nearness) / range or 0.4),
      layer,
      layer.isSeamless
    )
  end
end

return depth
