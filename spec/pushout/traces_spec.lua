-- Replays what the original TypeScript systems computed. Nothing rounds in these scenes, so values must be equal.
local K = require("kinematics")
local broadphases = require("spec.support.broadphases")
local expect = require("spec.support.expect")

local Static, Dynamic, Everything = K.defineTag("static"), K.defineTag("dynamic"), K.defineTag("everything")

local spaces = {
  [2] = { K.PositionDef, K.ShapeAabbDef, K.VelocityDef, K.GroundedDef },
  [3] = { K.Position3DDef, K.ShapeAabb3Def, K.Velocity3DDef, K.Grounded3Def },
}
local fieldNames = { { "x", "y", "z" }, { "w", "h", "d" }, { "vx", "vy", "vz" } }

--- A row lists position, size and, for a body, velocity, one number for each axis, and then perhaps a flag.
local function componentsOf(row, dimensions, count)
  local components = { [Everything] = true }
  for part = 1, count do
    local values = {}
    for axis = 1, dimensions do
      values[fieldNames[part][axis]] = row[(part - 1) * dimensions + axis]
    end
    components[spaces[dimensions][part]] = values
  end
  return components, row[count * dimensions + 1]
end

local function build(trace)
  local world, bodies, defs = K.newWorld(), {}, spaces[trace.dim]
  for _, def in ipairs(defs) do
    world:registerComponent(def)
  end
  for _, def in ipairs { Static, Dynamic, Everything } do
    world:registerTag(def)
  end
  for _, row in ipairs(trace.boxes) do
    local components, isStatic = componentsOf(row, trace.dim, 2)
    components[Static] = isStatic or nil
    world:spawn(components)
  end
  for index, row in ipairs(trace.bodies) do
    local components, hasGrounded = componentsOf(row, trace.dim, 3)
    components[Dynamic], components[defs[4]] = true, hasGrounded ~= false and {} or nil
    bodies[index] = world:spawn(components)
  end
  return world, bodies
end

local function newSystem(trace, broadphase)
  local options = { broadphase = broadphase }
  for name, value in pairs(trace.options) do
    options[name] = value
  end
  options.staticTag = trace.options.staticTag ~= false and Static or nil
  if trace.dim == 2 then return K.makeKinematicsSystem(options) end
  options.dynamicTag = Dynamic
  return K.makeKinematics3DSystem(options)
end

--- A body's state in the form of a row of `expect`.
local function rowOf(world, defs, tick, body, id)
  local row = { tick, body, world:getStore(defs[1]):read(id) }
  for _, value in ipairs { world:getStore(defs[3]):read(id) } do
    row[#row + 1] = value
  end
  row[#row + 1] = world:getStore(defs[4]):read(id) or false
  return row
end

local function replay(trace, broadphase)
  local world, bodies = build(trace)
  local system, defs = newSystem(trace, broadphase), spaces[trace.dim]
  local nextInput, nextRow = 1, 1
  for tick = 1, trace.ticks do
    while trace.inputs[nextInput] and trace.inputs[nextInput][1] == tick do
      local input = trace.inputs[nextInput]
      world:getStore(defs[3]):set(bodies[input[2]], { vx = input[3], vy = input[4], vz = input[5] })
      nextInput = nextInput + 1
    end
    system.run { world = world, dt = trace.dt }
    while trace.expect[nextRow] and trace.expect[nextRow][1] == tick do
      local body = trace.expect[nextRow][2]
      local problem = expect.mismatch(trace.expect[nextRow], rowOf(world, defs, tick, body, bodies[body]), 0, "column")
      expect.that(not problem, "tick %d, body %d: %s", tick, body, problem)
      nextRow = nextRow + 1
    end
  end
  assert.same({ #trace.inputs, #trace.expect }, { nextInput - 1, nextRow - 1 })
end

for _, file in ipairs { "2d", "3d" } do
  for number, trace in ipairs(require("spec.fixtures.traces." .. file)) do
    describe("reference trace " .. file .. " " .. number .. " is reproduced", function()
      for _, form in ipairs(broadphases) do
        it("when the broadphase gives " .. form.name, function()
          replay(trace, function(ctx) return form.of(ctx.world:getTag(Everything)) end)
        end)
      end
      if trace.options.staticTag ~= false then it("with the built-in index", function() replay(trace) end) end
    end)
  end
end
