#include "motion/context.h"

#include "space/impact.h"

bool kinMoveFail(KinMoveContext *context, KinFault fault, KinId culprit) {
    if (context->fault) return false;
    context->fault = fault;
    context->culprit = culprit;
    return false;
}

// Turns a box of the move that is under way into one of the world.
static KinBox inWorld(const KinMoveContext *context, const KinBox *box) {
    return context->isFlipped ? kinBoxFlipped(*box) : *box;
}

bool kinAskAboutBox(KinMoveContext *context, const KinBody *body, const KinBox *box) {
    KinBox asked = inWorld(context, box);
    KinPlace place = kinPlaceOfBox(&asked, context->dimensions);
    double longestSide = 0;
    for (int axis = 0; axis < 3; axis++) longestSide = kinMax(longestSide, place.below[axis] + place.above[axis]);
    return kinIsFinite(longestSide) ? context->broadphase(context, &place)
                                    : kinMoveFail(context, KIN_OVERFLOW, body->id);
}

bool kinAskAboutBody(KinMoveContext *context, const KinBody *body) {
    if (!context->isFlipped) return context->broadphase(context, &body->place);
    KinPlace place = body->place;
    kinPlaceFlip(&place);
    return context->broadphase(context, &place);
}

static void dropOneWays(KinObstacles *obstacles) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        if (!obstacles->items[at].oneWay) obstacles->items[kept++] = obstacles->items[at];
    }
    obstacles->count = kept;
}

bool kinGatherForBody(KinMoveContext *context, const KinBody *body, const KinBox *box) {
    KinObstacles *obstacles = context->obstacles;
    KinBox flipped;
    if (context->isFlipped) flipped = kinBoxFlipped(*box);
    if (!kinGather(&context->solids, context->isFlipped ? &flipped : box, obstacles)) {
        obstacles->count = 0;
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
    // Push-out knows no one-way solids, and has to meet them to say so.
    if (body->dropThrough && context->settings->mode != KIN_PUSH_OUT) dropOneWays(obstacles);
    if (context->screen && !context->screen(context)) {
        obstacles->count = 0;
        return false;
    }
    for (uint32_t at = 0; context->isFlipped && at < obstacles->count; at++) kinObstacleFlip(&obstacles->items[at]);
    return true;
}

static void addHit(KinMoveContext *context, const KinHit *hit) {
    KinHits *hits = context->hits;
    if (KIN_RESERVE(kinWorldMemory(kinSpaceWorld(context->solids.space)), *hits, hits->count + 1)) {
        hits->items[hits->count++] = *hit;
    } else {
        kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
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
    if (context->isFlipped) {
        hit.normal[KIN_Y] = -hit.normal[KIN_Y];
        if (kinFaceAxis(hit.side) == KIN_Y) hit.side = kinFaceOpposite(hit.side);
    }
    addHit(context, &hit);
}

// The sensor that a box goes into first, of those that have not been crossed yet, or NULL.
static KinSensor *nextSensor(const KinSensors *sensors, const KinBox *box, const double motion[3], KinImpact *first) {
    KinSensor *next = NULL;
    for (uint32_t at = 0; at < sensors->count; at++) {
        KinSensor *sensor = &sensors->items[at];
        KinImpact impact;
        if (sensor->isCrossed || !kinTimeOfImpact(&sensor->shape, box, motion, &impact) || impact.entry >= 1) continue;
        if (next && impact.time >= first->time) continue;
        next = sensor;
        *first = impact;
    }
    return next;
}

void kinReportSensors(KinMoveContext *context, const KinBody *body) {
    KinBox from = context->lastPassed, to = kinPlaceBox(&body->place);
    context->lastPassed = to = inWorld(context, &to);
    double motion[3];
    for (int axis = 0; axis < 3; axis++) motion[axis] = to.low[axis] - from.low[axis];

    KinImpact impact;
    for (KinSensor *sensor; (sensor = nextSensor(context->sensors, &from, motion, &impact)) != NULL;) {
        KinHit hit = {.body = body->id, .solid = sensor->shape.id, .part = sensor->shape.part, .crossed = true};
        if (impact.face != KIN_NO_FACE) kinObstacleNormal(&sensor->shape, impact.face, hit.normal);
        sensor->isCrossed = true;
        addHit(context, &hit);
    }
}
