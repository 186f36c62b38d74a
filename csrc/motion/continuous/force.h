// Moves that a body is made to take, by a mover, a belt or another body.
#pragma once

#include "motion/continuous/sweep.h"

// Moves the body by `distance` along one axis. One that is pushed follows the ground that it stands on. One that is
// carried is not moved sideways while its feet are wholly on fixed ground. Returns whether it was stopped short.
bool kinForce(KinSweep *sweep, KinCause cause, int axis, double distance);
