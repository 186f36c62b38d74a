-- A whole tick of a 2D platformer under a scheduler: input, then kinematics, then a trigger, then drawing.
local K = require("kinematics")

local Solid, Player, Coin = K.defineTag("solid"), K.defineTag("player"), K.defineTag("coin")
local Look = K.defineComponent("look", { { "glyph", "string" } })
local TILE, COLUMNS, ROWS = 16, 20, 5

local world = K.newWorld()
for _, def in ipairs { K.PositionDef, K.VelocityDef, K.ShapeAabbDef, K.GroundedDef, Look } do
  world:registerComponent(def)
end
for _, tag in ipairs { Solid, Player, Coin } do
  world:registerTag(tag)
end

local function place(glyph, tag, column, row, columns)
  return world:spawn {
    [K.PositionDef] = { x = column * TILE, y = row * TILE },
    [K.ShapeAabbDef] = { w = (columns or 1) * TILE, h = TILE },
    [Look] = { glyph = glyph },
    [tag] = true,
  }
end

place("#", Solid, 0, 4, COLUMNS)
place("#", Solid, 8, 3, 2)
place("o", Coin, 4, 3)
place("o", Coin, 8, 0)
place("o", Coin, 15, 3)
local hero = place("@", Player, 1, 3)
world:getStore(K.VelocityDef):set(hero, {})
world:getStore(K.GroundedDef):set(hero, {})

local function readInput(ctx)
  local velocity = world:getStore(K.VelocityDef):get(hero)
  velocity.vx = ctx.keys.right and 120 or 0
  if ctx.keys.jump and world:getStore(K.GroundedDef):get(hero).onGround then velocity.vy = -360 end
end

local function collect(ctx, _, coin)
  world:destroyEntity(coin)
  ctx.coins = ctx.coins + 1
end

local visible = world:query(Look, K.PositionDef, K.ShapeAabbDef)

local function draw(ctx)
  if ctx.tick % 30 ~= 0 then return end
  local cells = {}
  for _, look, position, shape in visible:each() do
    local column, row = math.floor(position.x / TILE + 0.5), math.floor(position.y / TILE + 0.5)
    for offset = 1, shape.w / TILE do
      cells[row * COLUMNS + column + offset] = look.glyph
    end
  end
  print(("tick %d, coins %d"):format(ctx.tick, ctx.coins))
  for cell = 1, ROWS * COLUMNS do
    io.write(cells[cell] or ".", cell % COLUMNS == 0 and "\n" or "")
  end
end

local scheduler = K.newScheduler { phases = { "input", "physics", "rules", "draw" } }
scheduler:add { name = "input", phase = "input", run = readInput }
scheduler:add(K.makeKinematicsSystem { phase = "physics", gravity = 1200, terminalVelocity = 900, staticTag = Solid })
scheduler:add(K.makeTriggerSystem { phase = "rules", a = Player, b = Coin, onEnter = collect })
scheduler:add { name = "draw", phase = "draw", run = draw }

-- The context is the game's own table: the built-in systems read only `world` and `dt`.
local ctx = { world = world, dt = 1 / 60, coins = 0 }
for tick = 0, 120 do
  ctx.tick, ctx.keys = tick, { right = tick > 0, jump = tick == 42 }
  scheduler:run(ctx)
end
