--- An entity on a stage, read and written in the stage's coordinates.
local K = require("kinematics")
local expect = require("spec.support.expect")

local Actor = {}
Actor.__index = Actor

function Actor.new(stage, id) return setmetatable({ stage = stage, id = id }, Actor) end

--- The view of one of its components.
function Actor:get(def) return self.stage.registered[def] and self.stage.world:getStore(def):get(self.id) end

local function addContacts(state, contacts, space)
  state.onWall, state.onCeiling, state.crushed = contacts.onWall, contacts.onCeiling, contacts.crushed
  for _, side in ipairs { "ground", "wall", "ceiling" } do
    local x, y, z = side .. "Nx", side .. "Ny", side .. "Nz"
    state[side] = contacts[side] or false
    state[x], state[y], state[z] = space.vectorOut(contacts[x], contacts[y], contacts[z])
  end
end

--- Its box, with `feet`, `right` and `centre`; and its velocity, `onGround` and contacts where it has them.
--- A contact with nothing is false.
function Actor:state()
  local stage, id, space = self.stage, self.id, self.stage.space
  local state = {}
  state.w, state.h, state.d = space.sizeOut(stage.shapes:read(id))
  local x, y, z = stage.positions:read(id)
  state.x, state.y, state.z = space.positionOut(x, y, z, state.w, state.h, state.d)
  state.feet, state.right, state.centre = state.y + state.h, state.x + state.w, state.x + state.w / 2
  if stage.velocities:has(id) then
    state.vx, state.vy, state.vz = space.vectorOut(stage.velocities:read(id))
  end
  state.onGround = stage.grounded:read(id)
  local contacts = self:get(K.ContactsDef)
  if contacts then addContacts(state, contacts, space) end
  return state
end

--- Its position, velocity and ground flag exactly as the world holds them, as text.
function Actor:bits()
  local stage, parts = self.stage, {}
  for _, store in ipairs { stage.positions, stage.velocities } do
    for _, value in ipairs { store:read(self.id) } do
      parts[#parts + 1] = ("%.17g"):format(value)
    end
  end
  return table.concat(parts, " ") .. " " .. tostring((stage.grounded:read(self.id)))
end

--- Changes any of x, y, z, w, h, d, vx, vy and vz.
function Actor:set(changes)
  local stage, space = self.stage, self.stage.space
  if changes.vx or changes.vy or changes.vz then
    local vx, vy, vz = space.vectorOut(stage.velocities:read(self.id))
    stage.velocities:write(self.id, space.vectorIn(changes.vx or vx, changes.vy or vy, changes.vz or vz))
  end
  if changes.x or changes.y or changes.z or changes.w or changes.h or changes.d then
    local box = setmetatable({}, { __index = self:state() })
    for key, value in pairs(changes) do
      box[key] = value
    end
    stage.shapes:write(self.id, space.sizeIn(box.w, box.h, box.d))
    stage.positions:write(self.id, space.positionIn(box.x, box.y, box.z, box.w, box.h, box.d))
  end
  return self
end

--- Sets `changes` again before every tick, like a key held down. Nil lets go.
function Actor:hold(changes)
  self.stage.held[self] = changes
  return self
end

function Actor:destroy()
  self:hold(nil)
  self.stage.world:destroyEntity(self.id)
end

--- Asserts the listed fields of its state.
function Actor:expect(expected, label)
  local stage = self.stage
  local problem = expect.mismatch(expected, self:state(), stage.tolerance)
  if problem then error(("%safter tick %d: %s"):format(label and label .. ", " or "", stage.ticks, problem), 2) end
end

return Actor
