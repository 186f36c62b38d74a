// Slide mode, for three dimensions: a body goes along its straight path, and slides along whatever it meets. These take
// the arguments of their counterparts in motion/move.h, and leave any fault in the context.
#pragma once

#include "motion/context.h"

void kinMoveBySliding(KinMoveContext *context, KinBody *body, const double wanted[3]);

void kinShoveBySliding(KinMoveContext *context, KinBody *body, KinCause cause, const double *moverShift, int axis,
                       double distance);

void kinKeepSlidingSupports(KinMoveContext *context, KinBody *body);
