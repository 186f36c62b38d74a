#include "motion/slide/carry.h"

#include "motion/slide/contact.h"
#include "motion/slide/depenetrate.h"
#include "motion/slide/force.h"
#include "motion/slide/ride.h"
#include "space/proxy.h"

// A body is pushed along a solid unless that takes it more than 4.5 times as far as the push alone would.
#define LEAST_YIELD 0.05

typedef struct Push {
    KinSlideHit hit;
    double time, depth;
    KinVec back; // the way from where the body is to where it first met the mover
} Push;

// Gathers every mover that has been where the body began the tick, or between there and where it is.
static void coverMovers(KinSlider *slider) {
    const KinMoveContext *context = slider->context;
    double back[3];
    kinVecStore(kinSub(kinVecOf(slider->body->start), slider->shape.center), back);
    KinBox box = kinBoxGrown(kinBoxSwept(kinRoundedBoxBounds(&slider->shape), back, 3), 2 * KIN_SLACK, 3);
    // A game's broadphase only knows where the movers are now.
    if (context->broadphase) box = kinBoxGrown(box, context->longestShift, 3);
    kinSliderCover(slider, &box);
}

// Seen from the mover, the body went from where it began to where it is. If that took it in, it must go back out.
static bool findPush(const KinSlider *slider, const KinObstacle *mover, Push *push) {
    KinRoundedBox from = slider->shape;
    from.center = kinAdd(kinVecOf(slider->body->start), kinVecOf(mover->shift));
    KinTouch touch;
    if (!kinSliderTouches(slider, mover, &from, kinSub(slider->shape.center, from.center), &touch) ||
        kinSliderIsInside(slider, mover, &from)) {
        return false;
    }
    double gap = kinClamp(touch.gap, 0, kinSkinOf(mover, touch.normal));
    double depth = touch.closing - touch.gap + gap;
    KinVec back = kinScale(kinSub(from.center, slider->shape.center), kinMin(depth / touch.closing, 1));
    *push = (Push){{*mover, touch.normal, 0, gap}, touch.time, depth, back};
    return true;
}

static bool findFirstPush(KinSlider *slider, bool countsOneWays, Push *first) {
    coverMovers(slider);
    bool isPushed = false;
    const KinObstacles *obstacles = slider->context->obstacles;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        const KinObstacle *mover = &obstacles->items[at];
        Push push;
        if (!mover->hasMoved || (mover->oneWay && !countsOneWays) || !findPush(slider, mover, &push)) continue;
        if (!isPushed || push.time < first->time || (push.time == first->time && push.depth > first->depth))
            *first = push;
        isPushed = true;
    }
    return isPushed;
}

// Ground lifts a body straight up and a ceiling presses it straight down. Anything else shoves it aside.
static KinVec headingOf(const KinSlider *slider, KinVec normal) {
    if (kinIsWalkable(slider, normal)) return KIN_UP;
    return kinIsCeiling(slider, normal) ? KIN_DOWN : kinUnit(kinHorizontal(normal));
}

// Takes the body in front of the mover's plane, along the planes that it is already against. Returns false when they
// leave it no way there.
static bool yieldTo(KinSlider *slider, const Push *push, KinPlanes *planes) {
    KinVec normal = push->hit.normal, heading = headingOf(slider, normal), way = kinPlanesClip(planes, heading);
    double yield = kinDot(way, normal);
    if (normal.y < slider->levelness) {
        kinNoteContact(slider, kinIsCeiling(slider, normal) ? KIN_CEILING : KIN_WALL, &push->hit.obstacle, normal);
        kinReportSlideHit(slider, &push->hit, kinSideAgainst(slider, normal), KIN_ZERO);
    }
    if (yield < LEAST_YIELD * kinDot(heading, normal)) return false;

    // Any other mover that this takes the body into has its own turn.
    KinVec motion = kinScale(way, push->depth / yield);
    KinSlideHit hit;
    slider->passesMovers = true;
    slider->forcingShift = push->hit.obstacle.shift;
    kinSliderBeginForce(slider, KIN_PUSHED, kinVecOf(slider->forcingShift));
    bool isBlocked = kinSliderCast(slider, motion, &hit);
    if (isBlocked) {
        KinFace side = kinSideAgainst(slider, hit.normal);
        kinNoteContact(slider, kinContactKindOf(kinFaceAxis(side), -kinFaceSign(side)), &hit.obstacle, hit.normal);
        kinReportSlideHit(slider, &hit, side, kinScale(motion, 1 - hit.fraction));
    }
    kinSliderEndForce(slider);
    slider->forcingShift = NULL;
    slider->passesMovers = false;
    kinPlanesAdd(planes, isBlocked ? hit.normal : normal);
    return true;
}

// The faces of a hollow mover that goes far can shut every way between them. Then it takes the body along instead.
static bool goAlong(KinSlider *slider, const Push *push) {
    KinVec start = slider->shape.center;
    KinSlideHit hit;
    slider->passesMovers = true;
    bool isBlocked = kinSliderCast(slider, push->back, &hit);
    slider->passesMovers = false;
    if (isBlocked) slider->shape.center = start;
    return !isBlocked;
}

static void yieldToPushes(KinSlider *slider) {
    enum { MAX_PUSHES = 32 };
    KinPlanes planes = {0};
    bool countsOneWays = true, mayGoAlong = true;
    Push push;
    for (int round = 0; findFirstPush(slider, countsOneWays, &push); round++) {
        if (round < MAX_PUSHES && yieldTo(slider, &push, &planes)) continue;
        if (push.hit.obstacle.oneWay) {
            countsOneWays = false;
            continue;
        }
        if (mayGoAlong) {
            mayGoAlong = false;
            if (goAlong(slider, &push)) continue;
        }
        // A press that is fast enough never overlaps the body at the end of a tick, but has crushed it all the same.
        slider->body->squeezedAxes |= 1u << kinMainAxis(headingOf(slider, push.hit.normal));
        slider->body->crushed = true;
        return;
    }
}

static bool isNearCarrier(const KinObstacles *obstacles) {
    for (uint32_t at = 0; at < obstacles->count; at++) {
        if (obstacles->items[at].hasMoved || kinHasFeature(obstacles->items[at].features, KIN_SURFACE)) return true;
    }
    return false;
}

void kinSlideWithMovers(KinSlider *slider) {
    KinBody *body = slider->body;
    slider->passesOverlaps = body->squeezedAxes != 0;
    if (slider->context->longestShift > 0 || isNearCarrier(slider->context->obstacles)) {
        coverMovers(slider);
        if (!body->wasRising) kinSlideRide(slider);
        yieldToPushes(slider);
    }
    if (body->squeezedAxes && !kinSliderIsInsideMover(slider)) body->squeezedAxes = 0;
    slider->passesOverlaps = body->squeezedAxes != 0;
}
