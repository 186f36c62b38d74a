// What belts, and the solids that have just moved, do to one body: carry it, push it, or crush it.
#pragma once

#include "motion/continuous/sweep.h"

// Comes before the body's own motion. It leaves in `squeezedAxes` those on which the body must hold still.
void kinFollowMovers(KinSweep *sweep);

// Comes after it, and decides whether the body is still crushed.
void kinCheckSqueeze(KinSweep *sweep);
