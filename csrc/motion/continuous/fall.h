// The vertical part of a tick: down or up, along slopes too steep to stop on, and round corners.
#pragma once

#include "motion/continuous/sweep.h"

// Moves the body up by `distance`, or down when that is negative. One that is `forced`, by a mover, covers the whole
// height also where it slides. Returns whether it was stopped short.
bool kinFall(KinSweep *sweep, double distance, bool forced);

// Moves the body sideways round a corner that stops it on this axis, if it clips that by little enough.
bool kinSlipRoundCorner(KinSweep *sweep, int axis, double sign);
