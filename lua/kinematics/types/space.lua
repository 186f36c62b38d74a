---@meta _
--- Boxes and spatial indexes, described for editors.

---@class kinematics.Vector
---@field x number
---@field y number

---@class kinematics.Vector3
---@field x number
---@field y number
---@field z number

--- A 2D box by its top-left corner and its size.
---@class kinematics.Box
---@field x number
---@field y number
---@field w number
---@field h number

--- A 3D box by its centre and half its size.
---@class kinematics.Box3
---@field center kinematics.Vector3
---@field half kinematics.Vector3

---@class kinematics.SweptHit
---@field hit boolean false also for an overlap from the start, and for a touch while moving apart or alongside
---@field tEntry number the fraction of the motion at the first touch; 1 without a hit
---@field normal kinematics.Vector of the face that was hit; zero without a hit

---@class kinematics.SweptHit3
---@field hit boolean false also for an overlap from the start, and for a touch while moving apart or alongside
---@field tEntry number the fraction of the motion at the first touch; 1 without a hit
---@field normal kinematics.Vector3 of the face that was hit; zero without a hit

--- The cell that is hit, if the solid is a grid.
---@class kinematics.HitCell
---@field cx? integer
---@field cy? integer
---@field cz? integer

--- A body's meeting with a solid.
---@class kinematics.Hit: kinematics.HitCell
---@field body kinematics.Id
---@field solid kinematics.Id
---@field nx number the solid's normal
---@field ny number
---@field nz number 0 in 2D
---@field speed? number how fast the two were closing, in units a second; nil from `system:move`
---@field crossed? true the filter of the move let the body pass through

---@class kinematics.MoveOptions
---@field filter? fun(id: kinematics.Id, other: kinematics.Id): boolean|"cross"|nil true blocks, and false ignores
---@field out? kinematics.Hit[] a list to reuse, with its tables

--- A solid on the way of a cast.
---@class kinematics.CastHit: kinematics.HitCell
---@field id kinematics.Id
---@field t number the fraction of the motion at which the box meets it; 0 when the box starts inside
---@field tExit number the fraction at which the box is out of it again, or 1
---@field nx number the normal, or zeros when the box starts inside
---@field ny number
---@field nz number 0 in 2D

---@class kinematics.CastOptions
---@field ignore? kinematics.Id|kinematics.Id[] entities to pass over, such as the one that asks
---@field mask? integer only solids whose `category` has one of these bits count

--- Finds the members of a tag by place, in 2D.
---@class kinematics.Index
local Index = {}

--- Lists the members whose boxes overlap this one, in the tag's order.
---@param x number
---@param y number
---@param w number
---@param h number
---@param out? kinematics.Id[] a list to reuse
---@param margin? number grows the box on every side
---@return kinematics.Id[]
function Index:query(x, y, w, h, out, margin) end

--- The first solid that a box meets as it moves by `dx, dy`, or nil. A box of no size is a ray.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? kinematics.CastOptions
---@return kinematics.Id? id
---@return number t the fraction of the motion, when there is a hit
---@return number nx
---@return number ny
function Index:cast(x, y, w, h, dx, dy, options) end

--- Every solid on the way of such a move, nearest first.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? kinematics.CastOptions
---@return kinematics.CastHit[]
function Index:castAll(x, y, w, h, dx, dy, options) end

--- Whether a body with this box would be inside no solid.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.CastOptions
---@return boolean
function Index:fits(x, y, w, h, options) end

--- Finds the members of a tag by place, in 3D.
---@class kinematics.Index3
local Index3 = {}

--- Lists the members whose boxes overlap this one, in the tag's order.
---@param box kinematics.Box3
---@param out? kinematics.Id[] a list to reuse
---@param margin? number grows the box on every side
---@return kinematics.Id[]
function Index3:query(box, out, margin) end

--- The first solid that a box meets as it moves by `motion`, or nil. A box of no size is a ray.
---@param box kinematics.Box3
---@param motion kinematics.Vector3
---@param options? kinematics.CastOptions
---@return kinematics.Id? id
---@return number t the fraction of the motion, when there is a hit
---@return number nx
---@return number ny
---@return number nz
function Index3:cast(box, motion, options) end

--- Every solid on the way of such a move, nearest first.
---@param box kinematics.Box3
---@param motion kinematics.Vector3
---@param options? kinematics.CastOptions
---@return kinematics.CastHit[]
function Index3:castAll(box, motion, options) end

--- Whether a body with this box would be inside no solid.
---@param box kinematics.Box3
---@param options? kinematics.CastOptions
---@return boolean
function Index3:fits(box, options) end
