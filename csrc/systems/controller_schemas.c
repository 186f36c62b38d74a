#include "systems/controller_schemas.h"

#include "systems/fields.h"

static const KinField platformerFields[] = {
    [KIN_TOP_SPEED] = KIN_NUMBER_FIELD("topSpeed", 120),
    [KIN_ACCELERATION] = KIN_NUMBER_FIELD("acceleration", 1200),
    [KIN_DECELERATION] = KIN_NUMBER_FIELD("deceleration", 1200),
    [KIN_AIR_CONTROL] = KIN_NUMBER_FIELD("airControl", 1),
    [KIN_JUMP_SPEED] = KIN_NUMBER_FIELD("jumpSpeed", 360),
    [KIN_JUMP_CUT] = KIN_NUMBER_FIELD("jumpCut", 0.5),
    [KIN_COYOTE_TIME] = KIN_NUMBER_FIELD("coyoteTime", 0.1),
    [KIN_JUMP_BUFFER] = KIN_NUMBER_FIELD("jumpBuffer", 0.1),
    [KIN_WALL_SLIDE] = KIN_ZERO_FIELD("wallSlide", KIN_BOOLEAN),
    [KIN_WALL_SLIDE_SPEED] = KIN_NUMBER_FIELD("wallSlideSpeed", 60),
    [KIN_WALL_JUMP] = KIN_ZERO_FIELD("wallJump", KIN_BOOLEAN),
    [KIN_WALL_JUMP_SPEED] = KIN_NUMBER_FIELD("wallJumpSpeed", 120),
    [KIN_WALL_JUMP_TIME] = KIN_NUMBER_FIELD("wallJumpTime", 0.15),
    [KIN_PLATFORMER_INHERIT_VELOCITY] = KIN_NUMBER_FIELD("inheritVelocity", 0),
};

static const KinField walkerFields[] = {
    [KIN_TOP_SPEED] = KIN_NUMBER_FIELD("topSpeed", 6),
    [KIN_ACCELERATION] = KIN_NUMBER_FIELD("acceleration", 60),
    [KIN_DECELERATION] = KIN_NUMBER_FIELD("deceleration", 60),
    [KIN_AIR_CONTROL] = KIN_NUMBER_FIELD("airControl", 1),
    [KIN_JUMP_SPEED] = KIN_NUMBER_FIELD("jumpSpeed", 9),
    [KIN_JUMP_CUT] = KIN_NUMBER_FIELD("jumpCut", 0.5),
    [KIN_COYOTE_TIME] = KIN_NUMBER_FIELD("coyoteTime", 0.1),
    [KIN_JUMP_BUFFER] = KIN_NUMBER_FIELD("jumpBuffer", 0.1),
    [KIN_WALKER_INHERIT_VELOCITY] = KIN_NUMBER_FIELD("inheritVelocity", 0),
};

static const KinField inputFields[] = {
    [KIN_INPUT_X] = KIN_NUMBER_FIELD("x", 0),
    [KIN_INPUT_JUMP] = KIN_ZERO_FIELD("jump", KIN_BOOLEAN),
    [KIN_INPUT_DOWN] = KIN_ZERO_FIELD("down", KIN_BOOLEAN),
    [KIN_INPUT_Z] = KIN_NUMBER_FIELD("z", 0),
};

static const KinField stateFields[] = {
    [KIN_STATE_SUSPENDED] = KIN_ZERO_FIELD("suspended", KIN_BOOLEAN),
    [KIN_STATE_JUMPED] = KIN_ZERO_FIELD("jumped", KIN_BOOLEAN),
    [KIN_STATE_JUMP_HELD] = KIN_ZERO_FIELD("jumpHeld", KIN_BOOLEAN),
    [KIN_STATE_RISING] = KIN_ZERO_FIELD("rising", KIN_BOOLEAN),
    [KIN_STATE_COYOTE] = KIN_NUMBER_FIELD("coyote", 0),
    [KIN_STATE_BUFFER] = KIN_NUMBER_FIELD("buffer", 0),
    [KIN_STATE_WALL] = KIN_NUMBER_FIELD("wall", 0),
    [KIN_STATE_STEER_LOCK] = KIN_NUMBER_FIELD("steerLock", 0),
    [KIN_STATE_INHERITED] = KIN_NUMBER_FIELD("inheritedVx", 0),
    KIN_NUMBER_FIELD("inheritedVy", 0),
    KIN_NUMBER_FIELD("inheritedVz", 0),
    [KIN_STATE_LAST_GROUND] = KIN_ZERO_FIELD("lastGround", KIN_ENTITY),
};

const KinSchema kinPlatformerSchema = KIN_COMPONENT_SCHEMA("kinematics.platformer", platformerFields);
const KinSchema kinWalkerSchema = KIN_COMPONENT_SCHEMA("kinematics.walker", walkerFields);
const KinSchema kinInputSchema = KIN_COMPONENT_SCHEMA("kinematics.controller-input", inputFields);
const KinSchema kinControllerStateSchema = KIN_COMPONENT_SCHEMA("kinematics.controller-state", stateFields);
