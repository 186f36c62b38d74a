// The default mode: move along one axis at a time, and push the body out of what it then overlaps.
#pragma once

#include "motion/context.h"

// It takes the arguments of kinMoveBody, and leaves any fault in the context.
void kinMoveByPushOut(KinMoveContext *context, KinBody *body, const double motion[3]);
