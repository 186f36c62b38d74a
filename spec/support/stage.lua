--- A world with a kinematics system, described from the side in 2D terms whichever frame it is built in.
---
---   local stage = Stage.new(frame, { stepHeight = 5 })
---   stage:solid { -50, 100, 100, 4 }
---   local hero = stage:body { 0, 84, vx = 60 }
---   stage:tick(30)
---   hero:expect { x = 30, feet = 100, onGround = true }
local Actor = require("spec.support.actor")
local K = require("kinematics")
local collect = require("spec.support.collect")
local newSpace = require("spec.support.space")

local Stage = {}
Stage.__index = Stage

Stage.Static, Stage.Dynamic, Stage.Mover = K.defineTag("static"), K.defineTag("dynamic"), K.defineTag("mover")

--- Broadphases that leave nothing out: one gives the solids as an array, and the other as their tag.
function Stage.listSolids(ctx) return collect(ctx.world:getTag(Stage.Static):each()) end
function Stage.solidTag(ctx) return ctx.world:getTag(Stage.Static) end

--- How far scenery reaches towards and away from the viewer, unless it says otherwise.
local SCENERY_DEPTH = 2048

--- `options` are the system's. Gravity is 1200 and terminal velocity 900 unless they say otherwise.
function Stage.new(frame, options)
  local space = newSpace(frame)
  local self = setmetatable({ frame = frame, space = space, world = K.newWorld(), ticks = 0 }, Stage)
  self.registered, self.held = {}, {}
  self.ctx = { world = self.world, dt = 1 / 60 }
  -- Far out, each tick's addition rounds by about 1e-11, and some specs run for hundreds of ticks.
  self.tolerance = frame.far and 1e-8 or 1e-9

  self.positions, self.velocities = self:store(space.Position), self:store(space.Velocity)
  self.shapes, self.grounded = self:store(space.Shape), self:store(space.Grounded)
  self.statics, self.dynamics, self.movers = self:tag(Stage.Static), self:tag(Stage.Dynamic), self:tag(Stage.Mover)
  self.system = self:newSystem(options)
  return self
end

--- A kinematics system for this stage. An option that is false is left out.
function Stage:newSystem(options)
  local merged = { gravity = 1200, terminalVelocity = 900, staticTag = Stage.Static }
  merged.continuous = self.frame.continuous or nil
  merged.dynamicTag = self.frame.dimensions == 3 and Stage.Dynamic or nil
  for name, value in pairs(options or {}) do
    merged[name] = value or nil
  end
  return self.space.makeSystem(merged)
end

--- Definitions are registered on first use, so a spec's world has only the features that the spec asks for.
function Stage:store(def)
  self.registered[def] = self.registered[def] or self.world:registerComponent(def)
  return self.registered[def]
end

function Stage:tag(def)
  self.registered[def] = self.registered[def] or self.world:registerTag(def)
  return self.registered[def]
end

local function worldBox(self, box, depth)
  local w, h, d = box[3] or 16, box[4] or 16, box.d or depth or box[3] or 16
  local position, size = {}, {}
  position.x, position.y, position.z = self.space.positionIn(box[1], box[2], box.z or -d / 2, w, h, d)
  size.w, size.h, size.d = self.space.sizeIn(w, h, d)
  return position, size
end

local function spawn(self, box, depth, tags)
  local space, id = self.space, self.world:createEntity()
  local position, size = worldBox(self, box, depth)
  self.positions:set(id, position)
  self.shapes:set(id, size)
  if box.slope then self:store(space.Slope):set(id, space.slopeIn(box.slope)) end
  if box.oneWay then self:tag(K.OneWayTag):add(id) end
  if box.surface then
    local vx, _, vz = space.vectorIn(box.surface.vx or 0, 0, box.surface.vz or 0)
    self:store(K.SurfaceDef):set(id, { vx = vx, vz = vz, grip = box.surface.grip })
  end
  if box.filter then self:store(K.FilterDef):set(id, box.filter) end
  for _, list in ipairs { tags, box.tags } do
    for _, def in ipairs(list) do
      self:tag(def):add(id)
    end
  end
  return Actor.new(self, id)
end

local function launch(actor, box)
  actor.stage.velocities:set(actor.id, {})
  return actor:set { vx = box.vx, vy = box.vy, vz = box.vz }
end

--- A box that blocks nothing: `{ x, y, w, h }`, 16 by 16 by default. It may have z, d, slope, oneWay, surface, filter
--- and tags.
function Stage:zone(box) return spawn(self, box, SCENERY_DEPTH, {}) end

function Stage:solid(box) return spawn(self, box, SCENERY_DEPTH, { Stage.Static }) end

--- A solid with a velocity (vx, vy, vz). It moves when the system has `moverTag = Stage.Mover`.
function Stage:mover(box) return launch(spawn(self, box, SCENERY_DEPTH, { Stage.Static, Stage.Mover }), box) end

--- A body, as deep as it is wide. It may also have a velocity, `onGround`, `body` (a `BodyDef`) and `contacts = true`.
function Stage:body(box)
  local actor = launch(spawn(self, box, nil, { Stage.Dynamic }), box)
  self.grounded:set(actor.id, { onGround = box.onGround })
  if box.body then self:store(K.BodyDef):set(actor.id, box.body) end
  if box.contacts then self:store(K.ContactsDef):set(actor.id, {}) end
  return actor
end

--- A solid body with contacts. `tuning` is its `BodyDef`, and is `carries` and `pushable` by default.
function Stage:crate(box, tuning)
  box.tags, box.contacts, box.body = { Stage.Static }, true, tuning or { carries = true, pushable = true }
  return self:body(box)
end

--- A copy of a hit, with its normal in the stage's coordinates.
function Stage:hitOut(hit)
  local copy = { body = hit.body, solid = hit.solid, speed = hit.speed, crossed = hit.crossed }
  copy.id, copy.t, copy.tExit = hit.id, hit.t, hit.tExit
  copy.nx, copy.ny, copy.nz = self.space.vectorOut(hit.nx, hit.ny, hit.nz)
  return copy
end

local function hitsOut(self, hits)
  local copies = {}
  for index, hit in ipairs(hits) do
    copies[index] = self:hitOut(hit)
  end
  return copies
end

--- Calls `system:move` with a motion `{ dx, dy, dz }`.
function Stage:move(actor, motion, options)
  local x, y, z = self.space.vectorIn(motion[1], motion[2], motion[3] or 0)
  if self.frame.dimensions == 2 then return hitsOut(self, self.system:move(self.ctx, actor.id, x, y, options)) end
  return hitsOut(self, self.system:move(self.ctx, actor.id, x, y, z, options))
end

--- Runs `count` ticks, one by default, and calls `afterEach(tick)` after each.
function Stage:tick(count, afterEach)
  for tick = 1, count or 1 do
    for actor, changes in pairs(self.held) do
      actor:set(changes)
    end
    self.system.run(self.ctx)
    self.ticks = self.ticks + 1
    if afterEach then afterEach(tick) end
  end
end

function Stage:index()
  if self.frame.dimensions == 2 then return self.world:getIndex(Stage.Static) end
  return self.world:getIndex3(Stage.Static)
end

local function callIndex(self, method, box, ...)
  local index, position, size = self:index(), worldBox(self, box)
  if self.frame.dimensions == 2 then return index[method](index, position.x, position.y, size.w, size.h, ...) end
  return index[method](index, { center = position, half = { x = size.w / 2, y = size.h / 2, z = size.d / 2 } }, ...)
end

function Stage:query(box, out, margin) return callIndex(self, "query", box, out, margin) end

function Stage:fits(box, options) return callIndex(self, "fits", box, options) end

function Stage:castAll(box, motion, options)
  local x, y, z = self.space.vectorIn(motion[1], motion[2], motion[3] or 0)
  if self.frame.dimensions == 2 then return hitsOut(self, callIndex(self, "castAll", box, x, y, options)) end
  return hitsOut(self, callIndex(self, "castAll", box, { x = x, y = y, z = z }, options))
end

--- What `box` meets first on a move by `{ dx, dy, dz }`: `{ id, t, nx, ny, nz }`, or nil.
function Stage:cast(box, motion, options)
  local x, y, z = self.space.vectorIn(motion[1], motion[2], motion[3] or 0)
  local id, t, nx, ny, nz
  if self.frame.dimensions == 2 then
    id, t, nx, ny = callIndex(self, "cast", box, x, y, options)
  else
    id, t, nx, ny, nz = callIndex(self, "cast", box, { x = x, y = y, z = z }, options)
  end
  if not id then return nil end
  nx, ny, nz = self.space.vectorOut(nx, ny, nz)
  return { id = id, t = t, nx = nx, ny = ny, nz = nz }
end

return Stage
