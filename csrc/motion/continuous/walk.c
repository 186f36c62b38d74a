#include "motion/continuous/walk.h"

#include "motion/continuous/contact.h"
#include "motion/continuous/ground.h"

// Lifts the body onto what it is flush against, if that is low enough and the body fits there.
static bool stepUp(KinSweep *sweep, KinTravel travel) {
    double slack = 8 * kinTolerance(&sweep->box, KIN_Y), rise[3] = {0};
    KinBox probe = kinSweepProbe(sweep, travel.axis, travel.sign);
    for (;;) {
        KinBox raised = kinBoxMoved(probe, rise, 1);
        double more = kinSweepExit(sweep, &raised, KIN_Y, 1, false);
        if (more == 0) break;
        rise[KIN_Y] = kinFurtherBy(rise[KIN_Y], more);
        if (!(rise[KIN_Y] <= kinMin(sweep->body->stepHeight + slack, DBL_MAX))) return false;
    }
    double height = sweep->body->place.at[KIN_Y];
    KinSweepHit hit;
    KinGround ground;
    if (rise[KIN_Y] > 0 && !kinSweepBy(sweep, rise, &hit) && kinGroundTake(sweep, travel, slack, &ground)) return true;
    kinSweepPlace(sweep, KIN_Y, height);
    return false;
}

// A straight piece of the way.
typedef struct Stretch {
    double gradient, run;
} Stretch;

static const Stretch level = {0, INFINITY};

static Stretch alongGround(KinSweep *sweep, KinTravel travel, bool clings) {
    KinGround ground;
    if (clings && sweep->standing) {
        sweep->standing = kinGroundTake(sweep, travel, sweep->body->stepHeight, &ground);
        return sweep->standing ? (Stretch){ground.gradient, ground.run} : level;
    }
    bool rises = kinGroundFind(sweep, travel, 0, &ground) && ground.gradient > 0;
    return rises ? (Stretch){ground.gradient, ground.run} : level;
}

static Stretch alongCeiling(const KinSweep *sweep, KinTravel travel, const KinSweepHit *hit) {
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

    KinSweepHit hit;
    for (int stalls = 0; !sweep->context->fault;) {
        double from = at[axis], left = (target - from) * travel.sign, motion[3] = {0};
        double length = kinMin(left, kinMax(stretch.run, kinTolerance(&sweep->box, axis)));
        motion[axis] = length * travel.sign;
        motion[KIN_Y] = length * stretch.gradient;
        if (left <= 0) break;

        kinPassSensors(sweep->context, sweep->body);
        bool stopped = kinSweepBy(sweep, motion, &hit);
        if (!stopped && length == left) {
            kinSweepPlace(sweep, axis, target); // The stretches may not add up to the last bit.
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
            kinSweepTouch(sweep, &hit.obstacle, hit.face, 0);
            stretch = alongCeiling(sweep, travel, &hit);
        } else if (isGentle && kinFaceSign(hit.face) > 0) {
            kinSweepReport(sweep, &hit.obstacle, hit.face, KIN_BOTTOM, 0);
            stretch = alongGround(sweep, travel, clings);
        } else if (canStep && stepUp(sweep, travel)) {
            stretch = alongGround(sweep, travel, clings);
        } else {
            kinSweepTouchWall(sweep, &hit, kinFaceToward(axis, travel.sign), fabs(target - at[axis]));
            return true;
        }
    }
    return false;
}
