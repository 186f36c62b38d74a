// Carries a body along with the mover or the belt that it stands on.
#pragma once

#include "motion/continuous/sweep.h"

// `start` is the body's box when the tick began, and the obstacles must include all round it.
void kinRide(KinSweep *sweep, const KinBox *start);
