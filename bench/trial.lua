--- Runs one trial and prints its figures as JSON. The argument is JSON too: bench/run.lua writes it.
local cases = require("bench.cases.init")
local json = require("dkjson")

local request = json.decode(arg[1]) --[[@as table]]
local settings = { scale = request.scale, seed = request.seed, library = request.library and dofile(request.library) }
print(json.encode(cases[request.case].trials[request.trial].run(settings)))
