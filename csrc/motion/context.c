#include "motion/context.h"

#include "space/impact.h"
#include "space/passage.h"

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

static void dropOneWays(KinObstacles *obstacles) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        if (!obstacles->items[at].oneWay) obstacles->items[kept++] = obstacles->items[at];
    }
    obstacles->count = kept;
}

// Treating a mesh or a capsule as its box would look like a bug in the game.
KIN_NOINLINE static bool checkBoxy(KinMoveContext *context, const KinBody *body, const KinBox *region) {
    if (body->isCapsule) return kinMoveFail(context, KIN_CAPSULE_NEEDS_SLIDE, body->id);
    KinRoundedBox reached = kinRoundedBoxOf(region, false);
    KinObstacles *obstacles = context->obstacles;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        const KinObstacle *obstacle = &obstacles->items[at];
        if (kinObstacleIsBoxy(obstacle)) {
            obstacles->items[kept++] = *obstacle;
        } else if (obstacle->hasMoved || !(kinSeparationOf(obstacle, &reached).gap > 0)) {
            KinFault fault = kinObstacleIsTriangle(obstacle) ? KIN_MESH_NEEDS_SLIDE : KIN_CAPSULE_NEEDS_SLIDE;
            return kinMoveFail(context, fault, obstacle->id);
        }
    }
    obstacles->count = kept;
    return true;
}

bool kinGatherAndScreen(KinMoveContext *context, const KinBody *body, const KinBox *box) {
    KinObstacles *obstacles = context->obstacles;
    KinBox flipped;
    if (context->isFlipped) flipped = kinBoxFlipped(*box);
    if (!kinGather(&context->solids, context->isFlipped ? &flipped : box, obstacles)) {
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }
    // Push-out knows no one-way solids, and has to meet them to say so.
    if (body->dropThrough && context->settings->mode != KIN_PUSH_OUT) dropOneWays(obstacles);
    if ((context->screen && !context->screen(context)) ||
        (KIN_UNLIKELY(context->needsBoxes) && !checkBoxy(context, body, context->isFlipped ? &flipped : box))) {
        obstacles->count = 0;
        return false;
    }
    for (uint32_t at = 0; context->isFlipped && at < obstacles->count; at++) kinObstacleFlip(&obstacles->items[at]);
    return true;
}

// Returns room for one more hit, or NULL after a fault.
static KinHit *addHit(KinMoveContext *context) {
    KinHits *hits = context->hits;
    if (KIN_RESERVE(kinWorldMemory(kinSpaceWorld(context->solids.space)), *hits, hits->count + 1)) {
        return &hits->items[hits->count++];
    }
    kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    return NULL;
}

// A mesh is hit as one solid, whichever triangle it was.
static uint32_t reportedPart(const KinObstacle *obstacle) {
    return kinObstacleIsTriangle(obstacle) ? 0 : obstacle->part;
}

void kinReportHit(KinMoveContext *context, const KinBodyInHit *own, const KinObstacle *obstacle, const double normal[3],
                  const double velocity[3]) {
    KinHit *hit = addHit(context);
    if (!hit) return;
    hit->body = own->body;
    hit->solid = obstacle->id;
    hit->part = reportedPart(obstacle);
    hit->cause = own->cause;
    hit->side = own->side;
    hit->blocked = own->blocked;
    hit->crossed = false;
    double closing = 0;
    for (int axis = 0; axis < 3; axis++) {
        double solidVelocity = obstacle->hasMoved && context->dt > 0 ? obstacle->shift[axis] / context->dt : 0;
        hit->normal[axis] = normal[axis];
        hit->moverShift[axis] = own->moverShift ? own->moverShift[axis] : 0;
        closing += (solidVelocity - velocity[axis]) * normal[axis];
    }
    hit->speed = kinMin(kinMax(closing, 0), DBL_MAX);
    if (context->isFlipped) {
        hit->normal[KIN_Y] = -hit->normal[KIN_Y];
        hit->moverShift[KIN_Y] = -hit->moverShift[KIN_Y];
        if (kinFaceAxis(hit->side) == KIN_Y) hit->side = kinFaceOpposite(hit->side);
    }
}

// Whether a body that moves from this box goes into the obstacle, and if so when and where.
static bool goesInto(const KinBody *body, const KinBox *box, const double motion[3], const KinObstacle *obstacle,
                     KinPassage *passage) {
    if (body->isCapsule || !kinObstacleIsBoxy(obstacle)) {
        KinRoundedBox shape = kinRoundedBoxOf(box, body->isCapsule);
        return kinPassageOf(obstacle, shape, kinVecOf(motion), passage) && passage->time < 1;
    }
    KinImpact impact;
    if (!kinTimeOfImpact(obstacle, box, motion, &impact) || impact.entry >= 1) return false;
    double normal[3] = {0};
    if (impact.face != KIN_NO_FACE) kinObstacleNormal(obstacle, impact.face, normal);
    *passage = (KinPassage){.time = impact.time, .normal = kinVecOf(normal)};
    return true;
}

// The sensor that it goes into first, of those that have not been crossed yet, or NULL.
static KinSensor *nextSensor(const KinSensors *sensors, const KinBody *body, const KinBox *box, const double motion[3],
                             KinPassage *first) {
    KinSensor *next = NULL;
    for (uint32_t at = 0; at < sensors->count; at++) {
        KinSensor *sensor = &sensors->items[at];
        KinPassage passage;
        if (sensor->isCrossed || !goesInto(body, box, motion, &sensor->shape, &passage)) continue;
        if (next && passage.time >= first->time) continue;
        next = sensor;
        *first = passage;
    }
    return next;
}

KIN_NOINLINE static void reportSensorsOnWay(KinMoveContext *context, const KinBody *body, const KinBox *to) {
    KinBox from = context->lastPassed;
    double motion[3];
    for (int axis = 0; axis < 3; axis++) motion[axis] = to->low[axis] - from.low[axis];

    KinPassage passage = {0};
    for (KinSensor *sensor; (sensor = nextSensor(context->sensors, body, &from, motion, &passage)) != NULL;) {
        sensor->isCrossed = true;
        KinHit *hit = addHit(context);
        if (!hit) return;
        *hit = (KinHit){
            .body = body->id, .solid = sensor->shape.id, .part = reportedPart(&sensor->shape), .crossed = true};
        kinVecStore(passage.normal, hit->normal);
    }
}

void kinReportSensors(KinMoveContext *context, const KinBody *body) {
    KinBox box = kinPlaceBox(&body->place), to = inWorld(context, &box);
    if (context->sensors->count > 0) reportSensorsOnWay(context, body, &to);
    context->lastPassed = to;
}
