---@meta kinematics.core
--- The C module, described for editors. Nothing in this folder is ever loaded.

---@class kinematics.internal.Core
---@field version string which must be that of the Lua files
---@field builtIn table<string, kinematics.Definition> by name
---@field files kinematics.internal.CoreFiles
local core = {}

--- Defines a component: a named list of typed fields. One definition serves any number of worlds.
---@param name string
---@param fields (string|kinematics.Field)[] in order; a bare name is a number field without a default
---@return kinematics.Definition
---@nodiscard
function core.defineComponent(name, fields) end

--- Defines a tag: a named mark without fields. One definition serves any number of worlds.
---@param name string
---@return kinematics.Definition
---@nodiscard
function core.defineTag(name) end

--- What kind of definition a value is, or nothing when it is none.
---@param value any
---@return "component"|"tag"? kind
---@return string[] fields their names, in order
function core.describe(value) end

--- Makes an empty world, with nothing registered.
---@return kinematics.World
---@nodiscard
function core.newWorld() end

--- Makes a triangle mesh, which never changes and serves any number of worlds.
---@param options kinematics.MeshOptions
---@return kinematics.Mesh
---@nodiscard
function core.newMesh(options) end

--- Whether two 2D boxes overlap. Touching is not overlapping.
---@param a kinematics.Box
---@param b kinematics.Box
---@return boolean
---@nodiscard
function core.aabbVsAabb(a, b) end

--- Whether two 3D boxes overlap. Touching is not overlapping.
---@param a kinematics.Box3
---@param b kinematics.Box3
---@return boolean
---@nodiscard
function core.aabb3VsAabb3(a, b) end

--- When the 2D box `a`, moving by `motion`, first touches `b`.
---@param a kinematics.Box
---@param motion kinematics.Vector
---@param b kinematics.Box
---@return kinematics.SweptHit
---@nodiscard
function core.aabbVsAabbSwept(a, motion, b) end

--- When the 3D box `a`, moving by `motion`, first touches `b`.
---@param a kinematics.Box3
---@param motion kinematics.Vector3
---@param b kinematics.Box3
---@return kinematics.SweptHit3
---@nodiscard
function core.aabb3VsAabb3Swept(a, motion, b) end

--- The `run` of a kinematics system.
---@param where string the factory's name, for errors
---@param dimensions integer
---@param system table
---@param options table
---@return fun(ctx: any)
function core.newKinematicsRun(where, dimensions, system, options) end

--- Makes a system's `move` into the `thing:move` of one stage.
---@param state kinematics.internal.StageState
---@param fallback function it gets the calls whose `self` is no living thing of this stage
---@param move function
---@return function
function core.newThingMove(state, fallback, move) end

--- Likewise makes a method that returns a thing's fields in this store.
---@param state kinematics.internal.StageState
---@param fallback function
---@param store kinematics.Store
---@return function
function core.newThingRead(state, fallback, store) end

--- The `run` of a trigger system.
---@param where string the factory's name, for errors
---@param dimensions integer
---@param system table
---@param options table
---@return fun(ctx: any)
function core.newTriggerRun(where, dimensions, system, options) end

--- The `run` of a stock controller.
---@param where string the factory's name, for errors
---@param dimensions integer
---@param system table
---@param options { register: fun(world: kinematics.World) } called for a world that lacks any of its stores
---@return fun(ctx: any)
function core.newControllerRun(where, dimensions, system, options) end

--- The `run` that steers a scene's movers.
---@param where string the factory's name, for errors
---@param dimensions integer
---@param system table
---@param options { dt: number }
---@return fun(ctx: any)
function core.newRoutesRun(where, dimensions, system, options) end

--- The `run` of a scene's rules.
---@param where string the factory's name, for errors
---@param dimensions integer
---@param system table
---@param options { player: integer, lowest: number } `lowest` is the level's bottom, measured upward
---@return fun(ctx: any)
function core.newRulesRun(where, dimensions, system, options) end

--- Makes errors point past the Lua files whose source begins like this.
---@param folder string
function core.setLibraryFolder(folder) end

--- What LuaJIT needs to reach fields through its FFI.
---@return table metatable that of all component stores
---@return lightuserdata functions a table of plain C functions
function core.directFields() end

--- Starts a search of the scene that has this world. It may play some ticks.
---@param world kinematics.World
---@param request kinematics.internal.SolverRequest
---@return kinematics.internal.Solver
function core.newSolver(world, request) end

--- The table that `cacheEntity` fills. An entry goes when its entity is destroyed, all go on a restore or a load, and
--- any may go at other times.
---@param world kinematics.World
---@return table<kinematics.Id, any>
function core.entityCacheOf(world) end

--- Puts a value in that table, if the entity is alive.
---@param world kinematics.World
---@param id kinematics.Id
---@param value any
function core.cacheEntity(world, id, value) end

--- What a world holds outside Lua's heap.
---@param world kinematics.World
---@return integer bytes
---@return integer allocations so far
function core.memoryOf(world) end

--- Turns the short cut for bodies that only fly or slide on or off. It changes no result, which specs check with this.
---@param world kinematics.World
---@param allowed boolean
function core.allowCoasting(world, allowed) end

--- What is registered in a world, in order of registration.
---@param world kinematics.World
---@return (kinematics.Store|kinematics.Tag)[] stores
---@return string[] names
---@return string[][] fields
function core.storesOf(world) end

--- The cells of a block, merged. Each box takes seven numbers: its first cell, its size in cells, and its kind.
---@param grid kinematics.Grid
---@param ... integer the block, as for `grid:read`
---@return integer[]
function core.gridBoxes(grid, ...) end

--- A number that changes when a cell does.
---@param grid kinematics.Grid
---@return integer
function core.gridDigest(grid) end

return core
