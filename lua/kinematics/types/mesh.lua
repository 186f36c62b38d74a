---@meta _
--- Triangle meshes, described for editors.

---@class kinematics.MeshOptions
---@field vertices number[] x, y and z of each vertex in turn
---@field triangles integer[] three numbers of vertices, from 1, for each triangle

--- Triangles that block from both sides.
---@class kinematics.Mesh
local Mesh = {}

--- The lowest and the highest corner of the box round its vertices.
---@return number left
---@return number bottom
---@return number back
---@return number right
---@return number top
---@return number front
---@nodiscard
function Mesh:bounds() end

--- New copies of the two lists that it was made from.
---@return number[] vertices
---@return integer[] triangles
---@nodiscard
function Mesh:read() end
