-- What LuaJIT makes of `read` and `write` depends on the code round them. So each loop here is compiled afresh, in
-- the shapes that a game writes, and must give what the same loop gives on plain Lua tables.
local K = require("kinematics")
local seeds = require("spec.support.seeds")

local ENTITIES, TURNS = 8, 400
local FIELDS = { "a", "b", "c", "d", "e" }

--- A stand-in for a store, which shares no code with the library.
local function newModel(width)
  local model = { rows = {} }
  function model:read(id)
    local row = self.rows[id]
    if not row then return nil end
    return row[1], row[2], row[3], row[4], row[5]
  end
  function model:write(id, ...)
    for field = 1, math.min(select("#", ...), width) do
      self.rows[id][field] = select(field, ...)
    end
  end
  return model
end

--- A real store and its model, with the same `width` numbers for each entity.
local function newPair(width)
  local fields = {}
  for field = 1, width do
    fields[field] = FIELDS[field]
  end
  local world, model = K.newWorld(), newModel(width)
  local store = world:registerComponent(K.defineComponent("numbers", fields))
  for id = 1, ENTITIES do
    local values, row = {}, {}
    for field = 1, width do
      row[field] = id * 100.5 + field
      values[FIELDS[field]] = row[field]
    end
    store:set(world:createEntity(), values)
    model.rows[id] = row
  end
  return store, model
end

--- Runs `body` as the inside of a function that a hot loop calls, and lists what it returns.
local function play(body, store)
  local source = ([[
    local store, entities, turns = ...
    local function turn(i, j, k) %s end
    local results = {}
    for n = 1, turns do results[n] = turn(n %% entities + 1, (n + 3) %% entities + 1, (n * 5) %% entities + 1) end
    for id = 1, entities do results[turns + id] = store:read(id) end
    return results
  ]]):format(body)
  return assert(load(source))(store, ENTITIES, TURNS)
end

local function compare(body, width)
  local store, model = newPair(width)
  assert.same(play(body, model), play(body, store), body)
end

local SHAPES = {
  ["a distance"] = [[
    local x, y = store:read(i); local u, v = store:read(j)
    return math.sqrt((x - u) * (x - u) + (y - v) * (y - v))]],
  ["a difference in one expression"] = "return store:read(i) - store:read(j)",
  ["a comparison"] = "return store:read(i) < store:read(j) and 1 or 2",
  ["three reads"] = "local x, y, z = store:read(i), store:read(j), store:read(k); return x * 4 + y * 2 + z",
  ["a read that outlives a write"] = "local x = store:read(i); store:write(i, x + 1); return store:read(i) - x",
  ["a read across another's write"] = "local x, y = store:read(i); store:write(j, y, 3); return x + y",
  ["a swap"] = [[
    local x, y = store:read(i); local u, v = store:read(j)
    store:write(i, u, v); store:write(j, x, y); return x - v]],
  ["a write of what another read gave"] = "store:write(i, store:read(j) + 1); return (store:read(i))",
  ["a read that only one branch uses"] = [[
    local x = store:read(i); local u = store:read(j)
    if k > 4 then return x end; return u]],
  ["an inner loop"] = [[
    local x, nearest = store:read(i), math.huge
    for id = 1, entities do
      if id ~= i then nearest = math.min(nearest, math.abs(store:read(id) - x)) end
    end
    return nearest]],
  ["an entity that is sometimes missing"] = "return (store:read(i) or 0) - (store:read(j + 4) or 7)",
}

local function randomBody(random, width)
  local lines, names = {}, { "1" }
  local function id() return random:pick { "i", "j", "k" } end
  for step = 1, random:integer(2, 7) do
    if step <= 2 or random:chance(0.7) then
      local targets = {}
      for field = 1, random:integer(1, width) do
        targets[field] = FIELDS[field] .. step
        names[#names + 1] = targets[field]
      end
      lines[step] = ("local %s = store:read(%s)"):format(table.concat(targets, ", "), id())
    else
      lines[step] = ("store:write(%s, %s / 2 + 0.25)"):format(id(), random:pick(names))
    end
  end
  local function name() return random:pick(names) end
  return ("%s; return %s - %s * %s"):format(table.concat(lines, "; "), name(), name(), name())
end

describe("a game's hot loop", function()
  for name, body in pairs(SHAPES) do
    it("gets the right values in " .. name, function()
      for width = 2, #FIELDS do
        compare(body, width)
      end
    end)
  end

  it("gets the right values in any mix of reads and writes", function()
    seeds.each(120, function(random)
      local width = random:integer(1, #FIELDS)
      compare(randomBody(random, width), width)
    end)
  end)

  if rawget(_G, "jit") then
    it("calls the same functions for every store, so that one trace serves all worlds", function()
      local one, other = newPair(2), newPair(2)
      assert.equal(one.read, other.read)
      assert.equal(one.write, other.write)
    end)
  end
end)
