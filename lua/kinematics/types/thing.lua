---@meta _
--- The things on a stage, described for editors.

---@alias kinematics.ZoneHandler fun(zone: kinematics.Thing, body: kinematics.Thing)

--- How far each corner (2D) or edge (3D) of a box is cut away.
---@class kinematics.ThingSlope
---@field topLeft? number
---@field topRight? number
---@field bottomLeft? number
---@field bottomRight? number
---@field axis? "x"|"z"
---@field topMin? number
---@field topMax? number
---@field bottomMin? number
---@field bottomMax? number

---@class kinematics.ThingOptions
---@field data? any the game's own value
---@field solid? boolean
---@field oneWay? boolean
---@field slope? kinematics.ThingSlope
---@field surface? { vx: number?, vz: number?, grip: number? }
---@field category? integer
---@field mask? integer
---@field onEnter? kinematics.ZoneHandler
---@field onStay? kinematics.ZoneHandler
---@field onExit? kinematics.ZoneHandler

---@class kinematics.MoverOptions: kinematics.ThingOptions
---@field vx? number
---@field vy? number
---@field vz? number
---@field path? { points: table[], speed: number, loop: boolean?, wait: number? }

---@class kinematics.BodyOptions: kinematics.ThingOptions
---@field vx? number
---@field vy? number
---@field vz? number
---@field controller? boolean|kinematics.PlatformerTuning
---@field gravityScale? number
---@field stepScale? number
---@field bounce? number
---@field dropThrough? boolean
---@field carries? boolean
---@field pushable? boolean
---@field upsideDown? boolean

---@class kinematics.ThingMoveOptions
---@field filter? fun(thing: kinematics.Thing, other: kinematics.Thing): boolean|"cross"|nil
---@field out? kinematics.StageHit[] a list to reuse, with its tables

---@class kinematics.ThingController: kinematics.PlatformerTuning, kinematics.ControllerState

--- The handle of an entity on a stage. Its fields are live: they read and write the world.
---@class kinematics.Thing
---@field id kinematics.Id
---@field data any the game's own value
---@field x number the left edge in 2D, and the centre in 3D
---@field y number the top edge in 2D, and the centre in 3D
---@field z number
---@field w number
---@field h number
---@field d number
---@field vx number units a second
---@field vy number
---@field vz number
---@field solid boolean
---@field oneWay boolean
---@field slope kinematics.ThingSlope?
---@field surface { vx: number, vz: number, grip: number }?
---@field category integer
---@field mask integer
---@field gravityScale number
---@field stepScale number
---@field bounce number
---@field dropThrough boolean
---@field carries boolean
---@field pushable boolean
---@field upsideDown boolean
---@field onGround boolean
---@field onWall boolean
---@field onCeiling boolean
---@field crushed boolean
---@field ground kinematics.Thing?
---@field wall kinematics.Thing?
---@field ceiling kinematics.Thing?
---@field groundNx number
---@field groundNy number
---@field groundNz number
---@field wallNx number
---@field wallNy number
---@field wallNz number
---@field ceilingNx number
---@field ceilingNy number
---@field ceilingNz number
---@field groundKind integer of the grid's cell that is touched, or 0
---@field wallKind integer
---@field ceilingKind integer
---@field input kinematics.ControllerInput of a body with a controller
---@field controller kinematics.ThingController of a body with a controller: its tuning and its state
---@field onEnter kinematics.ZoneHandler?
---@field onStay kinematics.ZoneHandler?
---@field onExit kinematics.ZoneHandler?
local Thing = {}

--- Moves the thing now, as far as solids allow, and lists what it met. Its velocity is left alone.
---@param dx number
---@param dy number
---@param options? kinematics.ThingMoveOptions
---@return kinematics.StageHit[]
---@overload fun(self, dx: number, dy: number, dz: number, options?: kinematics.ThingMoveOptions): kinematics.StageHit[]
function Thing:move(dx, dy, options) end

--- `x, y`, and in 3D `z`.
---@return number ...
function Thing:getPosition() end

--- Puts the thing at a place, whatever is in the way.
---@param x number
---@param y number
---@param z? number
function Thing:setPosition(x, y, z) end

--- `x, y, w, h`, or in 3D `x, y, z, w, h, d`.
---@return number ...
function Thing:getBox() end

--- Where to draw the thing: between its places before and after the last tick, by the time left over.
---@return number x
---@return number y
---@return number z in 3D
function Thing:drawPosition() end

--- Destroys the entity. The handle then raises, unless a restore brings the entity back.
function Thing:remove() end

--- Whether the handle can be used.
---@return boolean
function Thing:isAlive() end

--- A sentence that says why the stage's ticks leave the thing where it is, or nil when nothing keeps it there.
---@return string?
function Thing:whyNotMoving() end
