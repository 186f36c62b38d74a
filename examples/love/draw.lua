-- Draws the game straight from its world.
local K = require("kinematics")
local Love = require("kinematics.love")
local game = require("game")
local graphics = require("love").graphics

local SCALE = 2

local COLORS = {
  sky = { 0.08, 0.09, 0.15 },
  ground = { 0.22, 0.27, 0.40 },
  ledge = { 0.55, 0.65, 0.82 },
  lift = { 0.62, 0.47, 0.93 },
  hazard = { 0.94, 0.33, 0.36 },
  coin = { 1.00, 0.80, 0.25 },
  goal = { 0.35, 0.85, 0.55 },
  player = { 0.96, 0.96, 0.98 },
  text = { 0.85, 0.88, 0.95 },
  overlay = { 0.30, 0.82, 0.95 },
}

local MESSAGES = { won = "You made it! Enter starts again.", dead = "Ouch. Hold R to rewind." }
local HELP = "Arrows: run and drop     Space: jump     R: rewind     Tab: debug view     Enter: restart"

local function boxOf(world, id)
  local x, y = world:getStore(K.PositionDef):read(id)
  return x, y, world:getStore(K.ShapeAabbDef):read(id)
end

--- The corners of a solid, with its slope cut off. A corner that has met its neighbour is left out.
local function outlineOf(world, id)
  local x, y, w, h = boxOf(world, id)
  local cut = world:getStore(K.SlopeDef):get(id) or { topLeft = 0, topRight = 0, bottomLeft = 0, bottomRight = 0 }
  local points = { x, y + cut.topLeft, x + w, y + cut.topRight }
  local function add(px, py)
    points[#points + 1], points[#points + 2] = px, py
  end
  if cut.topRight + cut.bottomRight < h then add(x + w, y + h - cut.bottomRight) end
  if cut.topLeft + cut.bottomLeft < h then add(x, y + h - cut.bottomLeft) end
  return points
end

local function drawSolids(scene)
  local world = scene.world
  for id in world:getTag(scene.tags.solid):each() do
    if world:getTag(K.OneWayTag):has(id) then
      local x, y, w = boxOf(world, id)
      graphics.setColor(COLORS.ledge)
      graphics.rectangle("fill", x, y, w, 3)
    else
      graphics.setColor(world:getTag(scene.tags.mover):has(id) and COLORS.lift or COLORS.ground)
      graphics.polygon("fill", outlineOf(world, id))
    end
  end
end

local FIGURES = {
  {
    tag = "hazard",
    color = COLORS.hazard,
    draw = function(x, y, w, h)
      for left = x, x + w - 8, 8 do
        graphics.polygon("fill", left, y + h, left + 4, y + 1, left + 8, y + h)
      end
    end,
  },
  {
    tag = "pickup",
    color = COLORS.coin,
    draw = function(x, y, w, h) graphics.circle("fill", x + w / 2, y + h / 2, 4.5) end,
  },
  {
    tag = "goal",
    color = COLORS.goal,
    draw = function(x, y, w, h)
      graphics.rectangle("fill", x + 2, y - 6, 1.5, h + 6)
      graphics.polygon("fill", x + 3, y - 6, x + w, y - 1, x + 3, y + 4)
    end,
  },
  { tag = "player", color = COLORS.player, draw = function(x, y, w, h) graphics.rectangle("fill", x, y, w, h, 2) end },
}

local function drawFigures(scene)
  for _, figure in ipairs(FIGURES) do
    graphics.setColor(figure.color)
    for id in scene.world:getTag(scene.tags[figure.tag]):each() do
      figure.draw(boxOf(scene.world, id))
    end
  end
end

local function drawPath(playtest)
  graphics.setColor(COLORS.overlay)
  for _, point in ipairs(playtest:getPath()) do
    graphics.circle("fill", point.x, point.y, 0.5)
  end
end

return function(playtest, overlay)
  local scene = playtest.scene
  graphics.clear(COLORS.sky)
  graphics.push()
  graphics.scale(SCALE)
  drawSolids(scene)
  drawFigures(scene)
  if overlay then
    drawPath(playtest)
    Love.draw(scene, { opacity = 0.2 })
  end
  graphics.pop()

  local width, height = graphics.getDimensions()
  graphics.setColor(COLORS.coin)
  graphics.print(("Coins %d / %d"):format(game.coins(scene)), 48, 14)
  graphics.setColor(COLORS.text)
  graphics.printf(playtest.rewinding and "<< rewinding" or MESSAGES[scene:getStatus()] or "", 0, 14, width, "center")
  graphics.printf(HELP, 0, height - 26, width, "center")
end
