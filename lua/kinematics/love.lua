--- For LÖVE: a debug view of any world in one call, and a scene played by keyboard and gamepad.
return {
  draw = require("kinematics.internal.love.debug_view"),
  newPlaytest = require("kinematics.internal.love.playtest"),
}
