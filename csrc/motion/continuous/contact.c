#include "motion/continuous/contact.h"

#include "space/impact.h"

KinFace kinSideThatMeets(const KinSweep *sweep, const KinObstacle *obstacle, KinFace face) {
    double gradient = kinObstacleGradient(obstacle, face);
    bool isSteep = sweep->context->settings->topDown ? fabs(gradient) > 1 : kinSweepIsSteep(sweep, obstacle, face);
    if (isSteep) return kinFaceToward(obstacle->slopeAxis, gradient * kinFaceSign(face));
    return kinFaceToward(kinFaceAxis(face), -kinFaceSign(face));
}

static void reportFace(KinSweep *sweep, const KinObstacle *obstacle, KinFace face, KinFace side, double blocked) {
    KinMoveContext *context = sweep->context;
    double normal[3], velocity[3];
    kinObstacleNormal(obstacle, face, normal);
    for (int axis = 0; axis < 3; axis++) {
        bool isForced = sweep->forcedBy && context->dt > 0;
        velocity[axis] = isForced ? sweep->forcedBy[axis] / context->dt : sweep->body->velocity[axis];
    }
    KinBodyInHit own = {sweep->body->id, sweep->cause, side, blocked, sweep->moverShift};
    kinReportHit(context, &own, obstacle, normal, velocity);
}

void kinSweepReport(KinSweep *sweep, const KinObstacle *obstacle, KinFace face, KinFace side, double blocked) {
    if (!kinIsReported(sweep->context, sweep->cause)) return;
    kinPassSensors(sweep->context, sweep->body);
    reportFace(sweep, obstacle, face, side, blocked);

    double onward[3] = {0};
    onward[kinFaceAxis(side)] = kinFaceSign(side);
    for (uint32_t number = 0; number < kinSweepCount(sweep); number++) {
        const KinObstacle *other = kinObstacleAt(sweep, number);
        KinImpact impact;
        if (!other || (other->id == obstacle->id && other->part == obstacle->part)) continue;
        if (!kinTimeOfImpact(other, &sweep->box, onward, &impact) || impact.face == KIN_NO_FACE) continue;
        if (impact.earliest <= 0 && kinSideThatMeets(sweep, other, impact.face) == side) {
            reportFace(sweep, other, impact.face, side, blocked);
        }
    }
}

static void noteContact(KinContact *contact, const KinObstacle *obstacle, KinFace face) {
    contact->solid = obstacle->id;
    contact->cellKind = obstacle->cellKind;
    kinObstacleNormal(obstacle, face, contact->normal);
}

void kinSweepTouch(KinSweep *sweep, const KinObstacle *obstacle, KinFace face, double blocked) {
    bool isWall = sweep->context->settings->topDown || kinSweepIsSteep(sweep, obstacle, face);
    KinContactKind kind = isWall ? KIN_WALL : kinContactKindOf(kinFaceAxis(face), kinFaceSign(face));
    noteContact(&sweep->body->contacts[kind], obstacle, face);
    if (kinIsReported(sweep->context, sweep->cause)) {
        kinSweepReport(sweep, obstacle, face, kinSideThatMeets(sweep, obstacle, face), blocked);
    }
}

void kinSweepTouchWall(KinSweep *sweep, const KinSweepHit *hit, KinFace side, double blocked) {
    noteContact(&sweep->body->contacts[KIN_WALL], &hit->obstacle, hit->face);
    kinSweepReport(sweep, &hit->obstacle, hit->face, side, blocked);
}
