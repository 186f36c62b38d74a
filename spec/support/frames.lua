--- The ways in which a stage can be laid into a world. A rule of movement should hold in all of them: in 2D and
--- along either level axis of 3D, facing either way, near the origin and far from it.
local frames = {}

local all = {}

local function add(continuous, space, mirrored, far)
  local name = (continuous and "continuous " or "push-out ") .. space.name
  all[#all + 1] = {
    name = name .. (mirrored and ", mirrored" or "") .. (far and ", far out" or ""),
    continuous = continuous,
    dimensions = space.dimensions,
    axis = space.axis,
    mirrored = mirrored,
    far = far,
  }
end

for _, continuous in ipairs { false, true } do
  for _, space in ipairs {
    { name = "2D", dimensions = 2, axis = "x" },
    { name = "3D along x", dimensions = 3, axis = "x" },
    { name = "3D along z", dimensions = 3, axis = "z" },
  } do
    add(continuous, space, false, false)
    add(continuous, space, true, false)
    add(continuous, space, false, true)
    add(continuous, space, true, true)
  end
end

local function matches(frame, filter)
  for key, value in pairs(filter) do
    if frame[key] ~= value then return false end
  end
  return true
end

--- Iterates the frames whose fields match `filter`: `for frame in frames.each { continuous = true } do`.
function frames.each(filter)
  local chosen, index = {}, 0
  for _, frame in ipairs(all) do
    if matches(frame, filter or {}) then chosen[#chosen + 1] = frame end
  end
  assert(#chosen > 0, "no frame matches the filter")
  return function()
    index = index + 1
    return chosen[index]
  end
end

--- One frame for each dimension and mode, for specs in which direction and distance play no part.
function frames.plain(filter)
  local narrowed = { axis = "x", mirrored = false, far = false }
  for key, value in pairs(filter or {}) do
    narrowed[key] = value
  end
  return frames.each(narrowed)
end

return frames
