#include "motion/slide/walk.h"

#include "motion/slide/contact.h"

typedef struct Walk {
    KinSlider *slider;
    KinFooting *footing;
    KinVec heading;  // the way that the body wants to go
    KinPlanes walls; // Those that the body is pressed against, with their true normals.
    double left;     // The share of the motion that is still to go,
    double stride;   // the most of it that is done before the ground is looked for again,
    double leastStride;
} Walk;

typedef enum Outcome { GOES_ON, HAS_STOPPED, LEFT_THE_GROUND } Outcome;

// The walls as a body meets them that keeps to the plane of its ground. A steep slope thus leads it no higher.
static KinPlanes seenFromGround(const Walk *walk) {
    KinVec ground = walk->footing->normal;
    KinPlanes seen = {.count = walk->walls.count};
    for (int at = 0; at < seen.count; at++) {
        KinVec normal = walk->walls.normals[at];
        seen.normals[at] = kinUnit(kinHorizontal(kinAddScaled(normal, ground, -normal.y / ground.y)));
    }
    return seen;
}

// The square of a very long motion would overflow.
static double runOf(KinVec motion) {
    return kinLargestPart(motion) < 1e100 ? kinLength(motion) : fabs(motion.x) + fabs(motion.z);
}

static double gradientOf(KinVec normal) {
    return kinLength(kinHorizontal(normal)) / normal.y;
}

// Rounding would let a body that has no gap to the ground sink, until it caught on an edge.
static void regainSkin(KinSlider *slider, const KinFooting *footing) {
    double skin = kinSkinOf(&footing->hit.obstacle, footing->normal);
    if (footing->hit.gap >= skin / 2 - slider->tolerance) return;
    KinSlideHit above;
    kinSliderCast(slider, kinScale(KIN_UP, kinMin((skin - footing->hit.gap) / footing->normal.y, KIN_SLACK)), &above);
}

// A walk that never goes backward cannot go round in a circle.
static bool hasGoneBack(const Walk *walk, KinVec start) {
    return kinDot(kinSub(walk->slider->shape.center, start), walk->heading) < 0;
}

// Goes level until the body is past the riser's plane, whose normal points against `into`. Returns the share of
// `motion` that this did. Stairs may run along a wall that the body also presses against.
static double crossRiser(KinSlider *slider, KinVec into, KinVec motion) {
    KinVec start = slider->shape.center;
    KinPlanes walls = {0};
    double left = 1;
    for (int turn = 0; turn < 2 && kinDot(kinSub(slider->shape.center, start), into) < KIN_SLACK; turn++) {
        KinSlideHit hit;
        if (!kinSliderCast(slider, kinScale(kinPlanesClip(&walls, motion), left), &hit)) return 1;
        left *= 1 - hit.fraction;
        kinPlanesAdd(&walls, kinUnit(kinHorizontal(hit.normal)));
    }
    return 1 - left;
}

// Goes up, over the riser and down again. Returns the share of `motion` that this did, or 0 when it is no step. Going
// too far can put a capsule on the edge of the step after, which is too high, so it also tries less far.
static double climbStep(Walk *walk, const KinSlideHit *riser, KinVec motion) {
    enum { TRIES = 4 };
    KinSlider *slider = walk->slider;
    KinVec start = slider->shape.center, into = kinUnit(kinScale(kinHorizontal(riser->normal), -1));
    double highest = walk->footing->height + slider->body->stepHeight + KIN_SLACK;
    double feet = kinFeetOf(&slider->shape), share = 1;
    KinSlideHit above;
    kinSliderCast(slider, kinScale(KIN_UP, kinMax(highest + KIN_SKIN - feet, 0)), &above);

    KinVec raised = slider->shape.center;
    double drop = raised.y - start.y + runOf(motion) * kinSteepestGradient(slider);
    for (int attempt = 0; attempt < TRIES; attempt++) {
        share *= crossRiser(slider, into, kinScale(motion, share));
        if (kinDot(kinSub(slider->shape.center, start), into) <= slider->tolerance) break;
        KinFooting top;
        if (kinSettle(slider, (KinGroundReach){drop, 0, highest}, &top) && top.height <= highest &&
            !hasGoneBack(walk, start) && kinDot(kinSub(slider->shape.center, start), into) > slider->tolerance) {
            *walk->footing = top;
            return share;
        }
        slider->shape.center = raised;
        share /= 2;
    }
    slider->shape.center = start;
    return 0;
}

// `rest` is what is left of this stride, and `share` the part of the walk that it stands for. `way` is all of the walk,
// as far as the walls allow it.
static void meetObstacle(Walk *walk, const KinSlideHit *hit, KinVec way, KinVec rest, double share) {
    double climbed = walk->slider->body->stepHeight > 0 ? climbStep(walk, hit, rest) : 0;
    walk->left -= share * climbed;
    if (climbed > 0) return;
    kinPlanesAdd(&walk->walls, hit->normal);
    KinPlanes walls = seenFromGround(walk);
    // A crate in the way has to make room for the later strides too.
    kinMeetWall(walk->slider, hit, &walls, kinAddScaled(rest, way, kinMax(walk->left - share, 0)));
}

// One straight piece of a walk, along the plane of the ground that it began on.
typedef struct Stride {
    KinVec start;
    KinFooting footing; // at the start
    double share;       // of the walk, as far as the stride got
    double run;         // how far that was horizontally
} Stride;

typedef enum Descent { ON_GROUND, IN_THE_AIR, SLID_BACK, TOO_LONG } Descent;

// Takes the body from the end of a stride down to where the ground really is.
static Descent descend(Walk *walk, const Stride *stride, KinVec motion) {
    KinSlider *slider = walk->slider;
    double stepHeight = slider->body->stepHeight, rise = kinMax(slider->shape.center.y - stride->start.y, 0);
    KinGroundReach reach = {.drop = stepHeight + rise + stride->run * kinSteepestGradient(slider),
                            .slip = runOf(motion) * stride->share - stride->run,
                            .highestEdge = stride->footing.height + stepHeight + rise + KIN_SLACK};
    if (!kinSettle(slider, reach, walk->footing)) return IN_THE_AIR;
    if (hasGoneBack(walk, stride->start)) return SLID_BACK;

    // A drop that the slopes at both ends do not explain is a ledge, or else a slope between them. Shorter strides tell
    // which.
    double gradient = kinMax(gradientOf(stride->footing.normal), gradientOf(walk->footing->normal));
    bool isExplained = stride->start.y - slider->shape.center.y <= stepHeight + stride->run * gradient + KIN_SLACK;
    return isExplained || stride->share <= walk->leastStride ? ON_GROUND : TOO_LONG;
}

// Whether a stride that found no ground has taken the body up a steep face instead, where it would only slide back.
// That face is then a wall to it.
static bool hasGoneUpCliff(KinSlider *slider, const Stride *stride, KinVec level, KinSlideHit *hit) {
    KinVec end = slider->shape.center;
    KinSlideHit below;
    bool hasRisen = end.y > stride->start.y && kinSliderCast(slider, kinScale(KIN_UP, stride->start.y - end.y), &below);
    slider->shape.center = end;
    if (!hasRisen || !(kinDot(below.normal, level) < 0)) return false;
    *hit = below;
    hit->normal = kinUnit(kinHorizontal(below.normal));
    return true;
}

static Outcome takeStride(Walk *walk, KinVec motion) {
    KinSlider *slider = walk->slider;
    KinPlanes walls = seenFromGround(walk);
    double share = kinMin(walk->left, walk->stride);
    KinVec way = kinPlanesClip(&walls, motion), level = kinScale(way, share);
    if (kinLargestPart(level) <= slider->tolerance / 64) return HAS_STOPPED;

    Stride stride = {.start = slider->shape.center, .footing = *walk->footing};
    KinSlideHit hit;
    bool isBlocked = kinSliderCast(slider, kinAlongGround(level, stride.footing.normal), &hit);
    double fraction = isBlocked ? hit.fraction : 1, top = slider->shape.center.y;
    stride.share = share * fraction;
    stride.run = runOf(level) * fraction;

    Descent descent = ON_GROUND;
    if (isBlocked && kinIsWalkable(slider, hit.normal)) {
        *walk->footing = kinFootingOn(slider, &hit);
        isBlocked = false;
    } else if (fraction > 0) {
        descent = descend(walk, &stride, motion);
    }
    if (descent == IN_THE_AIR && !hasGoneUpCliff(slider, &stride, level, &hit)) {
        walk->left -= stride.share;
        return LEFT_THE_GROUND;
    }
    if (descent != ON_GROUND) {
        slider->shape.center = stride.start;
        *walk->footing = stride.footing;
        if (descent == TOO_LONG) walk->stride = stride.share / 2;
        else if (isBlocked || descent == IN_THE_AIR) meetObstacle(walk, &hit, way, level, share);
        else return HAS_STOPPED;
        return GOES_ON;
    }

    walk->left -= stride.share;
    if (kinSliderHasLeft(slider, stride.start)) walk->walls.count = 0;
    // Past a crest the body was in the air, and what it hit there may not be in its way.
    if (isBlocked && top - slider->shape.center.y <= KIN_SLACK) {
        meetObstacle(walk, &hit, way, kinScale(level, 1 - fraction), share - stride.share);
    }
    kinSliderCommit(slider);
    return GOES_ON;
}

// Each stride starts from the motion that was wanted, and not from what the last wall left of it. So a body only ever
// gets further the way that it wants to go, and comes to rest in a corner.
bool kinSlideWalk(KinSlider *slider, KinVec motion, double *left, KinFooting *footing) {
    enum { MOST_STRIDES = 128, MAX_TURNS = 1024, MAX_TURNS_ON_THE_SPOT = 24 };
    motion = kinHorizontal(motion);
    double length = kinLargestPart(motion);
    if (length == 0) return true;
    regainSkin(slider, footing);

    double stride = kinClamp(slider->width / 2 / length, 1.0 / MOST_STRIDES, 1);
    Walk walk = {.slider = slider, .footing = footing, .left = *left, .stride = stride, .leastStride = stride / 16};
    walk.heading = (KinVec){motion.x / length, 0, motion.z / length};
    Outcome outcome = GOES_ON;
    KinVec spot = slider->shape.center;
    for (int turn = 0, end = MAX_TURNS_ON_THE_SPOT; outcome == GOES_ON && walk.left > 0 && turn < end; turn++) {
        outcome = takeStride(&walk, motion);
        if (turn >= MAX_TURNS || !kinSliderHasLeft(slider, spot)) continue;
        spot = slider->shape.center;
        end = turn + MAX_TURNS_ON_THE_SPOT;
    }
    *left = walk.left;
    return outcome != LEFT_THE_GROUND;
}
