// Moves one body among the solids round it. This layer knows nothing of ticks, of other bodies or of Lua, and never
// writes to the world.
#pragma once

#include "motion/context.h"

// Moves the body by `motion`, a distance on each axis, as far as the solids and the context's mode allow. Solids that
// have just moved carry or push it first. It updates the body's place, velocity, ground flag and contacts, and appends
// its hits to the context's. Returns false after a fault, and the body is then not to be used.
bool kinMoveBody(KinMoveContext *context, KinBody *body, const double motion[3]);
