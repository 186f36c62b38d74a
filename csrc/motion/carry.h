// What the movers' moves do to one body: carry it, push it, or crush it.
#pragma once

#include "motion/sweep.h"

// Returns one bit for each axis that the body is squeezed on, and must hold still on.
unsigned kinCarry(KinSweep *sweep);

// After the body's own move: decides whether it is still crushed, and remembers that for the next tick.
void kinCarryFinish(KinSweep *sweep, unsigned squeezedAxes);
