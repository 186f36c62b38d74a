--- A busy scene, played in 2D and then in 3D. scene.c is its twin, function for function: change both or neither.
--- It is laid out in cells, by the low corner and with y up. No length in it is a whole number of units.
local K = require("kinematics")

local TICKS, BODIES, DEPTH = 1500, 48, 4
local CELL, ORIGIN = { [2] = 16.3, [3] = 1.1 }, 1000.1

local Log = K.defineComponent("log", { { "digest", "integer" } })
local Solid, Block, Mover, Coin = K.defineTag("solid"), K.defineTag("block"), K.defineTag("mover"), K.defineTag("coin")
local Walker, Crate, Puck = K.defineTag("walker"), K.defineTag("crate"), K.defineTag("puck")

-- kind, x, y, w, h, and a slope's cuts at the top left and top right, or a mover's velocity
local PIECES = {
  { "block", -1, -1, 42, 1 },
  { "block", -1, 12, 42, 1 },
  { "block", -1, 0, 1, 12 },
  { "block", 40, 0, 1, 12 },
  { "slope", 2, 0, 3, 1.3, 1.3, 0 },
  { "block", 5, 0, 1.7, 1.3 },
  { "slope", 6.7, 0, 0.9, 1.3, 0, 1.3 }, -- too steep
  { "block", 10, 0, 4, 0.3 },
  { "block", 11, 0.3, 2, 0.3 },
  { "block", 11.4, 3.1, 1.2, 0.7 },
  { "oneWay", 15, 1.6, 4, 0.2 },
  { "oneWay", 16, 3.3, 4, 0.2 },
  { "gate", 21, 0, 0.4, 5 },
  { "mover", 23, 0.2, 3, 0.4, 0, 2.1 },
  { "mover", 28, 0, 3, 3, 0, 1.7 }, -- comes down to the floor
  { "mover", 32, 1.4, 2.5, 0.3, 1.9, 0 },
  { "mover", 37.3, 0, 0.9, 1.1, 1.1, 0 }, -- runs up to the wall
}

--- From 0 to 999. It has no state, so the order of the calls does not matter.
local function noise(a, b)
  local mixed = (a * 7919 + b * 104729 + 12345) % 65521
  return (mixed * mixed + a) % 65521 % 1000
end

local function between(low, high, a, b) return low + (high - low) * noise(a, b) / 1000 end

local Scene = { origin = ORIGIN, tags = { solid = Solid, mover = Mover } }
Scene.__index = Scene

function Scene:put(def, id, values) self.world:getStore(def):set(id, values) end

function Scene:tag(def, id) self.world:getTag(def):add(id) end

function Scene:note(number)
  local log = self.world:getStore(Log):get(self.log)
  log.digest = (log.digest * 31 + number) % 1000000007
end

function Scene:spawnBox(x, y, z, w, h, d)
  local id, cell = self.world:createEntity(), self.cell
  if self.dimensions == 2 then
    self:put(K.PositionDef, id, { x = ORIGIN + x * cell, y = ORIGIN - (y + h) * cell })
    self:put(K.ShapeAabbDef, id, { w = w * cell, h = h * cell })
  else
    local centre = { x = ORIGIN + (x + w / 2) * cell, y = ORIGIN + (y + h / 2) * cell, z = (z + d / 2) * cell }
    self:put(K.Position3DDef, id, centre)
    self:put(K.ShapeAabb3Def, id, { w = w * cell, h = h * cell, d = d * cell })
  end
  return id
end

function Scene:setVelocity(id, vx, vy, vz)
  local cell = self.cell
  if self.dimensions == 2 then return self:put(K.VelocityDef, id, { vx = vx * cell, vy = -vy * cell }) end
  self:put(K.Velocity3DDef, id, { vx = vx * cell, vy = vy * cell, vz = vz * cell })
end

function Scene:build()
  for number, piece in ipairs(PIECES) do
    local kind, id = piece[1], self:spawnBox(piece[2], piece[3], 0, piece[4], piece[5], DEPTH)
    self.pieces[number], self.kinds[id] = id, kind
    self:tag(Solid, id)
    if kind == "block" or kind == "gate" then self:tag(Block, id) end
    if kind == "gate" then self:put(K.FilterDef, id, { category = 2 }) end
    if kind == "oneWay" then self:tag(K.OneWayTag, id) end
    if kind == "mover" then self:tag(Mover, id) end
    if kind == "slope" and self.dimensions == 2 then
      self:put(K.SlopeDef, id, { topLeft = piece[6] * self.cell, topRight = piece[7] * self.cell })
    elseif kind == "slope" then
      self:put(K.Slope3Def, id, { topMin = piece[6] * self.cell, topMax = piece[7] * self.cell })
    end
  end
  for side = 0, self.dimensions == 3 and 1 or -1 do
    local id = self:spawnBox(-1, -1, side * (DEPTH + 1) - 1, 42, 14, 1)
    self:tag(Solid, id)
    self:tag(Block, id)
  end
end

--- Some bodies begin inside a solid.
function Scene:spawnBody(tick)
  local x, y, z = between(0, 39, tick, 1), between(0, 5, tick, 2), between(0, 3, tick, 3)
  local id = self:spawnBox(x, y, z, between(0.4, 0.9, tick, 4), between(0.5, 1.2, tick, 5), 0.7)
  local kind = noise(tick, 6) % 8
  self:tag(kind == 0 and Crate or kind == 1 and self.dimensions == 2 and Puck or Walker, id)
  self:setVelocity(id, 0, 0, 0)
  self:put(self.dimensions == 2 and K.GroundedDef or K.Grounded3Def, id, {})
  if noise(tick, 12) < 700 then self:put(K.ContactsDef, id, {}) end
  self:put(K.BodyDef, id, { gravityScale = between(0.7, 1.3, tick, 7), bounce = noise(tick, 8) < 250 and 0.6 or 0 })
  if noise(tick, 9) < 400 then self:put(K.FilterDef, id, { mask = 1 }) end
  return id
end

function Scene:steer(tick)
  if tick % 7 == 0 then
    local slot = math.floor(tick / 7) % BODIES
    if self.bodies[slot] then self.world:destroyEntity(self.bodies[slot]) end
    self.bodies[slot] = self:spawnBody(tick)
  end
  if tick % 13 == 0 then
    self:tag(Coin, self:spawnBox(between(0, 39, tick, 10), between(0, 4, tick, 11), 1.1, 0.3, 0.3, 1.7))
  end
  for slot = 0, BODIES - 1 do
    local id, salt = self.bodies[slot], 20 + slot * 4
    if id and (tick + slot * 5) % 45 == 0 then
      local jump = noise(tick, salt) < 350 and 15.7 or 0
      self:setVelocity(id, between(-9, 9, tick, salt + 1), jump, between(-3, 3, tick, salt + 2))
      self.world:getStore(K.BodyDef):get(id).dropThrough = noise(tick, salt + 3) < 200
    end
  end
  for number, piece in ipairs(PIECES) do
    if piece[1] == "mover" and tick % 90 == 0 then
      local way = tick % 180 == 0 and 1 or -1
      self:setVelocity(self.pieces[number], way * piece[6], way * piece[7], 0)
    end
  end
end

--- Each event goes into the log, so their order counts too. A coin is taken once it has been touched for two ticks.
function Scene:handler(kind)
  return function(_, body, coin)
    self:note(kind + body % 1000 * 3 + coin % 1000 * 3000)
    self.events[kind] = (self.events[kind] or 0) + 1
    if kind == 2 then self.world:destroyEntity(coin) end
  end
end

function Scene:makeSystems()
  local flat, cell = self.dimensions == 2, self.cell
  local make = flat and K.makeKinematicsSystem or K.makeKinematics3DSystem
  local gravity, terminalVelocity = 41.3 * cell, 19.1 * cell
  local systems = {
    make {
      continuous = true,
      gravity = gravity,
      terminalVelocity = terminalVelocity,
      stepHeight = 0.35 * cell,
      cornerCorrection = 0.2 * cell,
      maxSlope = 37.5,
      staticTag = Solid,
      dynamicTag = Walker,
      moverTag = Mover,
    },
    make {
      gravity = gravity,
      terminalVelocity = terminalVelocity,
      stepHeight = not flat and 0.35 * cell or nil,
      staticTag = Block,
      dynamicTag = Crate,
    },
  }
  if flat then systems[3] = make { continuous = true, topDown = true, staticTag = Solid, dynamicTag = Puck } end
  systems[#systems + 1] = (flat and K.makeTriggerSystem or K.makeTrigger3DSystem) {
    name = "coins",
    a = Walker,
    b = Coin,
    margin = 0.05 * cell,
    swept = true,
    onExit = self:handler(0),
    onEnter = self:handler(1),
    onStay = self:handler(2),
  }
  return systems
end

local function newWorld()
  local world = K.newWorld()
  for name, def in pairs(K) do
    if name:find("Def$") then world:registerComponent(def) end
  end
  for _, def in ipairs { K.OneWayTag, Solid, Block, Mover, Coin, Walker, Crate, Puck } do
    world:registerTag(def)
  end
  world:registerComponent(Log)
  return world
end

local function lowBits(hash) return tonumber(hash:sub(-7), 16) end

--- The log takes in the hash as it goes, so that a body that has since been destroyed still counts.
local function play(dimensions, digest, watch)
  local world = newWorld()
  local scene = setmetatable({ world = world, dimensions = dimensions, cell = CELL[dimensions] }, Scene)
  scene.pieces, scene.kinds, scene.bodies, scene.events = {}, {}, {}, {}
  scene.log = world:spawn { [Log] = { digest = digest } }
  scene.walkers = world:getTag(Walker)
  scene:build()
  local systems, ctx = scene:makeSystems(), { world = world, dt = 1 / 60 }
  for tick = 0, TICKS - 1 do
    scene:steer(tick)
    for _, system in ipairs(systems) do
      system.run(ctx)
    end
    if tick % 10 == 0 then scene:note(lowBits(world:hash())) end
    if watch then watch(scene) end
  end
  return world:hash()
end

--- Returns the hash. `watch(scene)` is called after each tick.
return function(watch) return play(3, lowBits(play(2, 0, watch)), watch) end
