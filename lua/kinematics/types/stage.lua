---@meta _
--- Stages, described for editors. docs/stage.md is the reference.

--- What a stage's systems are run with.
---@class kinematics.StageContext
---@field world kinematics.World
---@field dt number
---@field stage kinematics.Stage|kinematics.Stage3D

---@class kinematics.StageHit: kinematics.HitCell
---@field body kinematics.Thing what moved
---@field solid kinematics.Thing what it met
---@field nx number the solid's normal
---@field ny number
---@field nz number
---@field speed? number into the solid, before the hit; nil after `thing:move`
---@field crossed? boolean the filter of a move let it pass through
---@field cx? integer the cell, on a grid
---@field cy? integer
---@field cz? integer

---@class kinematics.StageOptions
---@field dt? number seconds in a tick, 1/60 by default
---@field maxTicks? integer the most that one `update` runs, 8 by default
---@field gravity? number 0 by default
---@field terminalVelocity? number no limit by default
---@field stepHeight? number
---@field maxSlope? number
---@field cornerCorrection? number
---@field topDown? boolean 2D only
---@field onHit? fun(ctx: kinematics.StageContext, hit: kinematics.StageHit) the hit is valid during the call

---@class kinematics.StageQueryOptions
---@field filter? fun(thing: kinematics.Thing): any
---@field out? kinematics.Thing[] a list to reuse
---@field margin? number grows the box on every side
---@field tag? kinematics.Definition whose members are searched; all things by default

---@class kinematics.StageCastOptions
---@field ignore? kinematics.Thing|kinematics.Thing[]
---@field mask? integer only things whose `category` has one of these bits count
---@field tag? kinematics.Definition whose members count; the solids by default

---@class kinematics.StageCrossing: kinematics.HitCell
---@field thing kinematics.Thing
---@field id kinematics.Id
---@field t number the fraction of the motion at which the box enters it
---@field tExit number
---@field cx? integer the cell, on a grid
---@field cy? integer
---@field cz? integer
---@field nx number
---@field ny number
---@field nz number

--- What stages of both kinds have.
---@class kinematics.AnyStage
---@field world kinematics.World
---@field scheduler kinematics.Scheduler
---@field kinematics kinematics.KinematicsSystem
---@field ctx kinematics.StageContext
---@field dimensions 2|3
---@field dt number
---@field tags table<"solid"|"mover"|"body"|"zone"|"thing", kinematics.Definition>
local AnyStage = {}

--- Lets some time pass, in whole ticks. What is left over counts towards the next call.
---@param seconds number
---@return integer ticks how many ran
function AnyStage:update(seconds) end

--- Runs exactly one tick.
function AnyStage:step() end

--- The handle of any living entity of the stage's world.
---@param id kinematics.Id
---@return kinematics.Thing?
function AnyStage:get(id) end

--- Iterates over the things, in the order they were added. The loop may add and remove freely.
---@return fun(): kinematics.Thing?
function AnyStage:each() end

--- How many things there are.
---@return integer
function AnyStage:count() end

--- A 2D stage. A box is its top-left corner and its size, and y points down.
---@class kinematics.Stage: kinematics.AnyStage
local Stage = {}

--- Adds a box that stays where it is, and that bodies cannot enter.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.ThingOptions
---@return kinematics.Thing
function Stage:addSolid(x, y, w, h, options) end

--- Adds a box that falls, moves by its velocity and is stopped by solids.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.BodyOptions
---@return kinematics.Thing
function Stage:addBody(x, y, w, h, options) end

--- Adds a solid that moves by its velocity or along a path, and carries and pushes bodies.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.MoverOptions
---@return kinematics.Thing
function Stage:addMover(x, y, w, h, options) end

--- Adds a box that stops nothing, and tells when a body enters, stays and leaves.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.ThingOptions
---@return kinematics.Thing
function Stage:addZone(x, y, w, h, options) end

--- Adds a grid of tiles. It is solid unless the options say otherwise, and with a velocity it is a mover.
---@param options kinematics.StageGridOptions
---@return kinematics.GridThing
function Stage:addGrid(options) end

--- Lists the things that overlap a box, in the order they were added.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.StageQueryOptions
---@return kinematics.Thing[]
function Stage:query(x, y, w, h, options) end

--- The first solid that a box meets as it moves, or nil. A box of no size is a ray.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? kinematics.StageCastOptions
---@return kinematics.Thing? thing
---@return number t the fraction of the motion
---@return number nx
---@return number ny
function Stage:cast(x, y, w, h, dx, dy, options) end

--- Every solid on the way, nearest first.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? kinematics.StageCastOptions
---@return kinematics.StageCrossing[]
function Stage:castAll(x, y, w, h, dx, dy, options) end

--- Whether a box is inside no solid.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? kinematics.StageCastOptions
---@return boolean
function Stage:fits(x, y, w, h, options) end

--- A 3D stage. A box is its centre and its full size, and y points up.
---@class kinematics.Stage3D: kinematics.AnyStage
local Stage3D = {}

--- Adds a box that stays where it is, and that bodies cannot enter.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.ThingOptions
---@return kinematics.Thing
function Stage3D:addSolid(x, y, z, w, h, d, options) end

--- Adds a box that falls, moves by its velocity and is stopped by solids.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.BodyOptions
---@return kinematics.Thing
function Stage3D:addBody(x, y, z, w, h, d, options) end

--- Adds a solid that moves by its velocity or along a path, and carries and pushes bodies.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.MoverOptions
---@return kinematics.Thing
function Stage3D:addMover(x, y, z, w, h, d, options) end

--- Adds a box that stops nothing, and tells when a body enters, stays and leaves.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.ThingOptions
---@return kinematics.Thing
function Stage3D:addZone(x, y, z, w, h, d, options) end

--- Adds a grid of voxels. It is solid unless the options say otherwise, and with a velocity it is a mover.
---@param options kinematics.StageGridOptions
---@return kinematics.GridThing
function Stage3D:addGrid(options) end

--- Lists the things that overlap a box, in the order they were added.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.StageQueryOptions
---@return kinematics.Thing[]
function Stage3D:query(x, y, z, w, h, d, options) end

--- The first solid that a box meets as it moves, or nil. A box of no size is a ray.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param dx number
---@param dy number
---@param dz number
---@param options? kinematics.StageCastOptions
---@return kinematics.Thing? thing
---@return number t the fraction of the motion
---@return number nx
---@return number ny
---@return number nz
function Stage3D:cast(x, y, z, w, h, d, dx, dy, dz, options) end

--- Every solid on the way, nearest first.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param dx number
---@param dy number
---@param dz number
---@param options? kinematics.StageCastOptions
---@return kinematics.StageCrossing[]
function Stage3D:castAll(x, y, z, w, h, d, dx, dy, dz, options) end

--- Whether a box is inside no solid.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param options? kinematics.StageCastOptions
---@return boolean
function Stage3D:fits(x, y, z, w, h, d, options) end
