--- Damages saves at random. Each must be refused with the world unchanged, or load as a world that is sound.
local core = require("kinematics.core")
local invariants = require("spec.robustness.invariants")
local kit = require("spec.robustness.kit")
local reseal = require("spec.fuzz.saves.reseal")
local that = require("spec.support.expect").that

local bytes = reseal.bytes

-- stylua: ignore
local WORDS = {
  bytes(0, 8), bytes(1, 8), bytes(2, 8), bytes(2 ^ 24, 8), bytes(2 ^ 24 - 1, 8), bytes(2 ^ 24 + 5, 8), bytes(2 ^ 53, 8),
  bytes(2 ^ 53 - 1, 8), ("\255"):rep(8), "\1\0\0\0\0\0\0\64", "\255\255\255\255\255\255\31\64",
  "\0\0\0\0\0\0\240\127", "\0\0\0\0\0\0\248\127", "\0\0\0\0\0\0\0\128", -- infinity, NaN and -0
  "\255\255\255\255\255\255\239\127", "\255\255\255\255\255\255\239\255", "\0\0\0\0\0\0\240\191", -- the largest, and -1
}

local function overwrite(text, at, piece) return text:sub(1, at - 1) .. piece .. text:sub(at + #piece) end

--- Where an id, a count or a round number may begin: blind places seldom give anything that still parses.
local function boundary(random, text, at)
  return text:find(random:pick { "[\1-\31]%z%z%z", "%z%z%z%z%z%z.[\63\64\191\192]", "%z%z%z%z%z%z%z%z" }, at) or at
end

local MUTATIONS = {
  function(random, text, at) return overwrite(text, at, bytes(random:integer(0, 255), 1)) end,
  function(random, text, at) return overwrite(text, boundary(random, text, at), bytes(random:integer(0, 12), 1)) end,
  function(random, text, at) return overwrite(text, boundary(random, text, at), random:pick(WORDS)) end,
  function(random, text, at) return overwrite(text, boundary(random, text, at), random:pick(WORDS):sub(1, 4)) end,
  function(random, text, at)
    local from = boundary(random, text, random:integer(1, #text))
    return overwrite(text, boundary(random, text, at), text:sub(from, from + random:pick { 7, 7, 15, 23, 55 }))
  end,
  function(random, text, at) return text:sub(1, at - 1) .. text:sub(at + random:pick { 1, 4, 8, 24, #text }) end,
  function(random, text, at) return text:sub(1, at + random:integer(0, 60)) .. text:sub(at) end,
  function(random, text, at)
    return overwrite(text, text:find("[Tsidft]", at) or at, random:pick { "T", "s", "d", "t" })
  end,
  function(random, text, at, other) return text:sub(1, at) .. other:sub(random:integer(1, #other)) end,
}

--- An empty world, and the level at a few moments: with riders, pairs, a crush, free slots and a used one.
local function makeSamples()
  local world, systems = kit.newWorld(), kit.newSystems()
  local samples = { world:serialize() }
  for _, parts in ipairs(kit.level()) do
    world:spawn(parts)
  end
  for tick = 1, 12 do
    for _, system in ipairs(systems) do
      system.run { world = world, dt = 1 / 30 }
    end
    if tick % 4 == 0 then
      world:destroyEntity(world:spawn { [kit.Item] = { extra = { { { "deep" } }, 2 ^ 60 } } })
      samples[#samples + 1] = world:serialize()
    end
  end

  -- Grids go in a world of their own too, where most of the damage falls on them.
  for _, each in ipairs { world, kit.newWorld() } do
    local function spawn(options)
      local grid = each:spawnGrid(options)
      each:getTag(kit.Solid):add(grid.id)
      return grid
    end
    kit.addGrids(spawn, function(grid, method, ...) grid[method](grid, ...) end)
    samples[#samples + 1] = each:serialize()
  end
  return samples
end

local samples = makeSamples()

local function damage(random)
  local sample = random:pick(samples)
  local contents = reseal.open(sample)
  for _ = 1, random:pick { 1, 1, 1, 2, 4 } do
    local at = random:integer(1, #contents + 1)
    contents = random:pick(MUTATIONS)(random, contents, at, reseal.open(random:pick(samples)))
  end
  local save = reseal.close(sample, contents)
  if random:chance(0.97) then return save end
  return random:pick(MUTATIONS)(random, save, random:integer(1, random:pick { 24, #save }), sample)
end

--- A loaded world must also go on working: hand out new ids, and let go of old ones.
local function use(world, random)
  invariants.check(world, random)
  local made = {}
  for _, parts in ipairs(kit.level()) do
    local id = world:spawn(parts)
    that(not made[id] and world:isAlive(id), "a new entity has an id that is taken, or is not alive")
    made[id] = true
  end
  for id in world:getTag(random:pick(kit.tags)):each() do
    that(world:destroyEntity(id) and not world:isAlive(id), "a member cannot be destroyed")
  end
  invariants.check(world, random)
end

--- Tries so many damaged saves on one world, and raises on the first problem. Returns how many of them loaded.
return function(random, tries)
  local world, loaded = kit.newWorld(), 0
  world:deserialize(random:pick(samples))
  for _ = 1, tries do
    local save, hash, held = damage(random), world:hash(), core.memoryOf(world)
    local ok, problem = pcall(world.deserialize, world, save)
    that(core.memoryOf(world) < held + 100 * #save + 2 ^ 16, "a save of %d bytes took far more memory", #save)
    if ok then
      loaded = loaded + 1
      use(world, random)
    else
      that(problem:find("world:deserialize: .*save"), "an unclear refusal: %s", problem)
      that(world:hash() == hash, "a refused save changed the world: %s", problem)
    end
  end
  return loaded
end
