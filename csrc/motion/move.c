#include "motion/move.h"

#include "motion/continuous/continuous.h"
#include "motion/push_out.h"
#include "motion/slide/slide.h"

// An infinity or a NaN would show in the sum, so the parts need a look of their own only if that is not finite.
KIN_INLINE bool isFinite(const double vector[3]) {
    return kinIsFinite(vector[KIN_X] + vector[KIN_Y] + vector[KIN_Z]) ||
           (kinIsFinite(vector[KIN_X]) && kinIsFinite(vector[KIN_Y]) && kinIsFinite(vector[KIN_Z]));
}

// Goes from the world to its mirror image, or back.
static void flip(KinMoveContext *context, KinBody *body) {
    context->isFlipped = !context->isFlipped;
    kinPlaceFlip(&body->place);
    body->start[KIN_Y] = -body->start[KIN_Y];
    body->velocity[KIN_Y] = -body->velocity[KIN_Y];
    if (body->rodeMover) body->moverShift[KIN_Y] = -body->moverShift[KIN_Y];
    for (KinContact *contact = body->contacts; contact < body->contacts + KIN_CONTACT_KINDS; contact++) {
        if (contact->solid) contact->normal[KIN_Y] = -contact->normal[KIN_Y];
    }
}

KIN_INLINE void begin(KinMoveContext *context, KinBody *body) {
    body->crushed = body->rodeMover = false;
    for (int kind = 0; kind < KIN_CONTACT_KINDS; kind++) body->contacts[kind].solid = 0;
    if (KIN_UNLIKELY(context->sensors)) {
        context->lastPassed = kinPlaceBox(&body->place);
        for (uint32_t at = 0; at < context->sensors->count; at++) context->sensors->items[at].isCrossed = false;
    }
    if (body->isUpsideDown) flip(context, body);
}

KIN_INLINE bool end(KinMoveContext *context, KinBody *body) {
    kinPassSensors(context, body);
    if (body->isUpsideDown) flip(context, body);
    if (!isFinite(body->place.at) || !isFinite(body->velocity)) kinMoveFail(context, KIN_OVERFLOW, body->id);
    return !context->fault;
}

bool kinMoveBody(KinMoveContext *context, KinBody *body, const double motion[3]) {
    const double *at = body->place.at;
    const double target[3] = {at[KIN_X] + motion[KIN_X], at[KIN_Y] + motion[KIN_Y], at[KIN_Z] + motion[KIN_Z]};
    if (!isFinite(target)) return kinMoveFail(context, KIN_OVERFLOW, body->id);
    begin(context, body);
    double mirrored[3];
    if (body->isUpsideDown) {
        for (int axis = 0; axis < 3; axis++) mirrored[axis] = axis == KIN_Y ? -motion[axis] : motion[axis];
        motion = mirrored;
    }
    switch (context->settings->mode) {
    case KIN_PUSH_OUT: kinMoveByPushOut(context, body, motion); break;
    case KIN_CONTINUOUS: kinMoveContinuously(context, body, motion); break;
    case KIN_SLIDE: kinMoveBySliding(context, body, motion); break;
    }
    return end(context, body);
}

bool kinShoveBody(KinMoveContext *context, KinBody *body, const KinShove *shove) {
    KIN_ASSERT(context->settings->mode != KIN_PUSH_OUT);
    // Its hits have the speed of the shove.
    for (int axis = 0; axis < 3; axis++) {
        bool isShoved = axis == shove->axis && context->dt > 0;
        body->velocity[axis] = isShoved ? kinMax(kinMin(shove->distance / context->dt, DBL_MAX), -DBL_MAX) : 0;
    }
    begin(context, body);
    double up = body->isUpsideDown ? -1 : 1, shift[3];
    for (int axis = 0; shove->moverShift && axis < 3; axis++) {
        shift[axis] = shove->moverShift[axis] * (axis == KIN_Y ? up : 1);
    }
    const double *moverShift = shove->moverShift ? shift : NULL;
    double distance = shove->distance * (shove->axis == KIN_Y ? up : 1);
    if (context->settings->mode == KIN_SLIDE)
        kinShoveBySliding(context, body, shove->cause, moverShift, shove->axis, distance);
    else kinShoveContinuously(context, body, shove->cause, moverShift, shove->axis, distance);
    return end(context, body);
}

bool kinFindSupports(KinMoveContext *context, const KinBody *body) {
    KIN_ASSERT(context->settings->mode != KIN_PUSH_OUT);
    KinBody copy = *body;
    begin(context, &copy);
    if (context->settings->mode == KIN_SLIDE) kinKeepSlidingSupports(context, &copy);
    else kinKeepContinuousSupports(context, &copy);
    context->isFlipped = false;
    return !context->fault;
}
