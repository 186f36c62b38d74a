--- A seeded generator that gives the same numbers on Lua 5.4 and LuaJIT, which `math.random` does not.
--- It is Park and Miller's: every product stays below 2^53, so doubles and integers agree.
local Random = {}
Random.__index = Random

local MODULUS, MULTIPLIER = 2147483647, 48271

--- `seed` is a whole number, 0 or more.
function Random.new(seed)
  local self = setmetatable({ state = seed % (MODULUS - 1) + 1 }, Random)
  -- The generator is linear, so seeds 1, 2, 3 would give related streams without this stirring.
  for _ = 1, 3 do
    self:number()
    local low = self.state % 65536
    self.state = (self.state + low * low) % (MODULUS - 1) + 1
  end
  return self
end

--- From `low` up to but not including `high`; 0 and 1 when left out.
function Random:number(low, high)
  low, high = low or 0, high or 1
  self.state = self.state * MULTIPLIER % MODULUS
  return low + (high - low) * (self.state / MODULUS)
end

--- From `low` to `high`, both included.
function Random:integer(low, high) return low + math.floor(self:number() * (high - low + 1)) end

function Random:chance(probability) return self:number() < probability end

function Random:pick(list) return list[self:integer(1, #list)] end

--- A copy of `list` in another order.
function Random:shuffled(list)
  local copy = {}
  for index, value in ipairs(list) do
    local other = self:integer(1, index)
    copy[index] = copy[other]
    copy[other] = value
  end
  return copy
end

return Random
