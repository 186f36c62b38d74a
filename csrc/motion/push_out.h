// The default rules: move along one axis at a time, and push the body out of what it then overlaps.
#pragma once

#include "motion/step.h"

bool kinPushOutRun2D(KinStep *step);
bool kinPushOutRun3D(KinStep *step);
