-- Random calls go to a world and to a model made of plain lists, and the two must always agree.
local collect = require("spec.support.collect")
local expect = require("spec.support.expect")
local game = require("spec.support.game")
local seeds = require("spec.support.seeds")

local Health, Item, Enemy, Asleep = game.Health, game.Item, game.Enemy, game.Asleep

--- The model of a store: `rows` in order of insertion, each `{ id, value, gone }`.
local function newTable(store, field) return { store = store, field = field, rows = {}, byId = {} } end

local function put(model, id, value)
  if not model.byId[id] then
    model.byId[id] = { id = id }
    table.insert(model.rows, model.byId[id])
  end
  model.byId[id].value = value
end

local function drop(model, id)
  if not model.byId[id] then return end
  model.byId[id].gone = true
  model.byId[id] = nil
end

local function idsOf(model, accepts)
  local ids = {}
  for _, row in ipairs(model.rows) do
    if not row.gone and (not accepts or accepts(row.id)) then ids[#ids + 1] = row.id end
  end
  return ids
end

local function newTrial(random)
  local world, health, items, enemies, sleepers = game.newWorld()
  local trial = { random = random, world = world, ids = {}, alive = {} }
  trial.tables = { newTable(health, "current"), newTable(items, "data"), newTable(enemies), newTable(sleepers) }
  return trial
end

local changes = {}

function changes.spawn(trial, _, _, value)
  local id = trial.world:spawn { [Health] = { current = value }, [Item] = { data = value }, [Enemy] = true }
  expect.that(trial.alive[id] == nil, "id %s was used before", id)
  trial.ids[#trial.ids + 1], trial.alive[id] = id, true
  for index = 1, 3 do
    put(trial.tables[index], id, value)
  end
end

function changes.destroy(trial, _, id)
  assert.equal(trial.alive[id], trial.world:destroyEntity(id))
  trial.alive[id] = false
  for _, model in ipairs(trial.tables) do
    drop(model, id)
  end
end

function changes.add(trial, model, id, value)
  local store = model.store
  local ok = pcall(model.field and store.set or store.add, store, id, model.field and { [model.field] = value })
  assert.equal(trial.alive[id], ok)
  if ok then put(model, id, value) end
end

function changes.delete(_, model, id)
  model.store:delete(id)
  drop(model, id)
end

function changes.assign(_, model, id, value)
  if not (model.field and model.byId[id]) then return end
  model.store:get(id)[model.field] = value
  put(model, id, value)
end

local function change(trial)
  local random, ids = trial.random, trial.ids
  local kind = #ids == 0 and "spawn" or random:pick { "spawn", "destroy", "destroy", "add", "add", "delete", "assign" }
  local id = ids[random:integer(math.max(1, #ids - 30), #ids)]
  changes[kind](trial, random:pick(trial.tables), id, random:integer(1, 1000))
end

--- Loops over a store, changing the world on the way.
local function changeInLoop(trial)
  local model = trial.random:pick(trial.tables)
  local place, last = 0, #model.rows
  local function due()
    repeat
      place = place + 1
    until place > last or not model.rows[place].gone
    return place <= last and model.rows[place].id or nil
  end
  for id in model.store:each() do
    assert.equal(due(), id)
    change(trial)
  end
  assert.is_nil(due())
end

local function compare(trial)
  for _, model in ipairs(trial.tables) do
    assert.same(idsOf(model), collect(model.store:each()))
    assert.equal(#idsOf(model), model.store:count())
    for _, id in ipairs(trial.ids) do
      local row = model.byId[id]
      expect.that(trial.world:isAlive(id) == trial.alive[id], "isAlive(%s) is wrong", id)
      expect.that(model.store:has(id) == (row ~= nil), "has(%s) is wrong", id)
      if row and model.field then expect.near(row.value, model.store:get(id)[model.field], 0) end
    end
  end
  local tables = trial.tables
  local function matches(id) return tables[3].byId[id] and not tables[4].byId[id] end
  assert.same(idsOf(tables[2], matches), collect(trial.world:query(Item, Enemy):without(Asleep):each()))
end

describe("a world under random calls", function()
  it("agrees with a plain model", function()
    seeds.each(12, function(random)
      local trial = newTrial(random)
      for _ = 1, 12 do
        for _ = 1, 60 do
          change(trial)
        end
        changeInLoop(trial)
        compare(trial)
      end
    end)
  end)
end)
