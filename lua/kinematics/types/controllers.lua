---@meta
--- The components of the stock controllers, described for editors.

--- In world units and seconds.
---@class kinematics.WalkerTuning
---@field topSpeed? number
---@field acceleration? number towards the speed that the input asks for
---@field deceleration? number with no input, or from above that speed
---@field airControl? number the share of both that is left in the air
---@field jumpSpeed? number
---@field jumpCut? number the share of upward speed that is kept when jump is let go early
---@field coyoteTime? number how long after leaving the ground a jump is still allowed
---@field jumpBuffer? number how long before landing a press of jump still counts

--- In pixels and seconds.
---@class kinematics.PlatformerTuning: kinematics.WalkerTuning
---@field wallSlide? boolean pushing against a wall slows a fall
---@field wallSlideSpeed? number
---@field wallJump? boolean
---@field wallJumpSpeed? number away from the wall
---@field wallJumpTime? number how long steering is ignored after a wall jump

--- What the player is holding. It stays until the game writes something else.
---@class kinematics.ControllerInput
---@field x number -1 to 1
---@field jump boolean a jump starts when this turns true, and is cut short when it turns false
---@field down boolean drops through one-way solids
---@field z number -1 to 1, for the walker

--- Timers are in seconds. They count down to 0 and stay there, so a body at rest has one state only.
---@class kinematics.ControllerState
---@field suspended boolean while set, the controller leaves the body to the game
---@field jumped boolean a jump started on this tick
---@field jumpHeld boolean the jump input of the last tick
---@field rising boolean a jump is under way that letting go would cut short
---@field coyote number time left in which a jump may start
---@field buffer number time left in which a press of jump still counts
---@field wall number -1 or 1: the way that a jump would leave a wall; 0 for a jump from the ground
---@field steerLock number time left in which the platformer ignores `x`
