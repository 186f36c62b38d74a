local escape = require("kinematics.internal.escape")
local figure = require("kinematics.picture.figure")
local svg = require("kinematics.picture.svg")

return function(history, options)
  local title = escape.markup(options.title or "Replay")
  return ("<!doctype html><meta charset=utf-8><title>%s</title>\n"):format(title)
    .. svg.write(figure.ofHistory(history), options)
end
