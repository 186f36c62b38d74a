--- Converts between a stage's coordinates and those of the world under it, for one frame.
---
--- On a stage a box is `{ x, y, w, h }` from its top left, and y points down, as in a 2D world. In 3D it also runs
--- from `z` to `z + d`, away from the viewer.
local K = require("kinematics")

local FAR = 70000

local function flat(sign, origin)
  local space = { Position = K.PositionDef, Velocity = K.VelocityDef, Shape = K.ShapeAabbDef }
  space.Grounded, space.Slope = K.GroundedDef, K.SlopeDef
  space.makeSystem, space.makeTrigger = K.makeKinematicsSystem, K.makeTriggerSystem

  function space.vectorIn(x, y) return sign * x, y end
  function space.vectorOut(x, y) return sign * x, y, 0 end
  function space.sizeIn(w, h) return w, h end
  function space.sizeOut(w, h) return w, h, 1 end
  function space.positionIn(x, y, _, w) return origin + (sign > 0 and x or -x - w), origin + y end
  function space.positionOut(x, y, _, w) return sign > 0 and x - origin or origin - x - w, y - origin, 0 end

  function space.slopeIn(slope)
    local left, right = "Left", "Right"
    if sign < 0 then
      left, right = right, left
    end
    return {
      topLeft = slope["top" .. left],
      topRight = slope["top" .. right],
      bottomLeft = slope["bottom" .. left],
      bottomRight = slope["bottom" .. right],
    }
  end
  return space
end

local function deep(sign, origin, axis)
  local space = { Position = K.Position3DDef, Velocity = K.Velocity3DDef, Shape = K.ShapeAabb3Def }
  space.Grounded, space.Slope = K.Grounded3Def, K.Slope3Def
  space.makeSystem, space.makeTrigger = K.makeKinematics3DSystem, K.makeTrigger3DSystem

  local function turn(x, y, z)
    if axis == "z" then return z, y, x end
    return x, y, z
  end
  space.sizeIn, space.sizeOut = turn, turn

  function space.vectorIn(x, y, z) return turn(sign * x, -y, z) end
  function space.vectorOut(...)
    local x, y, z = turn(...)
    return sign * x, -y, z
  end
  function space.positionIn(x, y, z, w, h, d)
    x, y, z = space.vectorIn(x + w / 2, y + h / 2, z + d / 2)
    return x + origin, y + origin, z + origin
  end
  function space.positionOut(x, y, z, w, h, d)
    x, y, z = space.vectorOut(x - origin, y - origin, z - origin)
    return x - w / 2, y - h / 2, z - d / 2
  end

  --- With `inDepth` a slope runs along the stage's z, and "left" is its near end.
  function space.slopeIn(slope)
    local low, high = "Left", "Right"
    if sign < 0 and not slope.inDepth then
      low, high = high, low
    end
    return {
      axis = slope.inDepth and (axis == "x" and "z" or "x") or axis,
      topMin = slope["top" .. low],
      topMax = slope["top" .. high],
      bottomMin = slope["bottom" .. low],
      bottomMax = slope["bottom" .. high],
    }
  end
  return space
end

--- The same space with the stage's up and down exchanged.
local function upsideDown(space)
  local flipped = setmetatable({}, { __index = space })
  local function flip(x, y, z) return x, -y, z end
  function flipped.vectorIn(x, y, z) return space.vectorIn(x, -y, z) end
  function flipped.vectorOut(...) return flip(space.vectorOut(...)) end
  function flipped.positionIn(x, y, z, w, h, d) return space.positionIn(x, -y - h, z, w, h, d) end
  function flipped.positionOut(x, y, z, w, h, d)
    x, y, z = space.positionOut(x, y, z, w, h, d)
    return x, -y - h, z
  end
  function flipped.slopeIn(slope)
    return space.slopeIn {
      inDepth = slope.inDepth,
      topLeft = slope.bottomLeft,
      topRight = slope.bottomRight,
      bottomLeft = slope.topLeft,
      bottomRight = slope.topRight,
    }
  end
  return flipped
end

return function(frame)
  local build = frame.dimensions == 2 and flat or deep
  local space = build(frame.mirrored and -1 or 1, frame.far and FAR or 0, frame.axis)
  return frame.upsideDown and upsideDown(space) or space
end
