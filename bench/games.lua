--- The standard scenes as games on kinematics: bodies walk, turn at walls, and jump every 90 ticks.
local K = require("kinematics")

local games = {}

local Static, Dynamic = K.defineTag("static"), K.defineTag("dynamic")
games.Static = Static

---@class bench.GameOptions
---@field mode? "index" | "continuous" | "tag" | "closure"
---@field contacts? boolean every body has `K.ContactsDef`
---@field grid? boolean the solids are the cells of one grid
---@field bulk? boolean the game logic reads and writes columns
---@field among? boolean bodies are created at even intervals among the solids, not after them

---@class bench.Game: bench.Side
---@field world kinematics.World
---@field spawnSolid fun(row: number[]): kinematics.Id
---@field spawnBody fun(i: integer, row: number[])
---@field spawnPrefab fun(i: integer, row: number[]) the same for a body of `storeys` without contacts, from a prefab
---@field ids kinematics.Id[] of the bodies

--- The components of a 2D box `{ x, y, w, h }`, for `world:spawn`.
---@param row number[]
---@return table
function games.box(row)
  return { [K.PositionDef] = { x = row[1], y = row[2] }, [K.ShapeAabbDef] = { w = row[3], h = row[4] } }
end

---@return table
local function box3(row)
  return {
    [K.Position3DDef] = { x = row[1], y = row[2], z = row[3] },
    [K.ShapeAabb3Def] = { w = row[4], h = row[5], d = row[6] },
  }
end

--- A game with a world and no entities yet, and the options that both kinematics systems share.
local function newGame(options, box, positionDef, shapeDef)
  local world = K.newWorld()
  local statics = world:registerTag(Static)
  world:registerTag(Dynamic)
  local positions = world:registerComponent(positionDef)
  world:registerComponent(shapeDef)
  if options.contacts then world:registerComponent(K.ContactsDef) end

  local game = { world = world, ids = {} }
  function game.outcome(i) return positions:read(game.ids[i]) end
  function game.spawnSolid(row)
    local id = world:spawn(box(row))
    statics:add(id)
    return id
  end

  local physics = { staticTag = Static, continuous = options.mode == "continuous" or nil }
  if options.mode == "tag" then physics.broadphase = function() return statics end end
  return game, physics
end

--- Spawns the tiles of `storeys`, or the cubes and walls of `yard`, as one grid.
local function spawnAsGrid(world, solids)
  local last = solids[#solids]
  local grid
  if #last == 4 then
    grid = world:spawnGrid { w = last[1] / 16 + 1, h = 96, cellSize = 16 }
  else
    grid = world:spawnGrid { x = -0.5, y = -1, z = -0.5, w = last[1] + 1, h = 5, d = last[3] + 1, cellSize = 1 }
  end
  for _, row in ipairs(solids) do
    if #row == 4 then
      grid:set(row[1] / 16, row[2] / 16, 1)
    else
      grid:fill(row[1], row[2] - row[5] / 2 + 1, row[3], 1, row[5], 1, 1)
    end
  end
  world:getTag(Static):add(grid.id)
end

local function start(game, system, solids, rows, options)
  if options.grid then
    spawnAsGrid(game.world, solids)
    solids = {}
  end
  local spawned = 0
  for i, row in ipairs(rows) do
    local due = options.among and math.floor(#solids * i / (#rows + 1)) or #solids
    for at = spawned + 1, due do
      game.spawnSolid(solids[at])
    end
    spawned = due
    game.spawnBody(i, row)
  end
  for at = spawned + 1, #solids do
    game.spawnSolid(solids[at])
  end

  local ctx = { world = game.world, dt = 1 / 60 }
  function game.step() system.run(ctx) end
  return game
end

local function storeysLogic(world, ids, heading)
  local velocity, grounded = world:getStore(K.VelocityDef), world:getStore(K.GroundedDef)
  return function(tick)
    for i = 1, #ids do
      local id = ids[i]
      local vx, vy = velocity:read(id)
      if vx == 0 then
        vx = -heading[i]
        heading[i] = vx
        velocity:write(id, vx, vy)
      end
      if (tick + i) % 90 == 0 and grounded:read(id) then velocity:write(id, vx, -330) end
    end
  end
end

local function yardLogic(world, ids, hx, hz)
  local velocity, grounded = world:getStore(K.Velocity3DDef), world:getStore(K.Grounded3Def)
  return function(tick)
    for i = 1, #ids do
      local id = ids[i]
      local vx, vy, vz = velocity:read(id)
      local jump = (tick + i) % 90 == 0 and grounded:read(id)
      if jump or vx == 0 or vz == 0 then
        if vx == 0 then
          vx = -hx[i]
          hx[i] = vx
        end
        if vz == 0 then
          vz = -hz[i]
          hz[i] = vz
        end
        velocity:write(id, vx, jump and 8 or vy, vz)
      end
    end
  end
end

--- The same decisions with no call for each body: every field that the logic uses is read and written as a column.
local function bulkLogic(world, velocityDef, groundedDef, headings, jumpSpeed)
  local bodies, speeds, onGround = world:query(velocityDef, groundedDef), {}, {}
  return function(tick)
    for field, heading in pairs(headings) do
      local _, count = bodies:readColumn(velocityDef, field, speeds)
      for i = 1, count do
        if speeds[i] == 0 then
          speeds[i], heading[i] = -heading[i], -heading[i]
        end
      end
      bodies:writeColumn(velocityDef, field, speeds)
    end

    local _, count = bodies:readColumn(velocityDef, "vy", speeds)
    bodies:readColumn(groundedDef, "onGround", onGround)
    for i = 1, count do
      if (tick + i) % 90 == 0 and onGround[i] then speeds[i] = jumpSpeed end
    end
    bodies:writeColumn(velocityDef, "vy", speeds)
  end
end

--- Plays the lists of `scenes.storeys`, or others of their form.
---@param options bench.GameOptions
---@return bench.Game
function games.storeys(solids, rows, options)
  local game, physics = newGame(options, games.box, K.PositionDef, K.ShapeAabbDef)
  local world, heading = game.world, {}
  world:registerComponent(K.VelocityDef)
  world:registerComponent(K.GroundedDef)

  function game.spawnBody(i, row)
    local parts = games.box(row)
    parts[K.VelocityDef], parts[K.GroundedDef] = { vx = row[5] }, {}
    if options.contacts then parts[K.ContactsDef] = {} end
    game.ids[i], heading[i] = world:spawn(parts), row[5]
  end
  local walker = world:newPrefab { [K.ShapeAabbDef] = { w = 12, h = 14 }, [K.VelocityDef] = {}, [K.GroundedDef] = {} }
  local velocities = world:getStore(K.VelocityDef)
  function game.spawnPrefab(i, row)
    game.ids[i], heading[i] = walker:spawn(row[1], row[2]), row[5]
    velocities:write(game.ids[i], row[5])
  end
  game.logic = options.bulk and bulkLogic(world, K.VelocityDef, K.GroundedDef, { vx = heading }, -330)
    or storeysLogic(world, game.ids, heading)

  if options.mode == "closure" then
    local index, found = world:getIndex(Static), {}
    physics.broadphase = function(_, x, y, w, h) return index:query(x, y, w, h, found) end
  end
  physics.gravity, physics.terminalVelocity = 1200, 900
  return start(game, K.makeKinematicsSystem(physics), solids, rows, options)
end

--- Plays the lists of `scenes.yard`.
---@param options bench.GameOptions
---@return bench.Game
function games.yard(solids, rows, options)
  local game, physics = newGame(options, box3, K.Position3DDef, K.ShapeAabb3Def)
  local world, hx, hz = game.world, {}, {}
  world:registerComponent(K.Velocity3DDef)
  world:registerComponent(K.Grounded3Def)

  function game.spawnBody(i, row)
    local parts = box3(row)
    parts[K.Velocity3DDef], parts[K.Grounded3Def], parts[Dynamic] = { vx = row[7], vz = row[8] }, {}, true
    if options.contacts then parts[K.ContactsDef] = {} end
    game.ids[i], hx[i], hz[i] = world:spawn(parts), row[7], row[8]
  end
  game.logic = options.bulk and bulkLogic(world, K.Velocity3DDef, K.Grounded3Def, { vx = hx, vz = hz }, 8)
    or yardLogic(world, game.ids, hx, hz)

  if options.mode == "closure" then
    local index, found = world:getIndex3(Static), {}
    physics.broadphase = function(_, target) return index:query(target, found) end
  end
  physics.gravity, physics.terminalVelocity, physics.dynamicTag = 26, 45, Dynamic
  return start(game, K.makeKinematics3DSystem(physics), solids, rows, options)
end

return games
