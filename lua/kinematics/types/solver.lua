---@meta
--- What the solver takes and gives. Places are in the level's coordinates, and boxes are as a level gives them.

--- A function that builds the same scene anew on every call; or a level or its path, for the stock scene.
---@alias kinematics.SolverSubject (fun(): kinematics.Scene)|kinematics.Level|kinematics.LevelSketch|string

--- The class or name of objects to touch one of; a box to touch, such as an object of the level; or a function that
--- is asked after every tick. The player must be alive on that tick.
---@alias kinematics.SolverGoal string|kinematics.SolverBox|(fun(scene: kinematics.Scene): any)

--- With no size it is a point.
---@class kinematics.SolverBox
---@field x number
---@field y number
---@field z? number 3D only
---@field w? number
---@field h? number
---@field d? number 3D only

---@class kinematics.SolverBudget
---@field maxTicks? integer how many ticks may be simulated in all, 10 million by default
---@field maxMemory? number how many bytes the search may hold, 512 MiB by default
---@field maxSeconds? number how much processor time it may take, with no limit by default
---@field onProgress? fun(progress: kinematics.SolverProgress) called every 20,000 ticks or so

---@class kinematics.SoftlockOptions: kinematics.SolverBudget
---@field goal? kinematics.SolverGoal winning the scene, unless given
---@field inputs? kinematics.SceneInputs the values to try, in place of the scene's for the inputs named

---@class kinematics.SolverOptions: kinematics.SoftlockOptions
---@field pickups? boolean go on after the goal, until every pickup is reached too

---@class kinematics.GameOptions: kinematics.SolverBudget
---@field shortest? boolean search breadth first, so that no shorter list of actions wins

--- A game that keeps its own state. Its functions are called with a dot.
---@class kinematics.SolverGame
---@field actions any[]|(fun(): any[]) all of them, or a function that gives those worth trying now
---@field step fun(action: any): kinematics.SceneStatus plays one tick
---@field save fun(): any a copy of the state, which later ticks do not change
---@field load fun(state: any) goes back to a saved state, and leaves it fit to be loaded again
---@field key fun(): string|number states with equal keys are merged
---@field distance? fun(): number the lower it is, the sooner a state is tried
---@field name? string for the messages of assertions

---@class kinematics.SolverProgress
---@field pass integer from 1 to `passes`, each wider or finer than the last
---@field passes integer
---@field ticks integer
---@field maxTicks integer
---@field states integer
---@field memory integer
---@field solved boolean the goal is reached, and the search is after pickups

--- The centre of the player.
---@class kinematics.SolverPoint
---@field x number
---@field y number
---@field z? number 3D only

---@class kinematics.SolverApproach: kinematics.SolverPoint
---@field distance number from the player's box to the goal's, in a straight line
---@field tick integer

--- States that differ by less than this may have been taken for one.
---@class kinematics.SolverResolution
---@field position number in the air, in the level's units
---@field groundPosition number
---@field speed number sideways, in units a second
---@field ticks integer how long an input is held in the air, at least
---@field groundTicks integer
---@field ignored string[] counters of the game's that were left out, as "component.field"

---@class kinematics.SolverResult
---@field status "solved"|"not found"|"out of budget"
---@field message string the result in a sentence or two, led by the status
---@field recording? kinematics.Recording when solved: reaches the goal, and was replayed on a fresh scene
---@field attempt? kinematics.Recording otherwise: leads to the nearest approach
---@field route kinematics.SolverPoint[] of whichever recording there is, from tick 0 on
---@field nearest? kinematics.SolverApproach when not solved, and the goal has a place
---@field area kinematics.LevelBox[] where the search has had the player's centre; the boxes do not overlap
---@field unreached kinematics.LevelObject[] the pickups that the search never touched
---@field exhausted boolean the search ran dry at its finest, so `area` and `unreached` are its last word
---@field resolution kinematics.SolverResolution of the last pass
---@field level kinematics.Level the scene's
---@field ticks integer simulated in all
---@field states integer kept in all
---@field memory integer the most bytes held at once

--- A place where the player stands, and can neither win nor die. One of a game that keeps its own state has only
--- `actions`.
---@class kinematics.Softlock: kinematics.SolverPoint
---@field recording kinematics.Recording leads there, and was replayed on a fresh scene
---@field route kinematics.SolverPoint[] of the recording, from tick 0 on
---@field actions? any[]

--- That of a game that keeps its own state has no `area`, `resolution` or `level`.
---@class kinematics.SoftlockResult
---@field status "none"|"found"|"out of budget"
---@field message string
---@field softlocks kinematics.Softlock[] one for each pit or room
---@field exhausted boolean the search ran dry, so the list is its last word
---@field area kinematics.LevelBox[]
---@field resolution kinematics.SolverResolution
---@field level kinematics.Level
---@field ticks integer
---@field states integer
---@field memory integer

---@class kinematics.GameResult
---@field status "solved"|"not found"|"out of budget"
---@field message string
---@field actions? any[] when solved: one for each tick, and replayed from the first state
---@field attempt? any[] otherwise: those that lead to the least distance, or without one to the last state found
---@field exhausted boolean every key that can be reached was tried
---@field ticks integer simulated in all
---@field states integer kept in all
---@field memory integer an estimate of the most bytes held at once, from the size of the first saved state
