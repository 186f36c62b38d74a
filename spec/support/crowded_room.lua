--- A random room with belts, a thin wall across it, and up to 30 bodies, most of them solid and many in stacks.
local K = require("kinematics")
local Room = require("spec.support.random_room")
local Stage = require("spec.support.stage")
local geometry = require("spec.support.geometry")

local function isFree(room, box)
  for _, other in ipairs(room.boxes) do
    if geometry.penetrates(geometry.named(box), geometry.named(other), 1e-12) then return false end
  end
  return room:contains(geometry.named(box), 0)
end

--- A place on top of the last body or beside it, if there is room, and else anywhere.
local function nextPlace(room)
  local box, last = room:freePlace(room.boxes), room.boxes[#room.boxes]
  if #room.bodies == 0 or room.random:chance(0.3) then return box end
  local near = { last[1], last[2] - box[4], box[3], box[4], z = last.z, d = box.d }
  if room.random:chance(0.4) then
    near[1], near[2] = last[1] + last[3], near[2] + last[4]
  end
  return isFree(room, near) and near or box
end

local function addBelts(room)
  local stage = room.stage
  for _, solid in ipairs(room.solids) do
    if room.random:chance(0.15) then
      local vx, _, vz = stage.space.vectorIn(room.random:integer(-3, 3) * 30 * room.unit, 0, 0)
      stage:store(K.SurfaceDef):set(solid.actor.id, { vx = vx, vz = vz })
    end
  end
end

local function addPartition(room)
  local unit = room.unit
  local box =
    { 120 * unit, 0, room.random:pick { 0.01, 1 } * unit, 160 * unit, z = 0, d = room.is3D and 64 * unit or 1 }
  room.partition = geometry.named(box)
  room.partition.actor = room.stage:solid(box)
  room.boxes[#room.boxes + 1], room.solids[#room.solids + 1] = box, room.partition
end

--- `variant` is a random room's. With `bothWaysUp = true`, some of the bodies are upside down.
return function(frame, seed, variant)
  local room = Room.new(frame, seed, setmetatable({ empty = true }, { __index = variant }))
  local random = room.random
  addBelts(room)
  addPartition(room)
  for index = 1, random:integer(10, 30) do
    local box, isSolid = nextPlace(room), random:chance(0.85)
    local isFlipped = room.variant.bothWaysUp and random:chance(0.25)
    box.tags, box.contacts = isSolid and { Stage.Static } or {}, true
    box.body =
      { carries = random:chance(0.7), pushable = random:chance(0.7), upsideDown = isFlipped or frame.upsideDown }
    room.boxes[#room.boxes + 1], room.bodies[index] = box, room.stage:body(box)
    room.bodies[index].isSolid = isSolid
  end
  return room
end
