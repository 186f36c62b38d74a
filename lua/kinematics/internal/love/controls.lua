--- Turns keys and gamepads into a scene's inputs. A gamepad's button is held like a key named "pad a", "pad dpup" and
--- so on, and its left stick counts as its cross.
local decimal = require("kinematics.internal.text.decimal")
local tables = require("kinematics.internal.tables")

local LEFT, RIGHT = { "left", "a", "pad dpleft" }, { "right", "d", "pad dpright" }
local UP, DOWN = { "up", "w", "pad dpup" }, { "down", "s", "pad dpdown" }

--- The input, its value, and its keys. A key goes to the first of these that the scene has.
-- stylua: ignore
local USUAL = {
  { "x", -1, LEFT }, { "x", 1, RIGHT }, { "y", -1, UP }, { "y", 1, DOWN }, { "z", -1, UP }, { "z", 1, DOWN },
  { "left", true, LEFT }, { "right", true, RIGHT }, { "up", true, UP }, { "down", true, DOWN },
  { "jump", true, { "space", "up", "w", "pad a" } },
}
--- For all other inputs, in the order of their names.
-- stylua: ignore
local SPARE = {
  { "space", "pad a" }, { "j", "pad x" }, { "k", "pad b" }, { "l", "pad y" }, { "u", "pad rightshoulder" }, { "i" },
  { "o" }, { "1" }, { "2" }, { "3" }, { "4" }, { "5" }, { "6" }, { "7" }, { "8" }, { "9" },
}

local BUTTONS = { "a", "b", "x", "y", "start", "leftshoulder", "rightshoulder", "dpleft", "dpright", "dpup", "dpdown" }
local STICK = { dpleft = { "leftx", -1 }, dpright = { "leftx", 1 }, dpup = { "lefty", -1 }, dpdown = { "lefty", 1 } }
--- How far a stick must be pushed, as a share of its travel.
local DEAD_ZONE = 0.5

---@class kinematics.internal.Binding
---@field name string of the input
---@field value number|true
---@field keys string[]

---@class kinematics.internal.Controls
---@field private bindings kinematics.internal.Binding[]
---@field private held table<string, true>
---@field private tapped table<string, true> pressed since the last tick, so that a tap between two ticks is not lost
local Controls = {}
Controls.__index = Controls

---@return kinematics.internal.Controls
function Controls.new() return setmetatable({ bindings = {}, held = {}, tapped = {} }, Controls) end

--- Gives keys to each value of each input, as far as they last. What is held stays held.
---@param inputs kinematics.SceneInputs
function Controls:bind(inputs)
  local bindings, taken, bound = {}, {}, {}
  local function try(name, value, keys)
    local id = name .. "=" .. (value == true and "" or decimal.exact(value))
    if bound[id] or taken[keys[1]] or not tables.indexOf(inputs[name] or {}, value) then return end
    local free = {}
    for _, key in ipairs(keys) do
      free[#free + 1] = not taken[key] and key or nil
      taken[key] = true
    end
    bindings[#bindings + 1], bound[id] = { name = name, value = value, keys = free }, true
  end

  for _, usual in ipairs(USUAL) do
    try(usual[1], usual[2], usual[3])
  end
  for _, name in ipairs(tables.sortedKeys(inputs)) do
    for _, value in ipairs(inputs[name]) do
      for _, keys in ipairs(value and value ~= 0 and SPARE or {}) do
        try(name, value, keys)
      end
    end
  end
  self.bindings = bindings
end

--- Which keys give each input, such as "left/right: x" and "space: jump".
---@return string[]
function Controls:describe()
  local names, keysOf = {}, {}
  for _, binding in ipairs(self.bindings) do
    local name, key = binding.name, binding.keys[1]
    if not keysOf[name] then names[#names + 1] = name end
    keysOf[name] = keysOf[name] and keysOf[name] .. "/" .. key or key
  end
  for index, name in ipairs(names) do
    names[index] = keysOf[name] .. ": " .. name
  end
  return names
end

---@param key string
function Controls:press(key)
  self.held[key], self.tapped[key] = true, true
end

---@param key string
function Controls:release(key) self.held[key] = nil end

---@param gamepads table[] LÖVE's joysticks
---@param button string
---@return boolean
local function isPushed(gamepads, button)
  local stick = STICK[button]
  for _, pad in ipairs(gamepads) do
    if pad:isGamepadDown(button) or (stick and pad:getGamepadAxis(stick[1]) * stick[2] > DEAD_ZONE) then return true end
  end
  return false
end

--- Presses and releases the buttons that have changed on any gamepad.
function Controls:pollGamepads()
  local joystick = (rawget(_G, "love") or {}).joystick
  if not joystick then return end
  local gamepads = joystick.getJoysticks()
  for _, button in ipairs(BUTTONS) do
    local key = "pad " .. button
    if not isPushed(gamepads, button) then
      self:release(key)
    elseif not self.held[key] then
      self:press(key)
    end
  end
end

---@param keys string[]
---@return boolean
function Controls:isDown(keys)
  for _, key in ipairs(keys) do
    if self.held[key] or self.tapped[key] then return true end
  end
  return false
end

---@param keys string[]
---@return boolean
function Controls:wasPressed(keys)
  for _, key in ipairs(keys) do
    if self.tapped[key] then return true end
  end
  return false
end

--- The input for one tick. Keys that pull a number both ways cancel out.
---@return table<string, number|true>
function Controls:read()
  local input = {}
  for _, binding in ipairs(self.bindings) do
    if self:isDown(binding.keys) then
      input[binding.name] = binding.value == true or (input[binding.name] or 0) + binding.value
    end
  end
  return input
end

function Controls:endTick() self.tapped = {} end

return Controls
