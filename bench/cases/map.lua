--- From the text of a map of 1,000 by 1,000 tiles to a scene that has played its first tick.
local Level = require("kinematics.level")
local Scene = require("kinematics.scene")
local measure = require("bench.measure")
local peers = require("bench.peers.init")
local scenes = require("bench.scenes")

local TILE, PROBES = 16, 1000

local TMX = [[
<map version="1.10" orientation="orthogonal" width="SIDE" height="SIDE" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer name="collision" width="SIDE" height="SIDE"><data encoding="csv">TILES</data></layer>
 <objectgroup name="things"><object id="1" name="start" x="0" y="0" width="16" height="16"/></objectgroup>
</map>]]

--- A floor with holes on every sixth row, and bumps on it. The start is in the top left corner.
local function drawText(side, seed)
  local rand, lines = scenes.random(seed or 29), {}
  for row = 1, side do
    local tiles, density = {}, row % 6 == 0 and 0.95 or row % 6 == 5 and 0.05 or 0
    for column = 1, side do
      tiles[column] = rand() < density and "#" or "."
    end
    lines[row] = table.concat(tiles)
  end
  return "P" .. table.concat(lines, "\n"):sub(2)
end

-- Each format has what the least loader needs: where the tiles are, a pattern for one, and what a solid one is.
local formats = {
  text = { write = function(text) return text end, tiles = ".+", tile = "%S", solid = "#" },
  ["Tiled, XML with CSV"] = {
    write = function(text, side)
      local tiles = text:gsub("%S", { ["#"] = "1,", ["."] = "0,", P = "0," }):sub(1, -2)
      return (TMX:gsub("%u%u+", { SIDE = side, TILES = tiles }))
    end,
    tiles = '"csv">([^<]*)',
    tile = "%d+",
    solid = "1",
  },
}

local function probe(i, side) return (i * 37 % side + 0.25) * TILE, (i * 101 % side + 0.25) * TILE, 1, 1 end

local function ours(file, side)
  local level, scene
  local function step()
    scene = Scene.new(level)
    scene:step()
  end
  return {
    logic = function() level = assert(Level.parse(file)) end,
    step = step,
    outcome = function(i) return #scene.world:getIndex(scene.tags.solid):query(probe(i, side)) end,
  }
end

local function theirs(settings, file, side, format)
  local space
  local function step()
    space = peers.newSpace(settings, 64)
    local at = 0
    for tile in file:match(format.tiles):gmatch(format.tile) do
      if tile == format.solid then
        space.add { x = at % side * TILE, y = math.floor(at / side) * TILE, w = TILE, h = TILE }
      end
      at = at + 1
    end
  end
  return {
    logic = function() end,
    step = step,
    outcome = function(i) return (select(2, space.query(probe(i, side)))) end,
  }
end

local function trial(label, peer, plot)
  local function run(settings)
    local side, format = measure.scaled(settings, 1000, 12), formats[label]
    local file = format.write(drawText(side, settings.seed), side)
    local plan = { count = PROBES, warmUp = 0, ticks = 1, rounds = 3 }
    local figures = measure.duel(settings, plan, ours(file, side), theirs(settings, file, side, format))
    return {
      frame = figures.frame,
      time = figures.frameTime * PROBES,
      sceneTime = figures.stepTime * PROBES,
      same = figures.same,
    }
  end
  return { label = label, peer = peer, run = run, plot = plot }
end

local plot = { frame = "Loading a large map" }

---@type bench.Case
return {
  name = "map",
  title = "Loading a map of 1,000 × 1,000 tiles",
  trials = { trial("text", "grid", plot), trial("text", "bump.lua", plot), trial("Tiled, XML with CSV", "grid") },
  columns = {
    { figure = "frame", heading = "speed", unit = "ratio" },
    { figure = "time", heading = "ms", unit = "ms" },
    { figure = "sceneTime", heading = "of which the scene", unit = "ms" },
  },
}
