--- Works out the order of a scheduler's systems, in time that is nearly linear in their number and their constraints.
---
--- It is the system that states a constraint that moves: `runAfter` holds it back, and `runBefore` brings it forward
--- to just before the other. So adding one leaves the rest in their order wherever it can.
local check = require("kinematics.internal.check")

local floor = math.floor

--- A system while it is being sorted.
---@class kinematics.internal.OrderNode
---@field entry kinematics.internal.Entry
---@field number integer its place in the order of adding
---@field predecessors kinematics.internal.OrderNode[] those that must run before it
---@field successors kinematics.internal.OrderNode[] those that must run after it
---@field heldBack kinematics.internal.OrderNode[] those that name it in `runAfter`
---@field unmet integer how many names of its own `runAfter` have no place yet
---@field queue? integer[] the priorities of its predecessors, while it waits for them to be placed
---@field placed? true

--- Adds a number to a binary heap.
---@param heap integer[]
---@param value integer
local function push(heap, value)
  local at = #heap + 1
  while at > 1 and heap[floor(at / 2)] > value do
    heap[at], at = heap[floor(at / 2)], floor(at / 2)
  end
  heap[at] = value
end

--- Takes the least number out of a binary heap.
---@param heap integer[]
---@return integer?
local function pop(heap)
  local least, last, at = heap[1], table.remove(heap), 1
  while heap[at] do
    local child = 2 * at
    if heap[child + 1] and heap[child + 1] < heap[child] then child = child + 1 end
    if not heap[child] or heap[child] >= last then
      heap[at] = last
      break
    end
    heap[at], at = heap[child], child
  end
  return least
end

--- The graph of the constraints. Raises for one that names no system, or goes against the order of the phases.
---@param where string
---@param entries kinematics.internal.Entry[]
---@return kinematics.internal.OrderNode[]
local function buildGraph(where, entries)
  local nodes, byName = {}, {}
  for number, entry in ipairs(entries) do
    local node = { entry = entry, number = number, predecessors = {}, successors = {}, heldBack = {} }
    node.unmet = #entry.runAfter
    nodes[number], byName[entry.name] = node, node
  end

  local function find(entry, field, name)
    local format = '%s of system "%s" names an unknown system "%s"'
    if not byName[name] then check.fail(where, format, field, entry.name, name) end
    return byName[name]
  end

  local function link(first, second)
    local early, late = first.entry, second.entry
    if early.rank > late.rank then
      local format = 'system "%s" must run before "%s", but its phase "%s" comes after "%s"'
      check.fail(where, format, early.name, late.name, early.phase, late.phase)
    end
    table.insert(second.predecessors, first)
    table.insert(first.successors, second)
  end

  for _, node in ipairs(nodes) do
    for _, name in ipairs(node.entry.runAfter) do
      local other = find(node.entry, "runAfter", name)
      link(other, node)
      table.insert(other.heldBack, node)
    end
    for _, name in ipairs(node.entry.runBefore) do
      link(node, find(node.entry, "runBefore", name))
    end
  end
  return nodes
end

---@param where string
---@param waiting kinematics.internal.OrderNode[] each waits for the next
---@param node kinematics.internal.OrderNode one of them, which the last waits for
local function refuseCycle(where, waiting, node)
  local names = {}
  for _, other in ipairs(waiting) do
    if other == node or names[1] then table.insert(names, other.entry.name) end
  end
  check.fail(where, 'the systems form a cycle: "%s" runs after "%s"', table.concat(names, '" runs after "'), names[1])
end

--- Takes the most urgent system, places its predecessors in the same way, and then places it.
---@param where string
---@param entries kinematics.internal.Entry[] in order of adding
---@return kinematics.internal.Entry[]
return function(where, entries)
  local nodes = buildGraph(where, entries)

  -- The earliest phase is the most urgent. In a phase, one whose `runAfter` is met comes first, then the first added.
  local function priorityOf(node) return (2 * node.entry.rank + math.min(node.unmet, 1)) * #nodes + node.number - 1 end

  local function queueOf(list)
    local queue = {}
    for _, node in ipairs(list) do
      push(queue, priorityOf(node))
    end
    return queue
  end

  local everything, sorted, waiting = queueOf(nodes), {}, {}

  -- A system that becomes more urgent is queued again. Its older priority is passed over once it has been placed.
  local function place(node)
    node.placed, node.queue, sorted[#sorted + 1] = true, nil, node.entry
    for _, other in ipairs(node.heldBack) do
      other.unmet = other.unmet - 1
      if other.unmet == 0 then
        push(everything, priorityOf(other))
        for _, successor in ipairs(other.successors) do
          if successor.queue then push(successor.queue, priorityOf(other)) end
        end
      end
    end
  end

  while #sorted < #nodes do
    local priority = pop(waiting[1] and waiting[#waiting].queue or everything)
    local node = priority and nodes[priority % #nodes + 1]
    if not node then
      place(table.remove(waiting))
    elseif node.queue then
      refuseCycle(where, waiting, node)
    elseif not node.placed then
      node.queue = queueOf(node.predecessors)
      table.insert(waiting, node)
    end
  end
  return sorted
end
