// The default rules: move along one axis at a time, and push the body out of what it then overlaps.
#pragma once

#include "motion/step.h"

// The tick of one row of the step's bodies. Both return false after a fault.
bool kinPushOut2D(KinStep *step, uint32_t row);
bool kinPushOut3D(KinStep *step, uint32_t row);
