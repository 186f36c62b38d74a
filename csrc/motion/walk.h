// The horizontal part of a tick: along the ground, up and down slopes and steps, and under slanted ceilings.
#pragma once

#include "motion/sweep.h"

// With `clings`, a standing body follows the ground down as well as up. Returns whether it was stopped short.
bool kinWalk(KinSweep *sweep, int axis, double distance, bool clings);
