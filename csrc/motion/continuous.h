// The rules of `continuous = true`: each axis is swept, so a body never enters a solid.
#pragma once

#include "motion/step.h"

bool kinContinuousRun(KinStep *step);
