// The components of the stock controllers. docs/controllers.md says what each field means.
#pragma once

#include "ecs/schema.h"

extern const KinSchema kinPlatformerSchema, kinWalkerSchema, kinInputSchema, kinControllerStateSchema;

// The fields of the two tunings. The walker has those before KIN_WALL_SLIDE, and then KIN_WALKER_INHERIT_VELOCITY.
enum {
    KIN_TOP_SPEED,
    KIN_ACCELERATION,
    KIN_DECELERATION,
    KIN_AIR_CONTROL,
    KIN_JUMP_SPEED,
    KIN_JUMP_CUT,
    KIN_COYOTE_TIME,
    KIN_JUMP_BUFFER,
    KIN_WALL_SLIDE,
    KIN_WALL_SLIDE_SPEED,
    KIN_WALL_JUMP,
    KIN_WALL_JUMP_SPEED,
    KIN_WALL_JUMP_TIME,
    KIN_PLATFORMER_INHERIT_VELOCITY,
    KIN_WALKER_INHERIT_VELOCITY = KIN_JUMP_BUFFER + 1,
};

enum { KIN_INPUT_X, KIN_INPUT_JUMP, KIN_INPUT_DOWN, KIN_INPUT_Z, KIN_INPUT_FIELDS };

enum {
    KIN_STATE_SUSPENDED,
    KIN_STATE_JUMPED,
    KIN_STATE_JUMP_HELD,
    KIN_STATE_RISING,
    KIN_STATE_COYOTE,
    KIN_STATE_BUFFER,
    KIN_STATE_WALL,
    KIN_STATE_STEER_LOCK,
    KIN_STATE_INHERITED, // Three cells.
    KIN_STATE_LAST_GROUND = KIN_STATE_INHERITED + 3,
};
