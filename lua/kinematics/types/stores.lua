---@meta _
--- The ways to a world's data, described for editors.

--- One entity's component, live: `view.x = 3` writes to the world. It raises once the component is gone.
---@class kinematics.View
---@field [string] any

--- One component of all the entities in a world.
---@class kinematics.Store
local Store = {}

--- Adds the component, or replaces all of it: fields that are left out take their defaults.
---@param id kinematics.Id
---@param values kinematics.Values
function Store:set(id, values) end

--- A live view of the component, or nil when the entity has none.
---@param id kinematics.Id
---@return kinematics.View view not marked optional, like an item of a table: most callers know that it is there
function Store:get(id) end

--- All fields in their declared order, or nil when the entity has no such component. Makes no garbage.
---@param id kinematics.Id
---@return any ...
function Store:read(id) end

--- Writes fields in their declared order, and leaves the rest alone. Raises when the entity has no such component.
---@param id kinematics.Id
---@param ... any
function Store:write(id, ...) end

--- Removes the component.
---@param id kinematics.Id
---@return boolean deleted false when the entity had none
function Store:delete(id) end

--- Whether the entity has the component.
---@param id kinematics.Id
---@return boolean
function Store:has(id) end

--- How many entities have the component.
---@return integer
function Store:count() end

--- Iterates `id, view`. The loop may create and destroy freely.
---@return fun(): kinematics.Id, kinematics.View
function Store:each() end

--- The members of one tag in a world.
---@class kinematics.Tag
local Tag = {}

--- Gives the entity the tag, unless it has it.
---@param id kinematics.Id
function Tag:add(id) end

--- Takes the tag away.
---@param id kinematics.Id
---@return boolean deleted false when the entity did not have it
function Tag:delete(id) end

--- Whether the entity has the tag.
---@param id kinematics.Id
---@return boolean
function Tag:has(id) end

--- How many entities have the tag.
---@return integer
function Tag:count() end

--- Iterates the members' ids. The loop may create and destroy freely.
---@return fun(): kinematics.Id
function Tag:each() end

--- The entities that have some components and tags, and lack others. It is always up to date.
---@class kinematics.Query
local Query = {}

--- A new query that also leaves out the entities with any of these components or tags.
---@param def kinematics.Definition
---@param ... kinematics.Definition
---@return kinematics.Query
---@nodiscard
function Query:without(def, ...) end

--- How many entities match.
---@return integer
function Query:count() end

--- Iterates the id and one view for each component; tags give none. The loop may create and destroy freely.
---@return fun(): kinematics.Id, ...: kinematics.View
function Query:each() end

--- Lists the ids of the matches.
---@param out? kinematics.Id[] a list to reuse
---@return kinematics.Id[] ids
---@return integer count
function Query:ids(out) end

--- Lists one field of every match, in the order of `ids`.
---@param def kinematics.Definition one of the query's components
---@param field string
---@param out? any[] a list to reuse
---@return any[] values
---@return integer count
function Query:readColumn(def, field, out) end

--- Writes one field of every match, in the order of `ids`: all of them or none.
---@param def kinematics.Definition one of the query's components
---@param field string
---@param values any[] one for each match
function Query:writeColumn(def, field, values) end
