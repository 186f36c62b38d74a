#include "motion/move.h"

#include "motion/continuous/continuous.h"
#include "motion/push_out.h"

// Multiplying by zero gives NaN for an infinity, and zero for any other number.
static bool isSumFinite(const double a[3], const double b[3]) {
    return (a[KIN_X] + b[KIN_X]) * 0 + (a[KIN_Y] + b[KIN_Y]) * 0 + (a[KIN_Z] + b[KIN_Z]) * 0 == 0;
}

static bool isFinite(const double vector[3]) {
    return vector[KIN_X] * 0 + vector[KIN_Y] * 0 + vector[KIN_Z] * 0 == 0;
}

bool kinMoveBody(KinMoveContext *context, KinBody *body, const double motion[3]) {
    if (!isSumFinite(body->place.at, motion)) return kinMoveFail(context, KIN_OVERFLOW, body->id);
    body->crushed = false;
    for (int kind = 0; kind < KIN_CONTACT_KINDS; kind++) body->contacts[kind].solid = 0;

    switch (context->settings->mode) {
    case KIN_PUSH_OUT: kinMoveByPushOut(context, body, motion); break;
    case KIN_CONTINUOUS: kinMoveContinuously(context, body, motion); break;
    }
    if (!isFinite(body->place.at) || !isFinite(body->velocity)) kinMoveFail(context, KIN_OVERFLOW, body->id);
    return !context->fault;
}
