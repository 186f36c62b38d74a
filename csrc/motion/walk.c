#include "motion/walk.h"

#include "motion/footing.h"

// Lifts the body onto what it is flush against, if that is low enough and the body fits there.
static bool stepUp(KinSweep *sweep, KinTravel travel) {
    double slack = 8 * kinTolerance(&sweep->box, KIN_Y), rise[3] = {0};
    KinBox feeler = kinSweepFeeler(sweep, travel.axis, travel.sign);
    for (;;) {
        KinBox raised = kinBoxMoved(feeler, rise, 1);
        double more = kinSweepExit(sweep, &raised, KIN_Y, 1, false);
        if (more == 0) break;
        rise[KIN_Y] = kinFurtherBy(rise[KIN_Y], more);
        if (!(rise[KIN_Y] <= kinMin(sweep->body->stepHeight + slack, DBL_MAX))) return false;
    }
    double height = sweep->body->place.at[KIN_Y];
    KinHit hit;
    KinFooting footing;
    if (rise[KIN_Y] > 0 && !kinSweepBy(sweep, rise, &hit) && kinFootingTake(sweep, travel, slack, &footing))
        return true;
    kinSweepPlace(sweep, KIN_Y, height);
    return false;
}

// A straight piece of the way.
typedef struct Stretch {
    double gradient, run;
} Stretch;

static const Stretch level = {0, INFINITY};

static Stretch alongGround(KinSweep *sweep, KinTravel travel, bool clings) {
    KinFooting footing;
    if (clings && sweep->standing) {
        sweep->standing = kinFootingTake(sweep, travel, sweep->body->stepHeight, &footing);
        return sweep->standing ? (Stretch){footing.gradient, footing.run} : level;
    }
    bool rises = kinFootingFind(sweep, travel, 0, &footing) && footing.gradient > 0;
    return rises ? (Stretch){footing.gradient, footing.run} : level;
}

static Stretch alongCeiling(const KinSweep *sweep, KinTravel travel, const KinHit *hit) {
    return (Stretch){kinObstacleGradient(&hit->obstacle, hit->face) * travel.sign,
                     kinObstacleRun(&hit->obstacle, hit->face, &sweep->box, travel.sign)};
}

// The way is taken a stretch at a time, so that the result is the same at any speed.
bool kinWalk(KinSweep *sweep, int axis, double distance, bool clings) {
    enum { MAX_STALLS = 4 };
    const double *at = sweep->body->place.at;
    KinTravel travel = {axis, distance > 0 ? 1 : -1};
    double target = at[axis] + distance;
    Stretch stretch = clings && sweep->standing ? alongGround(sweep, travel, clings) : level;

    KinHit hit;
    for (int stalls = 0; !sweep->step->fault;) {
        double from = at[axis], left = (target - from) * travel.sign, motion[3] = {0};
        double length = kinMin(left, kinMax(stretch.run, kinTolerance(&sweep->box, axis)));
        motion[axis] = length * travel.sign;
        motion[KIN_Y] = length * stretch.gradient;
        if (left <= 0) break;

        bool stopped = kinSweepBy(sweep, motion, &hit);
        if (!stopped && length == left) {
            kinSweepPlace(sweep, axis, target); // the stretches may not add up to the last bit
            break;
        }
        stalls = fabs(at[axis] - from) > kinMin(length / 2, kinTolerance(&sweep->box, axis)) ? 0 : stalls + 1;
        if (!stopped) {
            stretch = alongGround(sweep, travel, clings);
            continue;
        }

        bool isGentle = kinFaceAxis(hit.face) == KIN_Y && !kinSweepIsSteep(sweep, &hit.obstacle, hit.face);
        bool canStep = kinFaceAxis(hit.face) == axis && sweep->standing && sweep->body->stepHeight > 0;
        if (stalls > MAX_STALLS) isGentle = canStep = false;
        if (isGentle && hit.face == KIN_SLANTED_BOTTOM && hit.obstacle.slopeAxis == axis && stretch.gradient <= 0 &&
            !sweep->standing) {
            kinSweepTouch(sweep, &hit.obstacle, hit.face);
            stretch = alongCeiling(sweep, travel, &hit);
        } else if ((isGentle && kinFaceSign(hit.face) > 0) || (canStep && stepUp(sweep, travel))) {
            stretch = alongGround(sweep, travel, clings);
        } else {
            // Whatever ends a walk is a wall, be it a ceiling that comes too low.
            sweep->body->touched[KIN_WALL] = hit.obstacle.id;
            kinObstacleNormal(&hit.obstacle, hit.face, sweep->body->normals[KIN_WALL]);
            return true;
        }
    }
    return false;
}
