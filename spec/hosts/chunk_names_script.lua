-- Loads the library as the argument says. Prints two of its errors, and whether a replay page has its script.
local way = arg[1]
local read = require("spec.support.read")

local LOADERS = {
  files = function(path) return loadfile(path) end,
  stripped = function(path) return load(string.dump(assert(loadfile(path)), true), "@" .. path) end,
  ["module names"] = function(path, name) return load(read(path), "=" .. name) end,
  ["no names"] = function(path) return load(read(path)) end,
}

table.insert(rawget(package, "searchers") or rawget(package, "loaders"), 1, function(name)
  local path = name:find("^kinematics") and package.searchpath(name, package.path)
  if not path then return end
  local chunk = assert(LOADERS[way](path, name))
  return function() return chunk(name) end
end)

local K, Picture = require("kinematics"), require("kinematics.picture")
print(select(2, pcall(function() K.newScheduler { phase = {} } end)))
print(select(2, pcall(function() K.makeKinematicsSystem { gravity = 1, terminalVelocity = 1 } end)))

local scene = require("kinematics.scene").new(assert(require("kinematics.level").parse("P.G\n###")))
print(Picture.html(Picture.newTrace(scene)):find("const followLink", 1, true) ~= nil)
