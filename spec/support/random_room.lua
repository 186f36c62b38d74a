--- A closed room full of random blocks, slopes, one-way solids and movers, with bodies that dash about in it.
local Random = require("spec.support.random")
local Stage = require("spec.support.stage")
local geometry = require("spec.support.geometry")

local Room = {}
Room.__index = Room

local WIDTH, HEIGHT, DEPTH = 240, 160, 64
local BODIES = 5

--- Movers turn round this often, in ticks.
local LAP = 40

--- A length between `low` and `high` pixels, in the room's unit and on its grid, where faces often coincide.
local function length(self, low, high)
  local pixels = self.random:number(low, high)
  if self.grid then pixels = math.ceil(pixels / self.grid) * self.grid end
  return pixels * self.unit
end

local function randomBox(self, low, high)
  local box = { length(self, -8, WIDTH - 16), length(self, 0, HEIGHT - 8), length(self, low, high) }
  box[4], box.z, box.d = length(self, low, high * 0.7), 0, 1
  if self.is3D then
    box.z, box.d = length(self, -8, DEPTH - 16), length(self, low, high)
  end
  return box
end

local function randomSlope(self, height)
  local random = self.random
  local near, far = random:pick { "Left", "Right" }, "Left"
  if near == far then far = "Right" end
  local cut = height * random:pick { 1, 1, 0.5, random:number() }
  local slope = { [random:pick { "top", "top", "bottom" } .. near] = cut, inDepth = self.is3D and random:chance(0.4) }
  if random:chance(0.3) then slope[(slope["top" .. near] and "bottom" or "top") .. far] = height * random:number() end
  return slope
end

local function planSolids(self, withMovers)
  local random, unit = self.random, self.unit
  local w, h, d, wall = WIDTH * unit, HEIGHT * unit, DEPTH * unit, random:pick { 0.5, 16 } * unit
  local z, depth = self.is3D and -wall or 0, self.is3D and d + 2 * wall or 1
  local boxes = {
    { -wall, h, w + 2 * wall, wall, z = z, d = depth },
    { -wall, -wall, w + 2 * wall, wall, z = z, d = depth },
    { -wall, 0, wall, h, z = z, d = depth },
    { w, 0, wall, h, z = z, d = depth },
  }
  if self.is3D then
    boxes[5], boxes[6] = { 0, 0, w, h, z = -wall, d = wall }, { 0, 0, w, h, z = d, d = wall }
  end
  for index = 1, self.is3D and 30 or 18 do
    local box = randomBox(self, 2, 56)
    if index % 3 == 0 then box[2] = h - box[4] end
    box.slope = random:chance(0.55) and randomSlope(self, box[4]) or nil
    box.oneWay = random:chance(0.2) and not self.variant.twoWay
    if withMovers and index % 5 == 1 then
      local function speed() return random:chance(0.6) and random:integer(-5, 5) * 30 * unit or 0 end
      box.moves, box.vx, box.vy, box.vz = true, speed(), speed(), self.is3D and speed() or 0
    end
    boxes[#boxes + 1] = box
  end
  return boxes
end

--- Whether `box` is within the walls, give or take `slack`.
function Room:contains(box, slack)
  local unit = self.unit
  return math.min(box.x, box.y, box.z) >= -slack
    and box.x + box.w <= WIDTH * unit + slack
    and box.y + box.h <= HEIGHT * unit + slack
    and (not self.is3D or box.z + box.d <= DEPTH * unit + slack)
end

--- A box for a body, as a stage takes it, that is in none of `boxes`.
function Room:freePlace(boxes)
  while true do
    local box = randomBox(self, 3, 16)
    local free = self:contains(geometry.named(box), 0)
    for _, solid in ipairs(boxes) do
      free = free and not geometry.penetrates(geometry.named(box), geometry.named(solid), 0)
    end
    if free then return box end
  end
end

local function systemOptions(self)
  local random, unit = self.random, self.unit
  local options = { gravity = 1200 * unit, terminalVelocity = random:pick { 900 * unit, math.huge } }
  options.moverTag, options.broadphase, options.onHit = Stage.Mover, self.variant.broadphase, self.variant.onHit
  options.maxSlope = random:pick { 45, 45, 20, 70 }
  options.stepHeight = random:chance(0.6) and length(self, 1, 10)
  options.cornerCorrection = random:chance(0.4) and length(self, 1, 5)
  if not self.is3D and random:chance(0.15) then
    options.topDown, options.gravity, options.maxSlope, options.stepHeight = true, 0, false, false
    options.cornerCorrection = false
  end
  return options
end

--- The seed decides everything. `variant` may give a `broadphase`, `shuffled = true` to spawn the same solids in
--- another order, and `thin = true` for bodies that lack a width or a height. It may also give an `onHit`,
--- `twoWay = true` for no one-way solids, and `empty = true` for no bodies.
function Room.new(frame, seed, variant)
  variant = variant or {}
  local random = Random.new(seed)
  local self = setmetatable({ random = random, is3D = frame.dimensions == 3, solids = {}, bodies = {} }, Room)
  self.unit, self.grid = random:pick { 1, 1 / 16, 0.1 }, random:pick { 8, 1, false }
  self.variant = variant
  self.options = systemOptions(self)
  self.stage = Stage.new(frame, self.options)

  local boxes = planSolids(self, random:chance(0.7))
  for index, box in ipairs(variant.shuffled and Random.new(seed):shuffled(boxes) or boxes) do
    local solid = geometry.named(box)
    solid.oneWay, solid.moves = box.oneWay, box.moves
    solid.actor = box.moves and self.stage:mover(box) or self.stage:solid(box)
    self.solids[index] = solid
  end
  self.boxes = boxes
  for index = 1, variant.empty and 0 or BODIES do
    local box = self:freePlace(boxes)
    if variant.thin and random:chance(0.5) then box[3] = 0 end
    if variant.thin and random:chance(0.5) then box[4] = 0 end
    box.contacts, box.body = true, { bounce = random:pick { 0, 0, 0, 0.5, 1 } }
    self.bodies[index] = self.stage:body(box)
  end
  return self
end

local function steer(self, body)
  local random = self.random
  local function speed() return random:integer(-8, 8) * random:pick { 7, 30, 30, 30, 1000 } * self.unit end
  if random:chance(0.2) then body:set { vx = speed(), vz = self.is3D and speed() or nil } end
  if random:chance(0.04) then body:set { vy = speed() * 2 } end
end

--- Gives the bodies random input and runs a tick. Returns their states just before and just after it.
function Room:tick()
  local before, after = {}, {}
  for index, body in ipairs(self.bodies) do
    steer(self, body)
    before[index] = body:state()
  end
  self.stage:tick()
  for index, body in ipairs(self.bodies) do
    after[index] = body:state()
  end
  for _, solid in ipairs(self.solids) do
    if solid.moves then
      local now = solid.actor:state()
      solid.x, solid.y, solid.z = now.x, now.y, now.z
      if self.stage.ticks % LAP == 0 then solid.actor:set { vx = -now.vx, vy = -now.vy, vz = -now.vz } end
    end
  end
  return before, after
end

return Room
