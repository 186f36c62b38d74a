--- Finds the entities that a game moves or resizes by writing to them, with no velocity: a door that is put out of the
--- way, a saw on a track. From then on the search tells their places apart, as it does those of bodies.
local boxes = require("kinematics.internal.solver.boxes")
local core = require("kinematics.core")

--- Bullets and collected coins also change the fingerprint, and each change costs a look at every entity.
local MOST_LOOKS = 2000

---@class kinematics.internal.Drifters
---@field ids integer[]
---@field isClockwork table<integer, boolean> by id: whether it moves whatever the player does
---@field private scene kinematics.Scene
---@field private root kinematics.Snapshot
---@field private grains table that keep positions and shapes alone
---@field private origins table<integer, number[]>
---@field private bodies kinematics.Query
---@field private seen table<number, true>
---@field private looks integer
local Drifters = {}
Drifters.__index = Drifters

---@param scene kinematics.Scene at its start
---@param root kinematics.Snapshot
---@return kinematics.internal.Drifters
function Drifters.new(scene, root)
  local world, defs, read = scene.world, scene.defs, boxes.reader(scene)
  local self =
    { scene = scene, root = root, ids = {}, isClockwork = {}, origins = {}, grains = {}, seen = {}, looks = 0 }
  for _, store in ipairs((core.storesOf(world))) do
    self.grains[store] = store == world:getStore(defs.position) or store == world:getStore(defs.shape)
  end
  for _, id in ipairs((world:query(defs.position):ids())) do
    self.origins[id] = { read(id) }
  end
  self.bodies = world:query(defs.velocity, defs.position)
  return setmetatable(self, Drifters)
end

---@param origin number[]
---@param ... number
---@return boolean
local function differs(origin, ...)
  for index, value in ipairs(origin) do
    if value ~= select(index, ...) then return true end
  end
  return false
end

--- Compares every entity with how it started.
---@param isUntouched boolean the player has done nothing so far
---@return boolean found there is a new one
function Drifters:look(isUntouched)
  local scene, count = self.scene, #self.ids
  local read = boxes.reader(scene)
  for _, id in ipairs((scene.world:query(scene.defs.position):without(scene.defs.velocity):ids())) do
    local origin = self.isClockwork[id] == nil and self.origins[id]
    if origin and differs(origin, read(id)) then
      self.ids[#self.ids + 1], self.isClockwork[id] = id, isUntouched
    end
  end
  return #self.ids > count
end

local scratch = {}

--- The same, at next to no cost while nothing is new. It spoils the world, which must be restored afterwards: all that
--- is known to move is taken out, so that only what is not known shows in the fingerprint.
---@return boolean found
function Drifters:glance()
  if self.looks >= MOST_LOOKS then return false end
  local world, defs = self.scene.world, self.scene.defs
  local positions, shapes = world:getStore(defs.position), world:getStore(defs.shape)
  local _, count = self.bodies:ids(scratch)
  for index = 1, count + #self.ids do
    local id = scratch[index] or self.ids[index - count]
    positions:delete(id)
    shapes:delete(id)
  end

  local print = core.fingerprint(world, self.root, self.grains)
  if self.seen[print] then return false end
  self.seen[print], self.looks = true, self.looks + 1
  return self:look(false)
end

return Drifters
