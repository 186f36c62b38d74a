--- The triangles of a mesh as a view sees them. A level is looked at from outside, so walls must not hide its floors.
local meshes = {}

local abs, max, min = math.abs, math.max, math.min

--- A face with less y than this in its normal is a wall.
local STEEP = 0.5

--- The debug view asks on every frame, so the lists of the engine's meshes are kept for a while, by entity.
local read = setmetatable({}, { __mode = "v" })

---@param thing kinematics.internal.Thing
---@return { vertices: number[], triangles: integer[], x: number, y: number, z: number } lists with their centre
local function listsOf(thing)
  local mesh, known = thing.mesh, read[thing.id or 0]
  if type(mesh) == "table" then return mesh end
  ---@cast mesh kinematics.Mesh
  if known and known.mesh == mesh then return known end
  local left, bottom, back, right, top, front = mesh:bounds()
  known = { mesh = mesh, x = left / 2 + right / 2, y = bottom / 2 + top / 2, z = back / 2 + front / 2 }
  known.vertices, known.triangles = mesh:read()
  read[thing.id] = known
  return known
end

--- One triangle in a view. All run the same way round, so that filling many at once leaves no hole.
---@class kinematics.internal.Face
---@field [integer] number u and v of each corner
---@field nearness number of its middle
---@field up number the y of its normal, on the side from which its corners run anticlockwise

---@param view kinematics.internal.View
---@param a kinematics.Point
---@param b kinematics.Point
---@param c kinematics.Point
---@return kinematics.internal.Face? face nil for a triangle of no area
local function faceOf(view, a, b, c)
  local ux, uy, uz, vx, vy, vz = b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z
  local x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local length = math.sqrt(x * x + y * y + z * z)
  if length == 0 then return nil end
  local au, av = view:point(a)
  local bu, bv = view:point(b)
  local cu, cv = view:point(c)
  local face = (bu - au) * (cv - av) >= (bv - av) * (cu - au) and { au, av, bu, bv, cu, cv }
    or { au, av, cu, cv, bu, bv }
  face.nearness, face.up = view.nearSign * (a[view.toward] + b[view.toward] + c[view.toward]) / 3, y / length
  return face
end

--- The faces of a thing that has a mesh, as floors and walls. Those that look down are ceilings, and are left out,
--- unless the mesh has far more of them than floors: then it is wound the other way.
---@param view kinematics.internal.View
---@param thing kinematics.internal.Thing
---@return kinematics.internal.Face[] floors
---@return kinematics.internal.Face[] walls
function meshes.faces(view, thing)
  local lists, points, floors, ceilings, walls = listsOf(thing), {}, {}, {}, {}
  local vertices, triangles = lists.vertices, lists.triangles
  local dx, dy, dz = thing.x - lists.x + 0.0, thing.y - lists.y + 0.0, thing.z - lists.z + 0.0
  for at = 3, #vertices, 3 do
    points[#points + 1] = { x = vertices[at - 2] + dx, y = vertices[at - 1] + dy, z = vertices[at] + dz }
  end
  for at = 3, #triangles, 3 do
    local face = faceOf(view, points[triangles[at - 2]], points[triangles[at - 1]], points[triangles[at]])
    if face then table.insert(abs(face.up) < STEEP and walls or face.up > 0 and floors or ceilings, face) end
  end
  return #ceilings > 4 * #floors and ceilings or floors, walls
end

--- The longest side of a face, if the face is seen edge on.
---@param face kinematics.internal.Face
---@param pixel number
---@return number[]? ends u and v of each, the lesser first
function meshes.lineOf(face, pixel)
  local longest, from, to = 0, 1, 1
  for corner = 1, 5, 2 do
    local other = (corner + 1) % 6 + 1
    local length = max(abs(face[other] - face[corner]), abs(face[other + 1] - face[corner + 1]))
    if length > longest then
      longest, from, to = length, corner, other
    end
  end
  local area = (face[3] - face[1]) * (face[6] - face[2]) - (face[4] - face[2]) * (face[5] - face[1])
  if longest == 0 or area > longest * min(pixel, longest / 4) then return nil end
  if face[from] > face[to] or (face[from] == face[to] and face[from + 1] > face[to + 1]) then
    from, to = to, from
  end
  return { face[from], face[from + 1], face[to], face[to + 1] }
end

return meshes
