--- For LÖVE: a debug view of any world in one call, and a scene played by keyboard and gamepad.
require("kinematics") -- It comes first, because it refuses a stale C module.

return {
  draw = require("kinematics.internal.love.debug_view"),
  newPlaytest = require("kinematics.internal.love.playtest"),
}
