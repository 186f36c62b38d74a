#include "motion/continuous/fall.h"

#include "motion/continuous/contact.h"

// How far to one side the way ahead is clear, or infinity when that is too far.
static double sidestepFor(KinSweep *sweep, const KinBox *probe, int axis, double sign) {
    double limit = sweep->context->settings->cornerCorrection + kinTolerance(probe, axis), motion[3] = {0};
    while (fabs(motion[axis]) <= kinMin(limit, DBL_MAX)) {
        KinBox box = kinBoxMoved(*probe, motion, 1);
        double more = kinSweepExit(sweep, &box, axis, sign, true);
        if (more == 0) return motion[axis] == 0 ? INFINITY : fabs(motion[axis]);
        motion[axis] = sign * kinFurtherBy(fabs(motion[axis]), more);
    }
    return INFINITY;
}

bool kinSlipRoundCorner(KinSweep *sweep, int axis, double sign) {
    if (sweep->context->settings->cornerCorrection == 0) return false;
    KinBox probe = kinSweepProbe(sweep, axis, sign);
    int bestAxis = -1;
    double best = INFINITY;
    for (int way = 0; way < 2 * sweep->context->dimensions; way++) {
        int sideways = way / 2;
        double side = way % 2 ? 1 : -1, from = sweep->body->place.at[sideways];
        double distance = sideways == axis ? INFINITY : sidestepFor(sweep, &probe, sideways, side);
        if (!(distance < fabs(best) - kinTolerance(&probe, sideways))) continue;
        KinSweepHit hit;
        if (!kinSweepAlong(sweep, sideways, side * distance, &hit)) {
            bestAxis = sideways;
            best = side * distance;
        }
        kinSweepPlace(sweep, sideways, from);
    }
    if (bestAxis < 0) return false;
    kinSweepPlace(sweep, bestAxis, sweep->body->place.at[bestAxis] + best);
    return true;
}

static bool isSteep(const KinSweep *sweep, const KinSweepHit *hit) {
    return kinSweepIsSteep(sweep, &hit->obstacle, hit->face);
}

// Follows steep faces, from the one just hit, until one ends. In 3D it may follow two at once, down their crease.
// Takes what it used from `left`. Returns whether the body came to a stop, and then `hit` is what holds it up.
static bool slide(KinSweep *sweep, double sign, bool forced, double *left, KinSweepHit *hit) {
    enum { MAX_STALLS = 6 };
    double direction[3] = {0, sign, 0}, runs[3] = {INFINITY, INFINITY, INFINITY};
    for (int stalls = 0; stalls < MAX_STALLS && !sweep->context->fault;) {
        int axis = hit->obstacle.slopeAxis;
        double lean = sign / kinObstacleGradient(&hit->obstacle, hit->face);
        if (lean * direction[axis] < 0) return true;
        kinSweepTouch(sweep, &hit->obstacle, hit->face, 0);
        direction[axis] = lean;
        runs[axis] = kinObstacleRun(&hit->obstacle, hit->face, &sweep->box, lean > 0 ? 1 : -1) / fabs(lean);

        // Only the part of the fall that lies along the slope is kept, so that sliding is never faster than falling.
        double share = forced ? 1 : 1 / (1 + direction[KIN_X] * direction[KIN_X] + direction[KIN_Z] * direction[KIN_Z]);
        double run = kinMax(kinMin(runs[KIN_X], runs[KIN_Z]), kinTolerance(&sweep->box, KIN_Y));
        double height = kinMin(*left * share, run), from = sweep->body->place.at[KIN_Y];
        double motion[3] = {direction[KIN_X] * height, sign * height, direction[KIN_Z] * height};
        KinSweepHit next;
        if (!kinSweepBy(sweep, motion, &next)) {
            *left = height < run ? 0 : *left - height / share;
            return false;
        }
        double slid = fabs(sweep->body->place.at[KIN_Y] - from);
        *left = kinMax(*left - slid / share, 0);
        stalls = slid > kinTolerance(&sweep->box, KIN_Y) ? 0 : stalls + 1;
        runs[KIN_X] -= slid;
        runs[KIN_Z] -= slid;
        if (kinFaceAxis(next.face) != KIN_Y || kinFaceSign(next.face) == sign) return true;
        *hit = next;
        if (!isSteep(sweep, hit)) return true;
    }
    return true;
}

bool kinFall(KinSweep *sweep, double distance, bool forced) {
    KinBody *body = sweep->body;
    double sign = distance > 0 ? 1 : -1, left = fabs(distance);
    bool maySlip = sign > 0 && !forced;
    while (left > 0 && !sweep->context->fault) {
        KinSweepHit hit;
        double from = body->place.at[KIN_Y];
        kinPassSensors(sweep->context, body);
        if (!kinSweepAlong(sweep, KIN_Y, sign * left, &hit)) break;
        left = kinMax(left - fabs(body->place.at[KIN_Y] - from), 0);

        if (isSteep(sweep, &hit) && !slide(sweep, sign, forced, &left, &hit)) continue;
        if (maySlip && kinSlipRoundCorner(sweep, KIN_Y, sign)) {
            maySlip = false;
            continue;
        }
        if (isSteep(sweep, &hit)) {
            // A body that is wedged between steep faces stands, or it could never jump out again.
            kinBodyTouch(body, &hit.obstacle, KIN_Y, -sign);
            kinSweepReport(sweep, &hit.obstacle, hit.face, kinFaceToward(KIN_Y, sign), left);
        } else {
            kinSweepTouch(sweep, &hit.obstacle, hit.face, left);
        }
        return true;
    }
    return false;
}
