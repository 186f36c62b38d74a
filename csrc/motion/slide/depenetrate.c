#include "motion/slide/depenetrate.h"

// The six ways along the axes, and one straight away from the surfaces. Of ways that are equally long, the first is
// taken.
enum { WAYS = 7 };

static KinSolidRole roleOf(const KinSlider *slider, const KinObstacle *obstacle) {
    return slider->context->roleOf(slider->context, obstacle->id);
}

// Goes through the obstacles that the shape is inside, from number `*at` on. Returns NULL after the last.
static const KinObstacle *nextOverlap(KinSlider *slider, const KinRoundedBox *shape, uint32_t *at) {
    KinBox box = kinRoundedBoxBounds(shape);
    if (*at == 0) kinSliderCover(slider, &box);
    const KinObstacles *obstacles = slider->context->obstacles;
    while (*at < obstacles->count) {
        const KinObstacle *obstacle = &obstacles->items[(*at)++];
        if (!kinBoxReaches(&obstacle->box, &box, 3) || obstacle->oneWay) continue;
        if (kinSliderStaysClear(slider, *at - 1, shape->center, KIN_ZERO)) continue;
        if (kinSliderIsInside(slider, obstacle, shape)) return obstacle;
    }
    return NULL;
}

// The same without the movers that squeeze the body.
static const KinObstacle *nextToLeave(KinSlider *slider, const KinRoundedBox *shape, uint32_t *at) {
    for (const KinObstacle *obstacle; (obstacle = nextOverlap(slider, shape, at)) != NULL;) {
        bool squeezes = slider->body->squeezedAxes && roleOf(slider, obstacle) == KIN_MOVER &&
                        kinSliderIsInside(slider, obstacle, &slider->shape);
        if (!squeezes) return obstacle;
    }
    return NULL;
}

bool kinSliderIsInsideMover(KinSlider *slider) {
    uint32_t at = 0;
    for (const KinObstacle *obstacle; (obstacle = nextOverlap(slider, &slider->shape, &at)) != NULL;) {
        if (roleOf(slider, obstacle) == KIN_MOVER) return true;
    }
    return false;
}

// A direction that leads out of each surface that the body is in, and into none that it touches. It may be zero.
static KinVec awayFromSurfaces(KinSlider *slider) {
    KinPlanes near = {0}, inside = {0};
    const KinObstacles *obstacles = slider->context->obstacles;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        KinSeparation separation = kinSeparationOf(&obstacles->items[at], &slider->shape);
        if (obstacles->items[at].oneWay || separation.gap > KIN_SLACK) continue;
        kinPlanesAdd(&near, separation.normal);
        if (separation.gap < -slider->tolerance) kinPlanesAdd(&inside, separation.normal);
    }
    KinVec sum = KIN_ZERO;
    for (int at = 0; at < inside.count; at++) sum = kinAdd(sum, kinPlanesClip(&near, inside.normals[at]));
    return kinUnit(sum);
}

// How much further than `distance` the body must go along a way to leave all that it would be inside there.
static double furtherOut(KinSlider *slider, KinVec way, double distance) {
    if (kinLargestPart(way) == 0) return INFINITY;
    KinRoundedBox shape = kinRoundedBoxMoved(slider->shape, way, distance);
    double furthest = 0, least = slider->tolerance + 4 * DBL_EPSILON * distance;
    uint32_t at = 0;
    for (const KinObstacle *obstacle; (obstacle = nextToLeave(slider, &shape, &at)) != NULL;) {
        furthest = kinMax(furthest, kinMax(kinTimeToLeave(obstacle, &shape, way, slider->tolerance), least));
    }
    return furthest;
}

static int shortestOf(const KinSlider *slider, const double distances[WAYS]) {
    int best = 0;
    for (int way = 1; way < WAYS; way++) {
        if (distances[way] < distances[best] - slider->tolerance) best = way;
    }
    return best;
}

// The way that is shortest so far is always tried next, so that a long way out through a mountain is never explored.
static void leaveThroughAnything(KinSlider *slider, const KinVec ways[WAYS]) {
    enum { MAX_TRIES = 1 << 16 };
    double distances[WAYS] = {0};
    for (int tries = 0; tries < MAX_TRIES && !slider->context->fault; tries++) {
        int best = shortestOf(slider, distances);
        double more = furtherOut(slider, ways[best], distances[best]);
        if (more == 0) {
            slider->shape = kinRoundedBoxMoved(slider->shape, ways[best], distances[best]);
            return;
        }
        distances[best] += more;
    }
}

static bool leaveByOpenWay(KinSlider *slider, const KinVec ways[WAYS]) {
    double distances[WAYS];
    for (int way = 0; way < WAYS; way++) distances[way] = furtherOut(slider, ways[way], 0);
    KinVec start = slider->shape.center;
    bool passedOverlaps = slider->passesOverlaps, isOut = false;
    slider->passesOverlaps = true;
    for (int best; !isOut && kinIsFinite(distances[best = shortestOf(slider, distances)]);) {
        KinSlideHit hit;
        isOut = !kinSliderCast(slider, kinScale(ways[best], distances[best]), &hit);
        if (!isOut) slider->shape.center = start;
        distances[best] = INFINITY;
    }
    slider->passesOverlaps = passedOverlaps;
    return isOut;
}

bool kinSlideDepenetrate(KinSlider *slider) {
    bool isInside = false, isInsideLevel = false;
    uint32_t at = 0;
    for (const KinObstacle *obstacle; (obstacle = nextToLeave(slider, &slider->shape, &at)) != NULL;) {
        isInside = true;
        isInsideLevel |= roleOf(slider, obstacle) != KIN_SOLID_BODY;
    }
    if (!isInside) return true;
    KinVec ways[WAYS] = {KIN_UP, KIN_DOWN, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, awayFromSurfaces(slider)};
    if (!isInsideLevel) return leaveByOpenWay(slider, ways);
    leaveThroughAnything(slider, ways);
    return true;
}
