// Continuous mode: each axis is swept in turn, so a body never enters a solid.
#pragma once

#include "motion/context.h"

// It takes the arguments of kinMoveBody, and leaves any fault in the context.
void kinMoveContinuously(KinMoveContext *context, KinBody *body, const double motion[3]);
