// The vertical half of both stock controllers: coyote time, the jump buffer and short hops.
// Speeds here are upward, in units a second, whichever way the world's y points. Times are in seconds.
#pragma once

#include "base/compiler.h"
#include "systems/controller_schemas.h"

// The state component of one body, without `suspended`, while a controller works on it.
typedef struct KinJumpState {
    uint64_t jumped, jumpHeld, rising; // Each is 0 or 1. Packed into bytes, they would be slow to compare with cells.
    double coyote, buffer, wall, steerLock;
} KinJumpState;

// What is left of a timer after `dt`. Six steps of 1/60 leave a last bit of 0.1, which must not buy a seventh tick.
KIN_INLINE double kinCountDown(double timer, double dt) {
    timer -= dt;
    return timer > 1e-9 ? timer : 0;
}

// A state in which no jump is wanted, allowed or under way. The button is still followed, so that one which was held
// all along is not taken for a press later.
KIN_INLINE KinJumpState kinNoJump(bool held) {
    return (KinJumpState){.jumpHeld = held};
}

// Starts a jump, cuts one short, or lets the timers run. `held` is the jump input, `supported` says that there is
// something to jump from, and `up` is the body's speed. Returns its new speed.
KIN_INLINE double kinUpdateJump(KinJumpState *state, const KinCell *tuning, bool held, bool supported, double up,
                                double dt) {
    bool pressed = held && !state->jumpHeld;
    bool wanted = pressed || state->buffer > 0, allowed = supported || state->coyote > 0;
    state->jumpHeld = held;
    // A jump must not slow a body that a spring has thrown.
    state->jumped = wanted && allowed && up < tuning[KIN_JUMP_SPEED].number;
    if (state->jumped) {
        state->rising = true;
        state->coyote = state->buffer = 0;
        return tuning[KIN_JUMP_SPEED].number;
    }

    state->buffer = pressed ? tuning[KIN_JUMP_BUFFER].number : kinCountDown(state->buffer, dt);
    bool thrownOffTheGround = up > 0 && state->wall == 0;
    if (supported) state->coyote = tuning[KIN_COYOTE_TIME].number;
    else state->coyote = thrownOffTheGround ? 0 : kinCountDown(state->coyote, dt);

    if (state->rising && (up <= 0 || !held)) {
        state->rising = false;
        if (up > 0) return up * tuning[KIN_JUMP_CUT].number;
    }
    return up;
}
