--- Every form in which a broadphase closure may give its candidates. Each takes a tag store and gives its members.
local collect = require("spec.support.collect")

local function setOf(tag)
  local set = {}
  for id in tag:each() do
    set[id] = true
  end
  return set
end

local function twice(tag)
  local ids = {}
  for id in tag:each() do
    ids[#ids + 1] = id
    ids[#ids + 1] = id
  end
  return ids
end

local function generator(tag)
  return coroutine.wrap(function()
    for id in tag:each() do
      coroutine.yield(id)
    end
  end)
end

return {
  { name = "an array", of = function(tag) return collect(tag:each()) end },
  { name = "an array with repeats", of = twice },
  { name = "a set", of = setOf },
  { name = "a tag store", of = function(tag) return tag end },
  { name = "a tag's iterator", of = function(tag) return tag:each() end },
  { name = "a generator", of = generator },
  { name = "ipairs of an array", of = function(tag) return ipairs(collect(tag:each())) end },
  { name = "pairs of an array", of = function(tag) return pairs(collect(tag:each())) end },
  { name = "pairs of a set", of = function(tag) return pairs(setOf(tag)) end },
}
