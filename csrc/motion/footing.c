#include "motion/footing.h"

static bool isOver(const KinBox *box, const KinBox *solid, int axis, double sign) {
    double tolerance = kinTolerance(box, axis);
    double pastLow = box->high[axis] - solid->low[axis], beforeHigh = solid->high[axis] - box->low[axis];
    return (sign > 0 ? pastLow >= -tolerance : pastLow > tolerance) &&
           (sign < 0 ? beforeHigh >= -tolerance : beforeHigh > tolerance);
}

// To a box, a slope is a slant and then a level crest as long as the box is: it rests on its corner, then on its base.
static void followSlope(const KinObstacle *obstacle, const KinBox *box, KinTravel travel, KinFooting *footing) {
    double gradient = kinObstacleGradient(obstacle, KIN_SLANTED_TOP);
    double ahead = travel.axis == obstacle->slopeAxis ? gradient * travel.sign : 0;
    double slantDrop = kinObstacleGap(obstacle, KIN_SLANTED_TOP, box), belowCrest = slantDrop - footing->drop;
    double margin = fabs(gradient) * kinTolerance(box, obstacle->slopeAxis) + kinTolerance(box, KIN_Y) / 16;

    footing->drop = kinMax(footing->drop, slantDrop);
    if (belowCrest > (ahead < 0 ? -margin : margin)) {
        footing->face = KIN_SLANTED_TOP;
        footing->gradient = ahead;
        if (ahead > 0) footing->run = belowCrest / ahead;
    } else if (ahead < 0) {
        footing->run = belowCrest / ahead;
    }
}

bool kinFootingOn(const KinSweep *sweep, const KinObstacle *obstacle, KinTravel travel, double maxDrop,
                  KinFooting *footing) {
    const KinBox *box = &sweep->box;
    if (!isOver(box, &obstacle->box, KIN_X, travel.axis == KIN_X ? travel.sign : 0) ||
        !isOver(box, &obstacle->box, KIN_Z, travel.axis == KIN_Z ? travel.sign : 0)) {
        return false;
    }
    footing->face = KIN_TOP;
    footing->drop = box->low[KIN_Y] - obstacle->box.high[KIN_Y];
    footing->gradient = 0;
    footing->run = -kinObstacleGap(obstacle, kinFaceToward(travel.axis, travel.sign), box);

    double tolerance = kinTolerance(box, KIN_Y);
    if (kinObstacleGradient(obstacle, KIN_SLANTED_TOP) != 0) {
        followSlope(obstacle, box, travel, footing);
        tolerance = kinObstacleTolerance(obstacle, KIN_SLANTED_TOP, box);
    }
    return footing->drop >= -tolerance && footing->drop <= maxDrop + 2 * tolerance &&
           !kinSweepIsSteep(sweep, obstacle, footing->face);
}

// Of two surfaces at one height, the one that rises more is the ground from here on.
static bool isBetter(const KinFooting *a, const KinObstacle *obstacle, const KinFooting *b, const KinBox *box,
                     KinTravel travel) {
    if (a->gradient != b->gradient) return a->gradient > b->gradient;
    if (travel.sign != 0 && a->run != b->run) return a->run > b->run;
    if (a->face != b->face) return a->face < b->face;
    return kinIsBetterContact(box, KIN_Y, &obstacle->box, obstacle->id, &b->obstacle.box, b->obstacle.id);
}

bool kinFootingFind(KinSweep *sweep, KinTravel travel, double maxDrop, KinFooting *footing) {
    KinBox below = sweep->box;
    below.low[KIN_Y] -= maxDrop;
    kinSweepCover(sweep, &below);

    // Two rounds, because "the same but for rounding" is no order to sort by.
    KinFooting other;
    double least = INFINITY;
    for (uint32_t number = 0; number < kinNeighbourCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (obstacle && kinFootingOn(sweep, obstacle, travel, maxDrop, &other)) least = kinMin(least, other.drop);
    }
    bool found = false;
    for (uint32_t number = 0; least < INFINITY && number < kinNeighbourCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (!obstacle || !kinFootingOn(sweep, obstacle, travel, kinMin(kinMax(least, 0), maxDrop), &other)) continue;
        if (found && !isBetter(&other, obstacle, footing, &sweep->box, travel)) continue;
        other.obstacle = *obstacle;
        other.drop = least;
        *footing = other;
        found = true;
    }
    return found;
}

bool kinFootingTake(KinSweep *sweep, KinTravel travel, double maxDrop, KinFooting *footing) {
    if (!kinFootingFind(sweep, travel, maxDrop, footing)) return false;
    // An error that is a small part of the tolerance is left alone, so that a body at rest keeps its exact place.
    double height = sweep->body->place.at[KIN_Y];
    if (fabs(footing->drop) <= kinTolerance(&sweep->box, KIN_Y) / 2) return true;
    KinHit hit;
    if (!kinSweepAlong(sweep, KIN_Y, -footing->drop, &hit) || footing->drop < 0) return true;

    // A slope too steep to stand on is in the way.
    kinSweepPlace(sweep, KIN_Y, height);
    return false;
}
