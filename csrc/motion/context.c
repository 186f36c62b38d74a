#include "motion/context.h"

bool kinMoveFail(KinMoveContext *context, KinFault fault, KinId culprit) {
    if (context->fault) return false;
    context->fault = fault;
    context->culprit = culprit;
    return false;
}

static void dropOneWays(KinObstacles *obstacles) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        if (!obstacles->items[at].oneWay) obstacles->items[kept++] = obstacles->items[at];
    }
    obstacles->count = kept;
}

bool kinGatherForBody(KinMoveContext *context, const KinBody *body, const KinBox *box) {
    if (!kinGather(&context->solids, box, context->obstacles)) {
        context->obstacles->count = 0;
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
    // Push-out knows no one-way solids, and has to meet them to say so.
    if (body->dropThrough && context->settings->mode != KIN_PUSH_OUT) dropOneWays(context->obstacles);
    return true;
}

void kinReportHit(KinMoveContext *context, KinHit hit, const KinObstacle *obstacle, const double normal[3],
                  const double velocity[3]) {
    hit.solid = obstacle->id;
    hit.part = obstacle->part;
    double closing = 0;
    for (int axis = 0; axis < 3; axis++) {
        double solidVelocity = obstacle->hasMoved && context->dt > 0 ? obstacle->shift[axis] / context->dt : 0;
        hit.normal[axis] = normal[axis];
        closing += (solidVelocity - velocity[axis]) * normal[axis];
    }
    hit.speed = kinMin(kinMax(closing, 0), DBL_MAX);

    KinHits *hits = context->hits;
    if (KIN_RESERVE(kinWorldMemory(kinSpaceWorld(context->solids.space)), *hits, hits->count + 1)) {
        hits->items[hits->count++] = hit;
    } else {
        kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
}
