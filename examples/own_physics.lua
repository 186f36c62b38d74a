-- A game with no world, no components and none of this library's physics, checked by the solver all the same.
-- It has its own rules, in whole pixels: a run, a jump, and one dash for each time that it leaves the ground.
local Solver = require("kinematics.solver")

local TILE = 8
local MAP = {
  "####################",
  "#..................#",
  "#..................#",
  "#..................#",
  "#.................G#",
  "####.........#######",
  "####^^^^^^^^^#######",
  "####################",
}

local function tileAt(x, y)
  local column = math.floor(x / TILE) + 1
  return MAP[math.floor(y / TILE) + 1]:sub(column, column)
end

local function newGame(hasDash)
  local hero = { x = 12, y = 39, vy = 0, dashTicks = 0, canDash = true }

  --- Moves a pixel at a time, and returns whether it got all the way.
  local function move(dx, dy, pixels)
    for _ = 1, pixels do
      if tileAt(hero.x + dx, hero.y + dy) == "#" then return false end
      hero.x, hero.y = hero.x + dx, hero.y + dy
    end
    return true
  end

  local function step(action)
    if tileAt(hero.x, hero.y + 1) == "#" then
      hero.vy, hero.canDash = action == "jump" and -7 or 0, hasDash
    end
    if action == "dash" and hero.canDash then
      hero.dashTicks, hero.canDash, hero.vy = 6, false, 0
    end

    if hero.dashTicks > 0 then
      hero.dashTicks = hero.dashTicks - 1
      move(1, 0, 6)
    else
      move(action == "left" and -1 or 1, 0, action == "wait" and 0 or 3)
      hero.vy = move(0, hero.vy < 0 and -1 or 1, math.abs(hero.vy)) and hero.vy + 1 or 0
    end
    local tile = tileAt(hero.x, hero.y)
    return tile == "G" and "won" or tile == "^" and "dead" or "playing"
  end

  local function copy(state)
    return { x = state.x, y = state.y, vy = state.vy, dashTicks = state.dashTicks, canDash = state.canDash }
  end

  return {
    actions = { "wait", "left", "right", "jump", "dash" },
    step = step,
    save = function() return copy(hero) end,
    load = function(state) hero = copy(state) end,
    key = function() return table.concat({ hero.x, hero.y, hero.vy, hero.dashTicks, hero.canDash and 1 or 0 }, " ") end,
  }
end

local result = Solver.solveGame(newGame(true), { shortest = true })
print(result.message)
print(Solver.solveGame(newGame(false)).message)
