#include "motion/continuous/ground.h"

static bool isOver(const KinBox *box, const KinBox *solid, int axis, double sign) {
    double tolerance = kinTolerance(box, axis);
    double pastLow = box->high[axis] - solid->low[axis], beforeHigh = solid->high[axis] - box->low[axis];
    return (sign > 0 ? pastLow >= -tolerance : pastLow > tolerance) &&
           (sign < 0 ? beforeHigh >= -tolerance : beforeHigh > tolerance);
}

// To a box, a slope is a slant and then a level crest as long as the box is: it rests on its corner, then on its base.
static void followSlope(const KinObstacle *obstacle, const KinBox *box, KinTravel travel, KinGround *ground) {
    double gradient = kinObstacleGradient(obstacle, KIN_SLANTED_TOP);
    double ahead = travel.axis == obstacle->slopeAxis ? gradient * travel.sign : 0;
    double slantDrop = kinObstacleGap(obstacle, KIN_SLANTED_TOP, box), belowCrest = slantDrop - ground->drop;
    double margin = fabs(gradient) * kinTolerance(box, obstacle->slopeAxis) + kinTolerance(box, KIN_Y) / 16;

    ground->drop = kinMax(ground->drop, slantDrop);
    if (belowCrest > (ahead < 0 ? -margin : margin)) {
        ground->face = KIN_SLANTED_TOP;
        ground->gradient = ahead;
        if (ahead > 0) ground->run = belowCrest / ahead;
    } else if (ahead < 0) {
        ground->run = belowCrest / ahead;
    }
}

bool kinGroundOn(const KinSweep *sweep, const KinObstacle *obstacle, KinTravel travel, double maxDrop,
                 KinGround *ground) {
    const KinBox *box = &sweep->box;
    if (obstacle->oneWay && obstacle->isFlipped) return false;
    if (!isOver(box, &obstacle->box, KIN_X, travel.axis == KIN_X ? travel.sign : 0) ||
        !isOver(box, &obstacle->box, KIN_Z, travel.axis == KIN_Z ? travel.sign : 0)) {
        return false;
    }
    ground->face = KIN_TOP;
    ground->drop = box->low[KIN_Y] - obstacle->box.high[KIN_Y];
    ground->gradient = 0;
    ground->run = -kinObstacleGap(obstacle, kinFaceToward(travel.axis, travel.sign), box);

    double tolerance = kinTolerance(box, KIN_Y);
    if (kinObstacleGradient(obstacle, KIN_SLANTED_TOP) != 0) {
        followSlope(obstacle, box, travel, ground);
        tolerance = kinObstacleTolerance(obstacle, KIN_SLANTED_TOP, box);
    }
    // A sweep may end all of the tolerance deep in a slant, and rounding may add to that. Nothing else would get the
    // body back out of a one-way solid.
    double depth = obstacle->oneWay && ground->face == KIN_SLANTED_TOP ? 2 * tolerance : tolerance;
    return ground->drop >= -depth && ground->drop <= maxDrop + 2 * tolerance &&
           !kinSweepIsSteep(sweep, obstacle, ground->face);
}

// Of two surfaces at one height, the one that rises more is the ground from here on.
static bool isBetter(const KinGround *a, const KinObstacle *obstacle, const KinGround *b, const KinBox *box,
                     KinTravel travel) {
    if (a->gradient != b->gradient) return a->gradient > b->gradient;
    if (travel.sign != 0 && a->run != b->run) return a->run > b->run;
    if (a->face != b->face) return a->face < b->face;
    return kinIsBetterContact(box, KIN_Y, obstacle, &b->obstacle);
}

bool kinGroundFind(KinSweep *sweep, KinTravel travel, double maxDrop, KinGround *ground) {
    KinBox below = sweep->box;
    below.low[KIN_Y] -= maxDrop;
    kinSweepCover(sweep, &below);

    // The highest ground is found first, and the best of those level with it after that. Being level within the
    // tolerance is not transitive, so one pass would depend on the order of the obstacles.
    KinGround other;
    double least = INFINITY;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (obstacle && kinGroundOn(sweep, obstacle, travel, maxDrop, &other)) least = kinMin(least, other.drop);
    }
    bool found = false;
    for (uint32_t number = 0; least < INFINITY && number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinObstacleAt(sweep, number);
        if (!obstacle || !kinGroundOn(sweep, obstacle, travel, kinMin(kinMax(least, 0), maxDrop), &other)) continue;
        if (found && !isBetter(&other, obstacle, ground, &sweep->box, travel)) continue;
        other.obstacle = *obstacle;
        other.drop = least;
        *ground = other;
        found = true;
    }
    return found;
}

bool kinGroundTake(KinSweep *sweep, KinTravel travel, double maxDrop, KinGround *ground) {
    if (!kinGroundFind(sweep, travel, maxDrop, ground)) return false;
    // An error that is a small part of the tolerance is left alone, so that a body at rest keeps its exact place.
    double height = sweep->body->place.at[KIN_Y];
    if (fabs(ground->drop) <= kinTolerance(&sweep->box, KIN_Y) / 2) return true;
    KinSweepHit hit;
    if (!kinSweepAlong(sweep, KIN_Y, -ground->drop, &hit) || ground->drop < 0) return true;

    // A slope too steep to stand on is in the way.
    kinSweepPlace(sweep, KIN_Y, height);
    return false;
}
