#include "motion/push_out.h"

#include "space/surface.h"

typedef struct PushOut {
    KinMoveContext *context;
    KinBody *body;
    const double *motion; // as it was asked for, from the body's `start`
    KinBox region;        // The context's obstacles are all that meet this,
    bool hasGathered;     // once some have been gathered.
    bool staysInRegion;   // The region is the one round the whole move, and no push has taken the body off its way.
} PushOut;

KIN_INLINE bool gather(PushOut *move) {
    move->hasGathered = true;
    return kinGatherForBody(move->context, move->body, &move->region);
}

KIN_INLINE bool gatherAt(PushOut *move, const KinBox *box) {
    move->region = kinBoxOffFloor(*box);
    move->staysInRegion = false;
    return gather(move);
}

// The obstacles round the whole move nearly always serve for all of it.
KIN_INLINE bool gatherRoundMove(PushOut *move, int dimensions) {
    const KinBody *body = move->body;
    KinBox box = kinPlaceBoxAt(&body->place, body->start);
    move->staysInRegion = !kinIsLongDiagonal(&box, move->motion, dimensions);
    move->region = move->staysInRegion ? kinPlaceSwept(&body->place, body->start, move->motion, dimensions) : box;
    return gather(move);
}

KIN_INLINE bool isReachedByAny(const KinBox *box, const KinObstacles *obstacles, int dimensions) {
    bool isReached = false;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        isReached |= kinBoxReaches(&obstacles->items[at].box, box, dimensions);
    }
    return isReached;
}

// Makes sure of the obstacles where the body is now, after its step along `axis`, and gives the interior of its box.
// Returns false when the body is sure to overlap none of them, and after a fault.
KIN_INLINE bool mayOverlap(PushOut *move, int axis, KinBox *interior, int dimensions) {
    KinMoveContext *context = move->context;
    if (context->broadphase) {
        if (!kinAskAboutBody(context, move->body)) return false;
        // A move along the floor mostly gets an empty list. Gathering it would only check that the body is no capsule.
        if (context->solids.list && context->solids.list->count == 0 && !context->needsBoxes) return false;
        // An answer that differs from the last will probably do so on the next axis too.
        if (!context->hasSameSolids) {
            KinBox box = kinPlaceBox(&move->body->place);
            *interior = kinBoxInterior(&box, dimensions);
            return gatherAt(move, &box);
        }
    }
    if (!move->hasGathered && !gatherRoundMove(move, dimensions)) return false;
    if (move->staysInRegion && context->obstacles->count == 0) return false;
    KinBox box = kinPlaceBox(&move->body->place);
    // A step sideways mostly only touches the floor, which is quicker to see than the interior is to work out.
    if (axis != KIN_Y && move->staysInRegion && !isReachedByAny(&box, context->obstacles, dimensions)) return false;
    *interior = kinBoxInterior(&box, dimensions);
    return move->staysInRegion || kinBoxContains(&move->region, interior, dimensions) || gatherAt(move, &box);
}

// Treating a slope, a belt or a one-way solid as a plain box would look like a bug in the game.
KIN_INLINE bool checkPlain(KinMoveContext *context, const KinObstacle *obstacle) {
    if (!obstacle->features) return true;
    if (kinHasFeature(obstacle->features, kinBuiltInFor(context->dimensions, KIN_SLOPE))) {
        return kinMoveFail(context, KIN_SLOPE_IN_PUSH_OUT, obstacle->id);
    }
    double velocity[3];
    if (kinBeltVelocity(context->solids.space, obstacle, velocity)) {
        return kinMoveFail(context, KIN_BELT_IN_PUSH_OUT, obstacle->id);
    }
    return !obstacle->oneWay || kinMoveFail(context, KIN_ONE_WAY_IN_PUSH_OUT, obstacle->id);
}

// Reports each obstacle that the body overlaps, and that would put it in the same place as this one.
static void reportHits(KinMoveContext *context, KinBody *body, const KinObstacle *obstacle, int axis, double sign) {
    KinBox box = kinPlaceBox(&body->place);
    kinBodyPlaceAgainst(body, &obstacle->box, axis, sign);
    kinPassSensors(context, body);
    KinFace face = kinFaceToward(axis, sign);
    double depth = -kinObstacleGap(obstacle, face, &box), normal[3] = {0};
    normal[axis] = sign;
    KinBodyInHit own = {.body = body->id, .side = kinFaceToward(axis, -sign), .blocked = depth};
    for (uint32_t at = 0; at < context->obstacles->count; at++) {
        const KinObstacle *other = &context->obstacles->items[at];
        bool isFlush = fabs(kinObstacleGap(other, face, &box) + depth) <= kinTolerance(&box, axis);
        if (other == obstacle || (isFlush && kinBoxOverlaps(&box, &other->box))) {
            kinReportHit(context, &own, other, normal, body->velocity);
        }
    }
}

// Puts the body against the face of the obstacle that looks toward `sign`.
KIN_INLINE void pushOut(PushOut *move, const KinObstacle *obstacle, int axis, double sign) {
    move->staysInRegion = false;
    if (kinIsReported(move->context, KIN_OWN_MOTION)) reportHits(move->context, move->body, obstacle, axis, sign);
    kinBodyPlaceAgainst(move->body, &obstacle->box, axis, sign);
    kinBodyTouch(move->body, obstacle, axis, sign);
    if (axis == KIN_Y && sign > 0) move->body->onGround = true;
}

// 2D ------------------------------------------------------------------------------------------------------------------

KIN_INLINE bool moveAlong2D(PushOut *move, int axis, double distance) {
    if (distance == 0) return true;
    KinBody *body = move->body;
    if (axis == KIN_Y) body->onGround = false;
    body->place.at[axis] += distance;
    KinBox interior;
    if (!mayOverlap(move, axis, &interior, 2)) return !move->context->fault;

    const KinObstacles *obstacles = move->context->obstacles;
    const KinObstacle *nearest = NULL;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        const KinObstacle *obstacle = &obstacles->items[at];
        if (!kinBoxReaches(&obstacle->box, &interior, 2)) continue;
        if (!checkPlain(move->context, obstacle)) return false;
        if (!nearest || (distance > 0 ? obstacle->box.low[axis] < nearest->box.low[axis]
                                      : obstacle->box.high[axis] > nearest->box.high[axis])) {
            nearest = obstacle;
        }
    }
    if (!nearest) return true;
    pushOut(move, nearest, axis, distance > 0 ? -1 : 1);
    kinBodyStop(body, axis, distance > 0 ? -1 : 1);
    return true;
}

KIN_INLINE void move2D(PushOut *move) {
    const double *motion = move->motion;
    if (!moveAlong2D(move, KIN_X, motion[KIN_X])) return;
    kinPassSensors(move->context, move->body);
    moveAlong2D(move, KIN_Y, motion[KIN_Y]);
}

// 3D ------------------------------------------------------------------------------------------------------------------

KIN_INLINE double penetration(const KinBox *box, const KinBox *solid, int axis) {
    return kinMin(box->high[axis] - solid->low[axis], solid->high[axis] - box->low[axis]);
}

// Pushing out along a deeper axis would fling a body off its own floor, or through a thin wall.
KIN_INLINE bool isShallowest(const KinBox *box, const KinBox *solid, int axis) {
    double depth = penetration(box, solid, axis) - kinTolerance(box, axis);
    bool shallowest = true;
    for (int other = 0; other < 3; other++) {
        if (other != axis) shallowest &= penetration(box, solid, other) + kinTolerance(box, other) >= depth;
    }
    return shallowest;
}

// Deals with one obstacle that the body overlaps, and returns whether that moved the body. A step up cancels a downward
// `climb`, which is the motion on y that is still to come.
KIN_INLINE bool resolve3D(PushOut *move, const KinObstacle *obstacle, int axis, bool mayStep, double *climb) {
    KinBody *body = move->body;
    KinBox box = kinPlaceBox(&body->place);
    const KinBox *solid = &obstacle->box;
    if (!isShallowest(&box, solid, axis)) return false;

    double rise = solid->high[KIN_Y] - box.low[KIN_Y];
    if (axis != KIN_Y && mayStep && rise <= body->stepHeight + kinTolerance(&box, KIN_Y)) {
        pushOut(move, obstacle, KIN_Y, 1);
        body->velocity[KIN_Y] = kinMax(body->velocity[KIN_Y], 0);
        *climb = kinMax(*climb, 0);
        return true;
    }
    double toLowSide = box.high[axis] - solid->low[axis], toHighSide = solid->high[axis] - box.low[axis];
    double sign = toLowSide + kinTolerance(&box, axis) < toHighSide ? -1 : 1;
    pushOut(move, obstacle, axis, sign);
    kinBodyStop(body, axis, sign);
    return true;
}

// The number of the first obstacle that comes after this rank and part.
static uint32_t firstAfter(const KinObstacles *obstacles, uint64_t rank, uint32_t part) {
    uint32_t at = 0;
    for (; at < obstacles->count; at++) {
        const KinObstacle *obstacle = &obstacles->items[at];
        if (obstacle->rank > rank || (obstacle->rank == rank && obstacle->part > part)) break;
    }
    return at;
}

KIN_INLINE bool moveAlong3D(PushOut *move, int axis, double motion[3], bool mayStep) {
    kinPassSensors(move->context, move->body);
    move->body->place.at[axis] += motion[axis];
    KinBox interior;
    if (!mayOverlap(move, axis, &interior, 3)) return !move->context->fault;

    const KinObstacles *obstacles = move->context->obstacles;
    for (uint32_t next = 0; next < obstacles->count;) {
        const KinObstacle *obstacle = &obstacles->items[next++];
        if (!kinBoxReaches(&obstacle->box, &interior, 3)) continue;
        if (!checkPlain(move->context, obstacle)) return false;
        if (!resolve3D(move, obstacle, axis, mayStep, &motion[KIN_Y])) continue;

        KinBox box = kinPlaceBox(&move->body->place);
        interior = kinBoxInterior(&box, 3);
        if (kinBoxContains(&move->region, &interior, 3)) continue;

        // The body has left the region. The rules test all solids in order, so they go on with the later ones there.
        uint64_t rank = obstacle->rank;
        uint32_t part = obstacle->part;
        if (!gatherAt(move, &box)) return false;
        next = firstAfter(obstacles, rank, part);
    }
    return true;
}

KIN_INLINE void move3D(PushOut *move) {
    double motion[3] = {move->motion[KIN_X], move->motion[KIN_Y], move->motion[KIN_Z]};
    bool mayStep = move->body->onGround && move->body->stepHeight > 0;
    move->body->onGround = false;
    if (moveAlong3D(move, KIN_X, motion, mayStep) && moveAlong3D(move, KIN_Z, motion, mayStep)) {
        moveAlong3D(move, KIN_Y, motion, mayStep);
    }
}

void kinMoveByPushOut(KinMoveContext *context, KinBody *body, const double motion[3]) {
    PushOut move;
    move.context = context;
    move.body = body;
    move.motion = motion;
    move.hasGathered = move.staysInRegion = false;
    KIN_ASSERT(!kinPointsDiffer(body->start, body->place.at, 3));
    if (!context->broadphase && !gatherRoundMove(&move, context->dimensions)) return;
    if (context->dimensions == 2) move2D(&move);
    else move3D(&move);
}
