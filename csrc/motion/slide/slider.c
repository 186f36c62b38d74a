#include "motion/slide/slider.h"

// A body of no size would slip through a triangle, which has no thickness either.
#define LEAST_HALF_SIZE 0.0001

static double toleranceOf(const KinBox *box) {
    return kinMax(kinMax(kinTolerance(box, KIN_X), kinTolerance(box, KIN_Y)), kinTolerance(box, KIN_Z));
}

static void gatherRound(KinSlider *slider, const KinBox *box) {
    KinMoveContext *context = slider->context;
    slider->covered = kinBoxGrown(*box, 4 * KIN_SLACK, 3);
    KinBox region = kinBoxPadded(slider->covered, 3);
    context->obstacles->count = slider->knownBits = 0;
    if (!kinBoxIsFinite(&region, 3)) kinMoveFail(context, KIN_OVERFLOW, slider->body->id);
    if (context->fault || (context->broadphase && !kinAskAboutBox(context, slider->body, &region))) return;
    kinGatherForBody(context, slider->body, &region);
}

void kinSliderCover(KinSlider *slider, const KinBox *box) {
    if (!kinBoxContains(&slider->covered, box, 3)) gatherRound(slider, box);
}

// A longer move is cast a stretch at a time, so that a diagonal never gathers its whole bounding box.
static double longestCast(const KinSlider *slider) {
    return 8 * (kinLargestPart(slider->shape.half) + slider->shape.radius) + 1;
}

void kinSliderBegin(KinSlider *slider, KinKnownPlane room[KIN_KNOWN_PLANES], KinMoveContext *context, KinBody *body,
                    KinVec motion) {
    double half[3];
    for (int axis = 0; axis < 3; axis++) half[axis] = kinMax(body->place.below[axis], LEAST_HALF_SIZE);
    *slider = (KinSlider){.context = context, .body = body, .velocity = kinVecOf(body->velocity), .knownPlanes = room};
    slider->shape = kinRoundedBoxIn(kinVecOf(body->place.at), kinVecOf(half), body->isCapsule);
    slider->width = 2 * (kinMin(slider->shape.half.x, slider->shape.half.z) + slider->shape.radius);
    // The limit has room for a slope whose vertices were rounded to a few decimals.
    double gradient = kinSteepestGradient(slider);
    slider->levelness = (1 - 1e-6) / sqrt(1 + gradient * gradient);

    // This is all that the body is likely to meet. If it gets further, more is gathered then.
    KinBox region = kinRoundedBoxBounds(&slider->shape);
    slider->tolerance = toleranceOf(&region);
    if (kinLargestPart(motion) > longestCast(slider)) motion = KIN_ZERO;
    double sweep[3], climb = body->stepHeight + (fabs(motion.x) + fabs(motion.z)) * kinMin(gradient, 2);
    kinVecStore(motion, sweep);
    region = kinBoxSwept(region, sweep, 3);
    region.low[KIN_Y] -= 2 * climb + KIN_GROUND_PROBE;
    region.high[KIN_Y] += climb;
    double margin = context->broadphase ? 2 * context->longestShift : kinMin(context->longestShift, slider->width / 4);
    region = kinBoxGrown(region, margin, 3);
    gatherRound(slider, &region);
}

void kinSliderCommit(KinSlider *slider) {
    kinVecStore(slider->shape.center, slider->body->place.at);
    kinPassSensors(slider->context, slider->body);
}

bool kinSliderHeeds(const KinSlider *slider, const KinObstacle *obstacle) {
    if (slider->passesMovers && obstacle->hasMoved) {
        if (!slider->moverShift) return false;
        KinVec difference = kinSub(kinVecOf(obstacle->shift), kinVecOf(slider->moverShift));
        if (kinLargestPart(difference) <= slider->tolerance) return false;
    }
    return !slider->passesOverlaps || !kinSliderIsInside(slider, obstacle, &slider->shape);
}

// A top that is too steep to stand on still stops a body. The rounded side of a capsule slips past an edge.
static bool comesDownOnto(const KinSlider *slider, const KinObstacle *obstacle, const KinRoundedBox *shape,
                          const KinTouch *touch) {
    KinObstacle upright = *obstacle;
    if (upright.isFlipped) kinObstacleFlip(&upright);
    double top = kinTopNormalOf(&upright).y,
           least = top > 0.001 ? kinMin(top - 1e-9, slider->levelness) : slider->levelness;
    return (obstacle->isFlipped ? -touch->normal.y : touch->normal.y) >= least &&
           !kinSliderIsInside(slider, obstacle, shape);
}

KIN_INLINE bool touchesBy(const KinSlider *slider, const KinObstacle *obstacle, const KinRoundedBox *shape,
                          KinVec motion, double latest, KinTouch *touch) {
    return kinFindTouch(obstacle, shape, motion, slider->tolerance, latest, touch) &&
           (!obstacle->oneWay || comesDownOnto(slider, obstacle, shape, touch));
}

bool kinSliderTouches(const KinSlider *slider, const KinObstacle *obstacle, const KinRoundedBox *shape, KinVec motion,
                      KinTouch *touch) {
    return touchesBy(slider, obstacle, shape, motion, 1, touch);
}

typedef struct Stop {
    const KinObstacle *obstacle;
    KinTouch touch;
} Stop;

// How far the body would be from one stop's obstacle, had it backed away from the other's.
static double gapAfterLeaving(const KinRoundedBox *touching, const Stop *stop, const Stop *left) {
    KinRoundedBox shape = kinRoundedBoxMoved(*touching, left->touch.normal, KIN_SKIN);
    return kinSeparationOf(stop->obstacle, &shape).gap;
}

// Ties go by geometry, so that the order of the solids never shows in where a body ends.
static bool comesFirst(const KinSlider *slider, KinVec motion, const Stop *a, const Stop *b) {
    double earlier = b->touch.time - a->touch.time;
    if (fabs(earlier) * kinMax(a->touch.closing, b->touch.closing) > slider->tolerance / 2) return earlier > 0;

    KinRoundedBox touching = kinRoundedBoxMoved(slider->shape, motion, kinMin(a->touch.time, b->touch.time));
    KinVec turn = kinSub(a->touch.normal, b->touch.normal);
    if (kinLargestPart(turn) > 1e-4) {
        // Exactly at a seam, one side may be met by an edge that lies flush with the other. Leaving the true surface
        // leaves both.
        double advantage = gapAfterLeaving(&touching, b, a) - gapAfterLeaving(&touching, a, b);
        if (fabs(advantage) > 4 * slider->tolerance) return advantage > 0;
    } else {
        // Both are met at one point. A face counts before an edge, and an edge belongs to its most level face.
        bool isFace = kinIsFaceNormal(a->obstacle, a->touch.normal);
        if (isFace != kinIsFaceNormal(b->obstacle, b->touch.normal)) return isFace;
        double leveller = isFace ? 0 : kinTopNormalOf(a->obstacle).y - kinTopNormalOf(b->obstacle).y;
        if (leveller != 0) return leveller > 0;
    }
    if (kinLargestPart(turn) == 0) {
        KinBox box = kinRoundedBoxBounds(&touching);
        return kinIsBetterContact(&box, kinMainAxis(a->touch.normal), a->obstacle, b->obstacle);
    }
    if (turn.y != 0) return turn.y > 0;
    return turn.x != 0 ? turn.x > 0 : turn.z > 0;
}

// The body stops short along its own path, but the normal is taken where it would touch. Only there is it surely that
// of the surface as a whole, and not of an edge inside it.
static bool castOnce(KinSlider *slider, KinVec motion, KinSlideHit *hit) {
    double sweep[3];
    kinVecStore(motion, sweep);
    KinBox path = kinBoxSwept(kinRoundedBoxBounds(&slider->shape), sweep, 3);
    kinSliderCover(slider, &path);
    slider->tolerance = toleranceOf(&path);
    path = kinBoxGrown(path, -slider->tolerance / 2, 3);

    Stop first = {.touch.time = 1}, stop;
    const KinObstacles *obstacles = slider->context->obstacles;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        stop.obstacle = &obstacles->items[at];
        if (!kinBoxReaches(&stop.obstacle->box, &path, 3)) continue;
        if (kinSliderStaysClear(slider, at, slider->shape.center, kinScale(motion, first.touch.time))) continue;
        if (!kinSliderHeeds(slider, stop.obstacle)) continue;
        if (!touchesBy(slider, stop.obstacle, &slider->shape, motion, first.touch.time, &stop.touch)) continue;
        if (!first.obstacle || comesFirst(slider, motion, &stop, &first)) first = stop;
    }
    if (!first.obstacle) {
        slider->shape.center = kinAdd(slider->shape.center, motion);
        return false;
    }
    const KinTouch *touch = &first.touch;
    double room = touch->gap - kinSkinOf(first.obstacle, touch->normal);
    double fraction = room > slider->tolerance / 64 ? kinMin(room / touch->closing, 1) : 0;
    *hit = (KinSlideHit){*first.obstacle, touch->normal, fraction, touch->gap - fraction * touch->closing};
    slider->shape.center = kinAddScaled(slider->shape.center, motion, fraction);
    return true;
}

bool kinSliderCast(KinSlider *slider, KinVec motion, KinSlideHit *hit) {
    enum { FEW = 16 };
    double length = kinLargestPart(motion);
    if (length <= longestCast(slider)) return length > 0 && castOnce(slider, motion, hit);

    double stretch = kinMax(longestCast(slider) / length, DBL_MIN);
    for (double done = 0; done < 1 && !slider->context->fault;) {
        double share = kinMin(stretch, 1 - done);
        if (castOnce(slider, kinScale(motion, share), hit)) {
            hit->fraction = done + share * hit->fraction;
            return true;
        }
        done = share < stretch ? 1 : done + share;
        stretch = kinMax(slider->context->obstacles->count < FEW ? 2 * stretch : stretch, done / 64);
    }
    return false;
}
