// The rules of `continuous = true`: each axis is swept, so a body never enters a solid.
#pragma once

#include "motion/step.h"

// The tick of one row of the step's bodies. Returns false after a fault.
bool kinContinuous(KinStep *step, uint32_t row);
