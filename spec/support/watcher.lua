--- A trigger system on a stage that writes down its events by the actors' names.
local K = require("kinematics")

local Watcher = {}
Watcher.__index = Watcher

Watcher.Player, Watcher.Coin = K.defineTag("player"), K.defineTag("coin")

--- `options` are the trigger's; by default it watches players and coins. Its handlers run after the event is noted.
function Watcher.new(stage, options)
  local self = setmetatable({ stage = stage, names = {}, events = {} }, Watcher)
  local merged = { a = Watcher.Player, b = Watcher.Coin }
  for name, value in pairs(options or {}) do
    merged[name] = value
  end
  for kind, handler in pairs { enter = "onEnter", stay = "onStay", exit = "onExit" } do
    local given = merged[handler]
    merged[handler] = function(ctx, a, b)
      table.insert(self.events, ("%s %s %s"):format(kind, self.names[a] or a, self.names[b] or b))
      if given then given(ctx, a, b) end
    end
  end
  stage:tag(merged.a)
  stage:tag(merged.b)
  self.system = stage.space.makeTrigger(merged)
  return self
end

local function enrol(self, name, actor, tag)
  self.stage:tag(tag):add(actor.id)
  self.names[actor.id] = name
  return actor
end

function Watcher:player(name, box) return enrol(self, name, self.stage:body(box), Watcher.Player) end

function Watcher:coin(name, box) return enrol(self, name, self.stage:zone(box), Watcher.Coin) end

--- Runs the trigger, and gives the events since the last call, such as "enter hero gold, stay hero silver".
function Watcher:run()
  self.system.run(self.stage.ctx)
  local events = table.concat(self.events, ", ")
  self.events = {}
  return events
end

return Watcher
