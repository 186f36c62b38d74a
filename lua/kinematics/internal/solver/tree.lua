--- The states of one pass, each reached from an earlier one by holding an action. They are numbered from 1, the start.
--- Columns rather than a table for each, since there may be millions.

---@class kinematics.internal.Tree
---@field size integer
---@field parents integer[]
---@field actions kinematics.internal.Action[]
---@field times integer[] ticks since the start
local Tree = {}
Tree.__index = Tree

---@return kinematics.internal.Tree
function Tree.new() return setmetatable({ size = 0, parents = {}, actions = {}, times = {} }, Tree) end

---@param parent integer 0 for the start
---@param action kinematics.internal.Action
---@param time integer
---@return integer node
function Tree:add(parent, action, time)
  local node = self.size + 1
  self.size, self.parents[node], self.actions[node], self.times[node] = node, parent, action, time
  return node
end

--- The inputs that lead to a node, by tick.
---@param node integer
---@return table[]
function Tree:inputsTo(node)
  local inputs, times = {}, self.times
  for tick = 1, times[node] do
    inputs[tick] = false -- filled from the end, which would otherwise not make an array
  end
  while node > 1 do
    local parent = self.parents[node]
    for tick = times[parent] + 1, times[node] do
      inputs[tick] = self.actions[node].input
    end
    node = parent
  end
  return inputs
end

return Tree
