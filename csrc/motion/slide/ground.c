#include "motion/slide/ground.h"

// How far above the lowest point of a shape is the one that touches a surface with this normal.
static double aboveFeet(const KinRoundedBox *shape, KinVec normal) {
    return shape->radius * (1 - normal.y);
}

// An edge that a capsule meets with less y in its normal than this is beside it, and not under it.
#define LEAST_EDGE_LEVELNESS 0.03

// On stairs a capsule is mostly on an edge, where its own roundness makes the normal steep. So the edge of a walkable
// face holds it, up to a height that lets it go from one step to the next.
static bool isLowEdge(const KinSlider *slider, const KinObstacle *obstacle, KinVec normal) {
    return slider->shape.radius > 0 && normal.y > LEAST_EDGE_LEVELNESS &&
           aboveFeet(&slider->shape, normal) <= 2 * slider->body->stepHeight &&
           kinIsWalkable(slider, kinTopNormalOf(obstacle));
}

KinFooting kinFootingOn(const KinSlider *slider, const KinSlideHit *hit) {
    const KinRoundedBox *shape = &slider->shape;
    double drop = hit->gap / kinMax(hit->normal.y, LEAST_EDGE_LEVELNESS);
    return (KinFooting){*hit, hit->normal, kinFeetOf(shape) + aboveFeet(shape, hit->normal) - drop};
}

static bool isWithin(const KinSlider *slider, KinVec start, KinGroundReach reach) {
    KinVec moved = kinSub(slider->shape.center, start), slip = kinHorizontal(moved);
    return -moved.y <= reach.drop + KIN_SLACK &&
           kinDot(slip, slip) <= (reach.slip + KIN_SLACK) * (reach.slip + KIN_SLACK);
}

// After an edge it goes on looking, without moving the body, because one that also touches the floor stands on that.
bool kinSettle(KinSlider *slider, KinGroundReach reach, KinFooting *footing) {
    KinVec start = slider->shape.center, place = start, way = KIN_DOWN;
    KinPlanes planes = {0};
    double edgeLevelness = 0; // The y of the normal at the edge that holds the body, or 0.
    KinSlideHit hit;
    for (int turn = 0; turn < KIN_MAX_PLANES; turn++) {
        double length = reach.drop - (start.y - slider->shape.center.y) + KIN_GROUND_PROBE;
        if (!kinSliderCast(slider, kinScale(way, length), &hit) || !isWithin(slider, start, reach)) break;
        KinFooting found = kinFootingOn(slider, &hit);
        if (kinIsWalkable(slider, hit.normal)) {
            if (edgeLevelness > 0) slider->shape.center = place;
            *footing = found;
            return true;
        }
        if (hit.normal.y > edgeLevelness && found.height <= reach.highestEdge &&
            isLowEdge(slider, &hit.obstacle, hit.normal)) {
            if (edgeLevelness == 0) start = place = slider->shape.center;
            reach.drop = reach.slip = 0;
            edgeLevelness = hit.normal.y;
            *footing = found;
            footing->normal = KIN_UP;
            footing->hit.normal = kinTopNormalOf(&hit.obstacle);
        }

        kinPlanesAdd(&planes, hit.normal);
        way = kinPlanesClip(&planes, KIN_DOWN);
        if (!kinPlanesHold(slider, &planes, KIN_DOWN)) continue;
        if (edgeLevelness > 0) break;
        // The floor of a wedge is the line where its faces meet.
        *footing = found;
        footing->hit.normal = footing->normal = kinUnit(kinSub(way, KIN_DOWN));
        footing->height = kinFeetOf(&slider->shape);
        return true;
    }
    slider->shape.center = place;
    return edgeLevelness > 0;
}

bool kinRestsOn(const KinSlider *slider, const KinRoundedBox *shape, const KinObstacle *obstacle) {
    KinTouch touch;
    if (!kinSliderTouches(slider, obstacle, shape, kinScale(KIN_DOWN, KIN_GROUND_PROBE), &touch)) return false;
    if (touch.gap > kinSkinOf(obstacle, touch.normal) + KIN_SLACK || touch.gap < -KIN_SLACK) return false;
    return kinIsWalkable(slider, touch.normal) || (slider->body->onGround && isLowEdge(slider, obstacle, touch.normal));
}
