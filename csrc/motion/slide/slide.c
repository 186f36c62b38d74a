#include "motion/slide/slide.h"

#include "motion/slide/carry.h"
#include "motion/slide/contact.h"
#include "motion/slide/depenetrate.h"
#include "motion/slide/fly.h"
#include "motion/slide/force.h"
#include "motion/slide/walk.h"

static KinVec holdStill(KinSlider *slider, unsigned axes, KinVec motion) {
    double numbers[3];
    kinVecStore(motion, numbers);
    for (int axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) numbers[axis] = slider->body->velocity[axis] = 0;
    }
    slider->velocity = kinVecOf(slider->body->velocity);
    return kinVecOf(numbers);
}

// A body walks while it has ground and is not moving up, and otherwise flies. It may change over within a tick.
static void move(KinSlider *slider, KinVec motion) {
    enum { MAX_LANDINGS = 8 };
    KinBody *body = slider->body;
    KinFooting footing;
    bool isRising = body->velocity[KIN_Y] > 0, hasLanded = false;
    bool stands = !isRising && kinFindFooting(slider, body->onGround, &footing);
    double left = 1;
    for (int landings = 0; landings < MAX_LANDINGS; landings++) {
        if (stands && kinSlideWalk(slider, motion, &left, &footing)) break;
        stands = kinSlideFly(slider, &motion, &left, isRising ? NULL : &footing);
        hasLanded |= stands;
        if (stands) continue;
        stands = body->velocity[KIN_Y] <= 0 && kinFindFooting(slider, false, &footing);
        break;
    }

    body->onGround = stands;
    body->contacts[KIN_GROUND].solid = 0;
    if (!stands) return;
    kinNoteContact(slider, KIN_GROUND, &footing.hit.obstacle, footing.hit.normal);
    if (!hasLanded) kinReportSlideHit(slider, &footing.hit, KIN_BOTTOM, motion);
    kinBodyStop(body, KIN_Y, 1);
}

void kinMoveBySliding(KinMoveContext *context, KinBody *body, const double wanted[3]) {
    KinSlider slider;
    KinKnownPlane room[KIN_KNOWN_PLANES];
    KinVec motion = kinVecOf(wanted);
    kinSliderBegin(&slider, room, context, body, motion);
    kinSlideWithMovers(&slider);
    if (body->squeezedAxes) motion = holdStill(&slider, body->squeezedAxes, motion);
    if (!kinSlideDepenetrate(&slider)) {
        body->crushed = slider.passesOverlaps = true;
        motion = holdStill(&slider, 1u << KIN_X | 1u << KIN_Y | 1u << KIN_Z, motion);
    }
    move(&slider, motion);
    if (body->squeezedAxes && kinSliderIsInsideMover(&slider)) body->crushed = true;
    else body->squeezedAxes = 0;
    kinSliderCommit(&slider);
}

void kinShoveBySliding(KinMoveContext *context, KinBody *body, KinCause cause, const double *moverShift, int axis,
                       double distance) {
    if (body->squeezedAxes >> axis & 1) return;
    KinSlider slider;
    KinKnownPlane room[KIN_KNOWN_PLANES];
    KinVec motion = kinVecAlong(axis, distance);
    kinSliderBegin(&slider, room, context, body, motion);
    slider.passesOverlaps = body->squeezedAxes != 0;
    slider.passesMovers = moverShift != NULL;
    slider.moverShift = moverShift;
    kinSlideForce(&slider, cause, motion, cause == KIN_PUSHED && axis != KIN_Y);
    kinSliderCommit(&slider);
}

void kinKeepSlidingSupports(KinMoveContext *context, KinBody *body) {
    KinSlider slider;
    KinKnownPlane room[KIN_KNOWN_PLANES];
    kinSliderBegin(&slider, room, context, body, KIN_ZERO);
    KinObstacles *obstacles = context->obstacles;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        if (kinRestsOn(&slider, &slider.shape, &obstacles->items[at])) obstacles->items[kept++] = obstacles->items[at];
    }
    obstacles->count = kept;
}
