---@meta _
--- Worlds and what they are made of, described for editors.

--- Names an entity: a positive integer below 2^53.
---@alias kinematics.Id integer

---@alias kinematics.FieldType
---| "number" # finite
---| "integer"
---| "boolean"
---| "entity" # an id or nil
---| "string" # a string or nil
---| "any" # any Lua value

--- A field of a component, as `{ name, type, default }`.
---@alias kinematics.Field { [1]: string, [2]: kinematics.FieldType?, [3]: any }

--- A component's fields by name, or a view to copy them from.
---@alias kinematics.Values table<string, any>|kinematics.View

--- A component or a tag, apart from any world.
---@class kinematics.Definition
---@field name string unique within a world

--- A world's state at one moment, for `world:restore`.
---@class kinematics.Snapshot

--- The parts of an entity, checked once.
---@class kinematics.Prefab
local Prefab = {}

--- Makes an entity with these parts at this position, or else at the prefab's own.
---@param x? number
---@param y? number
---@param z? number in 3D
---@return kinematics.Id
function Prefab:spawn(x, y, z) end

--- Entities, their components and tags, and what the built-in systems remember of them.
---@class kinematics.World
local World = {}

--- Lets entities of this world have the component. Registering a name twice raises.
---@param def kinematics.Definition
---@return kinematics.Store
function World:registerComponent(def) end

--- Lets entities of this world have the tag. Registering a name twice raises.
---@param def kinematics.Definition
---@return kinematics.Tag
function World:registerTag(def) end

--- The store of a registered component.
---@param def kinematics.Definition
---@return kinematics.Store
function World:getStore(def) end

--- The store of a registered tag.
---@param def kinematics.Definition
---@return kinematics.Tag
function World:getTag(def) end

--- Whether the component or tag is registered in this world.
---@param def kinematics.Definition
---@return boolean
function World:hasStore(def) end

--- Makes an entity with no components.
---@return kinematics.Id
function World:createEntity() end

--- Makes an entity from `{ [component] = values, [tag] = true }`, whole or not at all.
---@param parts table<kinematics.Definition, kinematics.Values|boolean>
---@return kinematics.Id
function World:spawn(parts) end

--- Checks the parts of a `spawn` once, for making many such entities quickly. The position may be left out.
---@param parts table<kinematics.Definition, kinematics.Values|boolean>
---@return kinematics.Prefab
---@nodiscard
function World:newPrefab(parts) end

--- Makes an entity whose box is divided into empty cells. It is solid once it has a system's `staticTag`.
---@param options kinematics.GridOptions
---@return kinematics.Grid
function World:spawnGrid(options) end

--- The grid of an entity, or nil when it has none.
---@param id kinematics.Id
---@return kinematics.Grid?
function World:getGrid(id) end

--- Makes an entity that has the mesh's shape, shifted by `x, y, z`. Its position is the centre of its box.
---@param mesh kinematics.Mesh
---@param x? number
---@param y? number
---@param z? number
---@return kinematics.Id
function World:spawnMesh(mesh, x, y, z) end

--- The mesh of an entity, or nil when it has none.
---@param id kinematics.Id
---@return kinematics.Mesh?
function World:getMesh(id) end

--- Whether the entity exists.
---@param id kinematics.Id
---@return boolean
function World:isAlive(id) end

--- Removes an entity at once, with its components and tags.
---@param id kinematics.Id
---@return boolean destroyed false when it was already gone
function World:destroyEntity(id) end

--- A reusable query for the entities that have all these components and tags, in the order of the first.
---@param def kinematics.Definition
---@param ... kinematics.Definition
---@return kinematics.Query
function World:query(def, ...) end

--- The spatial index of a tag's 2D boxes. It follows every change by itself.
---@param tagDef kinematics.Definition
---@return kinematics.Index
function World:getIndex(tagDef) end

--- The spatial index of a tag's 3D boxes. It follows every change by itself.
---@param tagDef kinematics.Definition
---@param positionDef? kinematics.Definition `Position3DDef` by default
---@return kinematics.Index3
function World:getIndex3(tagDef, positionDef) end

--- Keeps the present state for `restore`, at a cost that goes by what has changed.
---@return kinematics.Snapshot
function World:snapshot() end

--- Turns the world back, or forward, to one of its own snapshots.
---@param snapshot kinematics.Snapshot
function World:restore(snapshot) end

--- Sixteen hexadecimal digits that are equal for equal states, on every platform.
---@return string
function World:hash() end

--- The whole state as a binary string, for `deserialize`.
---@return string
function World:serialize() end

--- Replaces the state with a saved one, or raises and changes nothing.
---@param text string
---@return true
function World:deserialize(text) end
