// A short cut through the ticks in which nothing happens. Nearly always, a body either flies through empty space or
// lands or slides on a level floor, and every set of rules gives the same simple result for those. So each body keeps a
// clearing: a box known to be empty but for such a floor. While it stays in there, its tick looks at no solid at all.
//
// It changes no result by a single bit: anything that it is not sure of, it leaves to the full rules. A step with a
// broadphase never takes it, which is how the specs compare the two.
#pragma once

#include "motion/step.h"

// Moves the step's bodies from this row on, and returns the row of the first that needs the full rules.
uint32_t kinCoast(KinStep *step, uint32_t row);
