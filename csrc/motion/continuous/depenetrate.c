#include "motion/continuous/depenetrate.h"

bool kinInflateThinBox(KinPlace *place, int dimensions) {
    bool inflated = false;
    for (int axis = 0; axis < dimensions; axis++) {
        double least = 3 * kinToleranceAt(place->at[axis], place->at[axis]);
        if (place->below[axis] + place->above[axis] >= least) continue;
        place->below[axis] += axis == KIN_Y ? 0 : least / 2;
        place->above[axis] += axis == KIN_Y ? least : least / 2;
        inflated = true;
    }
    return inflated;
}

// Each way is taken in turn, because in a corner no single move would clear all the faces.
void kinMakeRoomForInflation(KinSweep *sweep) {
    for (KinFace way = KIN_LEFT; way <= KIN_FRONT; way++) {
        int axis = kinFaceAxis(way);
        double most = 4 * kinTolerance(&sweep->box, axis), furthest = 0;
        for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
            const KinObstacle *obstacle = kinSweepGathered(sweep, number);
            if (obstacle->oneWay || !kinObstacleOverlaps(obstacle, &sweep->box)) continue;
            if (sweep->squeezed && kinIsMover(sweep, obstacle)) continue;
            double exit = kinObstacleExit(obstacle, &sweep->box, axis, kinFaceSign(way));
            if (exit <= most) furthest = kinMax(furthest, exit);
        }
        kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + furthest * kinFaceSign(way));
    }
}

// Of ways out that are equally long, the earliest here is taken.
static const KinFace ways[] = {KIN_TOP, KIN_BOTTOM, KIN_LEFT, KIN_RIGHT, KIN_BACK, KIN_FRONT};

// The way that is shortest so far is always tried next, so that a long way out through a mountain is never explored.
static void leaveThroughAnything(KinSweep *sweep) {
    double distances[6] = {0};
    for (int best = 0; !sweep->context->fault;) {
        int axis = kinFaceAxis(ways[best]);
        double sign = kinFaceSign(ways[best]), motion[3] = {0};
        motion[axis] = sign * distances[best];
        KinBox box = kinBoxMoved(sweep->box, motion, 1);
        double more = kinSweepExit(sweep, &box, axis, sign, false);
        if (more == 0) {
            kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + motion[axis]);
            return;
        }
        distances[best] = kinFurtherBy(distances[best], more);
        best = 0;
        for (int way = 1; way < 2 * sweep->context->dimensions; way++) {
            if (distances[way] < distances[best] - kinTolerance(&sweep->box, kinFaceAxis(ways[way]))) best = way;
        }
    }
}

// A sweep passes out of what the body starts inside, so it only hits the other solids.
static bool leaveByOpenWay(KinSweep *sweep) {
    KinFace best = KIN_NO_FACE;
    double shortest = INFINITY;
    for (int way = 0; way < 2 * sweep->context->dimensions; way++) {
        int axis = kinFaceAxis(ways[way]);
        KinBox box = sweep->box;
        double sign = kinFaceSign(ways[way]), from = sweep->body->place.at[axis];
        double distance = kinSweepExit(sweep, &box, axis, sign, false);
        if (!(distance < shortest - kinTolerance(&box, axis))) continue;
        KinSweepHit hit;
        if (!kinSweepAlong(sweep, axis, sign * distance, &hit)) {
            best = ways[way];
            shortest = distance;
        }
        kinSweepPlace(sweep, axis, from);
    }
    if (best == KIN_NO_FACE) return false;
    int axis = kinFaceAxis(best);
    kinSweepPlace(sweep, axis, sweep->body->place.at[axis] + kinFaceSign(best) * shortest);
    return true;
}

bool kinDepenetrate(KinSweep *sweep) {
    kinSweepCover(sweep, &sweep->box);
    bool isInsideBody = false;
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *obstacle = kinSweepGathered(sweep, number);
        if (obstacle->oneWay || !kinObstacleOverlaps(obstacle, &sweep->box)) continue;
        KinSolidRole role = kinRoleOf(sweep, obstacle);
        if (role == KIN_SOLID_BODY) {
            isInsideBody = true;
        } else if (role == KIN_FIXED_SOLID || !sweep->squeezed) {
            leaveThroughAnything(sweep);
            return true;
        }
    }
    return !isInsideBody || leaveByOpenWay(sweep);
}
