// Continuous mode: each axis is swept in turn, so a body never enters a solid.
#pragma once

#include "motion/context.h"

// These do the work of kinMoveBody, kinShoveBody and kinFindSupports, and leave any fault in the context.
void kinMoveContinuously(KinMoveContext *context, KinBody *body, const double wanted[3]);
void kinShoveContinuously(KinMoveContext *context, KinBody *body, KinCause cause, const double *moverShift, int axis,
                          double distance);
void kinKeepContinuousSupports(KinMoveContext *context, KinBody *body);
