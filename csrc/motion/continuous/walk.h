// The horizontal part of a tick: along the ground, up and down slopes and steps, and under slanted ceilings.
#pragma once

#include "motion/continuous/sweep.h"

// Moves the body by `distance` along x or z. With `clings`, a standing body follows the ground down as well as up.
// Returns whether it was stopped short.
bool kinWalk(KinSweep *sweep, int axis, double distance, bool clings);
