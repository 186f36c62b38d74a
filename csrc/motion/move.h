// Moves one body among the solids round it. This layer knows nothing of ticks, of other bodies or of Lua, and never
// writes to the world.
#pragma once

#include "motion/context.h"

// Moves the body by `motion`, a distance on each axis, as far as the solids and the context's mode allow. Solids that
// have just moved carry or push it first. It updates the body's place, velocity, ground flag and contacts, and appends
// its hits to the context's. Returns false after a fault, and the body is then not to be used.
bool kinMoveBody(KinMoveContext *context, KinBody *body, const double motion[3]);

// A move that something else makes a body take.
typedef struct KinShove {
    KinCause cause; // KIN_CARRIED or KIN_PUSHED
    int axis;
    double distance;          // It is signed.
    const double *moverShift; // Movers with this shift go along with the body, and are not in its way. It may be NULL.
} KinShove;

// The two calls below are not for push-out mode. Both return false after a fault.

// Moves the body as a mover would: along the ground, with no gravity. Only its place is to be kept afterwards. A hit
// that stops it has the side that the shove goes toward.
bool kinShoveBody(KinMoveContext *context, KinBody *body, const KinShove *shove);

// Leaves in the context's obstacles just those that the body stands on.
bool kinFindSupports(KinMoveContext *context, const KinBody *body);
