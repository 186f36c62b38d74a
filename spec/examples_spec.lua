--- Runs each example in a process of its own, under the Lua that runs the specs, and checks what it prints.
local child = require("spec.support.child")
local shell = require("spec.support.shell")

local function run(name) return child("examples/" .. name .. ".lua") end

local PRINTS = {
  first = tostring(86.0) .. "\ttrue\n",
  belts_and_ice = [[
a second on a belt, standing: x = 60
a second on a belt, running against it: x = -55
stopping with a grip of 1 takes 5 pixels
stopping with a grip of 0.1 takes 59 pixels
half a second into a jump off a belt, with inheritVelocity = 0: x = 0
half a second into a jump off a belt, with inheritVelocity = 1: x = 30
]],
  bullets = [[
hit the pane of glass on tick 4 at x = 333, normal -1.00, 0.00
hit the ramp on tick 3 at x = 220, normal -0.71, -0.71
missed
hit the ramp on tick 3 at x = 218, normal -0.71, -0.71
]],
  courtyard = [[
on the floor with its centre at y = 0.9
on the wall with its centre at y = 0.9
on the pillar with its centre at y = 0.9
on the ramp with its centre at y = 0.9
on the platform with its centre at y = 4.9
won
]],
  crate_puzzle = [[
on the lift: the hero is at 132, 186, the crate at 144, 184, and the door is shut
at the top: the hero is at 132, 106, the crate at 144, 104, and the door is shut
on the plate: the hero is at 188, 106, the crate at 200, 104, and the door is open
through the door: the hero is at 301, 106, the crate at 200, 104, and the door is open
]],
  crusher = [[
rider at 36, 34: fine
bystander at 206, 84: fine
victim at 308, 84: crushed on tick 52
]],
  demo = [[
2D: won after 244 ticks; landings: 3
                                        ooooo
                                       oo   oo        ooooo
                ooooo                 oo     oo      oo   oo
               oo   oo        ooooooooo       oo    oo     oo
              oo     oo     ooo/######         oooooo       oo
    Poooooooooo       ooooooo/########      ========         oooo@G
  ############      ##################^^^^^^^^^^^^^^^^^^^^############

3D: won after 160 ticks; landings: 1
from the side

               ooooo          @
             ooo   ooo        G
    Pooooooooo       oooooooooo###
  ############      ##############

from above
  ::::::::::::      ::::::::::::::
  ::Poooooooooooooooooooooooooo:::
  ::::::::::::      ::::::::::o:::
                            ##@###
                            ##G ##

]],
  digging = [[
the miner has 5 ore
there is no room for a block
and stands on a plank
  @
##=###########
##=###########
##=###########
##=###########
##=      #####
##############
]],
  from_bump = [[
picked up the coin
the player is at 188, 46
on the ledge, against the wall
the ball comes back with vx = -60
in the box: the wall
in the box: the ledge
the ray meets the wall at x = 200
]],
  grid_broadphase = [[
stopped by the wall at 188, 82
at most 5 of 1001 solids were tested at a time
]],
  held_cube = [[
at rest: 0.0, 0.5, 0.0
carried: 3.0, 1.5, -1.0
held against the wall: 3.4, 1.5, -1.0
let go: 3.4, 0.5, -1.0
]],
  hills = [[
halfway up     x =  60, feet at  84,  0 ticks in the air
on top         x = 110, feet at  68,  0 ticks in the air
down again     x = 240, feet at 100,  0 ticks in the air
onto the ledge x = 240, feet at  60, 25 ticks in the air
and through it x = 240, feet at 100, 14 ticks in the air
]],
  ladder_and_enemy = [[
jumping at the cliff: playing at 68, 82
climbing, then walking on: dead at 145, 18
climbing, then jumping the enemy: won at 277, 18
]],
  lift = [[
speed  3: feet at 3.00, 0 ticks in the air
speed  0: feet at 3.00, 0 ticks in the air
speed -2: feet at 1.00, 0 ticks in the air
]],
  platformer_tick = [[
tick 0, coins 0
........o...........
....................
....................
.@..o...##.....o....
####################
tick 30, coins 1
........o...........
....................
....................
.....@..##.....o....
####################
tick 60, coins 2
.........@..........
....................
....................
........##.....o....
####################
tick 90, coins 2
....................
....................
....................
........##..@..o....
####################
tick 120, coins 3
....................
....................
....................
........##......@...
####################
]],
  own_controller = [[
one jump: dead on tick 58
two jumps: dead on tick 89
two jumps and a dash: won on tick 105
]],
  own_physics = [[
solved in 24 ticks.
not found: the search went through all 549 states.
]],
  ramp_3d = [[
z = 1.9, feet at 0.10, on the ramp
z = 3.9, feet at 1.10, on the ramp
z = 5.9, feet at 2.00, on the flat
z = 7.9, feet at 2.00, on the flat
z = 9.7, feet at 2.00, on the flat
z = 9.7, feet at 2.00, on the flat
]],
  resting_cube = [[
the cube rests at 4.0, 0.5
the walker is stopped at 3.2, 0.9
]],
  stairs_3d = [[
x = 1.0, feet at 0.25
x = 2.0, feet at 0.50
x = 3.0, feet at 0.75
x = 4.0, feet at 1.00
x = 4.2, feet at 1.00
x = 4.2, feet at 1.00
]],
  stomp = [[
broke the brick with its head at 220 pixels a second
walked into the beetle, which bites
stomped on the beetle at 280 pixels a second
2 things are left
]],
  top_down = [[
east  to 150, 40, along a diagonal wall
south to 150, 90
west  to   0, 50, along a diagonal wall
]],
  voxels = [[
a torch stands at 4000, 12, 4002
at x = 4200.5, after 0 ticks in the air: 12 of 45 chunks are loaded, and the torch is put away
at x = 4000.5, after 0 ticks in the air: 12 of 77 chunks are loaded, and the torch is there
]],
}

describe("the example", function()
  for name, expected in pairs(PRINTS) do
    it(name .. " prints what it should", function() assert.equal(expected, run(name)) end)
  end

  it("rollback has its peers part, and end with one hash", function()
    local output = run("rollback")
    assert.matches("^the peers rolled back 13 and 17 times\ntheir worlds differed on [1-9]%d+ of 300 ticks\n", output)
    assert.matches("\npeer 1 ends with hash (%x+)\npeer 2 ends with hash %1\n$", output)
  end)

  -- scripts/check-love plays it again with a window.
  it("for LÖVE is won by its scripted keys, after a death and a rewind", function()
    local game, moments = require("examples.love.game"), {}
    local playtest = require("kinematics.love").newPlaytest(game.newScene)
    local playFrame = require("examples.love.autoplay")(
      game,
      playtest,
      function(key) playtest:press(key) end,
      function(key) playtest:release(key) end
    )
    for _, moment in playFrame do
      moments[#moments + 1] = moment
    end
    assert.same({ "hill", "dead", "rewinding", "lift", "ledges", "won" }, moments)
  end)
end)

describe("every example", function()
  it("has a spec", function()
    local elsewhere = { rollback = true, love = true, game = true } -- the game has specs of its own
    local paths = shell.output("find examples -name '*.lua'")
    assert.matches("examples/first.lua", paths, 1, true)
    for path in paths:gmatch("[^\n]+") do
      local name = path:match("^examples/([^/]+)/") or path:match("^examples/(.*)%.lua$")
      assert(PRINTS[name] or elsewhere[name], path .. " has no spec")
    end
  end)
end)
