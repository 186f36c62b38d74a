// Movement in a 2D world seen from above, where every face is a wall and slanted ones are slid along.
#pragma once

#include "motion/continuous/sweep.h"

// The body's own motion for the tick. Hits change its velocity.
void kinTopDownMove(KinSweep *sweep, const double motion[3]);

// A mover's push. Returns whether the body was stopped short.
bool kinTopDownPush(KinSweep *sweep, int axis, double distance);
