#include "space/cast.h"

#include "space/impact.h"
#include "space/passage.h"

typedef struct Cast {
    KinSolidSet solids;
    KinObstacles *obstacles;
    KinBox box;
    const double *motion;
    int flatAxes;      // One bit for each axis on which the box has neither size nor motion.
    bool countsInside; // Solids that the box starts inside count as met.
} Cast;

static Cast beginCast(const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box, const double motion[3]) {
    Cast cast = {*solids, scratch, *box, motion, 0, false};
    cast.solids.isUnordered = true;
    for (int axis = 0; axis < 3 && axis < solids->space->dimensions; axis++) {
        double extent = box->high[axis] - box->low[axis] + fabs(motion[axis]);
        if (extent <= 2 * kinTolerance(box, axis)) cast.flatAxes |= 1 << axis;
    }
    return cast;
}

// A ray that runs exactly along a seam only touches the solids on either side, yet it must not get through. So it is
// tried just to each side: `side` has a bit for each flat axis on which it goes the positive way.
static KinBox besideSeam(const Cast *cast, int side) {
    double nudge[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (cast->flatAxes >> axis & 1) nudge[axis] = (side >> axis & 1 ? 3 : -3) * kinTolerance(&cast->box, axis);
    }
    return kinBoxMoved(cast->box, nudge, 1);
}

// Whether, at this time, there is a solid on every side of the box's flat axes.
static bool isSealed(const Cast *cast, double time) {
    for (int side = 0; side < 8; side++) {
        if (side & ~cast->flatAxes) continue;
        KinBox box = besideSeam(cast, side);
        bool held = false;
        for (uint32_t at = 0; !held && at < cast->obstacles->count; at++) {
            KinImpact impact;
            const KinObstacle *obstacle = &cast->obstacles->items[at];
            held = kinObstacleIsBoxy(obstacle) && kinTimeOfImpact(obstacle, &box, cast->motion, &impact) &&
                   impact.time <= time && time <= impact.exit;
        }
        if (!held) return false;
    }
    return true;
}

static bool counts(const Cast *cast, const KinImpact *impact) {
    return kinImpactArrives(impact) || (cast->countsInside && impact->face == KIN_NO_FACE);
}

static bool meets(const Cast *cast, const KinObstacle *obstacle, KinImpact *impact) {
    if (kinTimeOfImpact(obstacle, &cast->box, cast->motion, impact)) return counts(cast, impact);
    for (int side = 0; cast->flatAxes && side < 8; side++) {
        KinBox box = besideSeam(cast, side);
        if (!(side & ~cast->flatAxes) && kinTimeOfImpact(obstacle, &box, cast->motion, impact) &&
            counts(cast, impact) && isSealed(cast, impact->entry)) {
            return true;
        }
    }
    return false;
}

KIN_NOINLINE static bool findRoundHit(const Cast *cast, const KinObstacle *obstacle, KinCastHit *hit) {
    KinPassage passage;
    if (!kinPassageOf(obstacle, kinRoundedBoxOf(&cast->box, false), kinVecOf(cast->motion), &passage)) return false;
    *hit = (KinCastHit){obstacle->id, obstacle->part, obstacle->rank, passage.time, passage.exit, {0}};
    kinVecStore(passage.normal, hit->normal);
    return cast->countsInside || !kinVectorIsZero(hit->normal);
}

KIN_INLINE bool findHit(const Cast *cast, const KinObstacle *obstacle, KinCastHit *hit) {
    if (KIN_UNLIKELY(!kinObstacleIsBoxy(obstacle))) return findRoundHit(cast, obstacle, hit);
    KinImpact impact;
    if (!meets(cast, obstacle, &impact)) return false;
    *hit = (KinCastHit){obstacle->id, obstacle->part, obstacle->rank, kinImpactTime(&impact), 1, {0}};
    if (impact.face != KIN_NO_FACE) kinObstacleNormal(obstacle, impact.face, hit->normal);
    return true;
}

static bool comesFirst(const KinCastHit *a, const KinCastHit *b) {
    if (a->time != b->time) return a->time < b->time;
    return a->rank != b->rank ? a->rank < b->rank : a->part < b->part;
}

static void findFirstHit(const Cast *cast, KinCastHit *first) {
    for (uint32_t at = 0; at < cast->obstacles->count; at++) {
        KinCastHit hit;
        if (findHit(cast, &cast->obstacles->items[at], &hit) && (!first->id || comesFirst(&hit, first))) *first = hit;
    }
}

// A path is searched a stretch at a time, longer where it is empty, so that a near hit never pays for a far end, and a
// diagonal never pays for its whole bounding box. All three members are fractions of the motion.
typedef struct Progress {
    double done, stretch, shortestStretch;
} Progress;

static Progress beginPath(const Cast *cast) {
    const KinIndex *index = cast->solids.index;
    double length = 0, shortest = kinMin(kinHashFinestCell(&index->fixedHash), kinHashFinestCell(&index->movingHash));
    shortest = kinMin(shortest, 8 * index->finestGridCell);
    double depth = 0; // The box's size along the axis on which it goes furthest.
    for (int axis = 0; axis < index->space.dimensions; axis++) {
        if (fabs(cast->motion[axis]) <= length) continue;
        length = fabs(cast->motion[axis]);
        depth = cast->box.high[axis] - cast->box.low[axis];
    }
    shortest = kinMax(kinMin(kinMax(shortest, depth) / length, 1), DBL_MIN);
    return (Progress){0, shortest, shortest};
}

static bool gatherNextStretch(const Cast *cast, Progress *progress) {
    enum { FEW = 8, MANY = 64 };
    double end = kinMin(progress->done + progress->stretch, 1);
    KinBox from = kinBoxMoved(cast->box, cast->motion, progress->done), to = kinBoxMoved(cast->box, cast->motion, end);
    KinPath path = {from, {0}};
    for (int axis = 0; axis < cast->solids.space->dimensions; axis++) {
        double padding = 8 * (kinTolerance(&cast->box, axis) + kinTolerance(&to, axis));
        path.box.low[axis] -= padding;
        path.box.high[axis] += padding;
        path.motion[axis] = cast->motion[axis] * (end - progress->done);
        from.low[axis] = kinMin(from.low[axis], to.low[axis]) - padding;
        from.high[axis] = kinMax(from.high[axis], to.high[axis]) + padding;
    }
    KinSolidSet solids = cast->solids;
    solids.path = &path;
    if (!kinGather(&solids, &from, cast->obstacles)) return false;

    progress->done = end;
    if (cast->obstacles->count < FEW) progress->stretch *= 2;
    if (cast->obstacles->count > MANY) progress->stretch /= 2;
    progress->stretch = kinMax(progress->stretch, kinMax(progress->shortestStretch, end / 256));
    return true;
}

bool kinCast(const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box, const double motion[3],
             KinCastHit *hit) {
    *hit = (KinCastHit){.time = 1};
    if (kinVectorIsZero(motion)) return true;
    if (!kinIndexCatchUp(solids->index)) return false;
    Cast cast = beginCast(solids, scratch, box, motion);
    for (Progress progress = beginPath(&cast); progress.done < hit->time;) {
        if (!gatherNextStretch(&cast, &progress)) return false;
        findFirstHit(&cast, hit);
    }
    return true;
}

// When the box reaches the face that it leaves by. An impact's own exit is earlier, by the tolerance.
static double exitTime(const Cast *cast, const KinObstacle *obstacle) {
    double exit = 1;
    for (KinFace face = KIN_LEFT; face <= KIN_SLANTED_TOP; face++) {
        double closing = kinObstacleHasFace(obstacle, face) ? kinObstacleClosing(obstacle, face, cast->motion) : 0;
        if (closing < 0) exit = kinMin(exit, kinObstacleGap(obstacle, face, &cast->box) / closing);
    }
    return exit;
}

// Appends the hits whose times are in this stretch, so that an obstacle which reaches into several is listed once.
static bool addHits(const Cast *cast, double from, double to, KinKeys *order, KinCastHits *hits) {
    KinMemory *memory = kinIndexMemory(cast->solids.index);
    uint32_t first = hits->count, most = cast->obstacles->count;
    if (!KIN_RESERVE(memory, *order, most) || !KIN_RESERVE(memory, *hits, (size_t)first + 2 * (size_t)most))
        return false;

    // The hits wait past their final places while they are sorted. The obstacles are already in order of rank.
    order->count = 0;
    for (uint32_t at = 0; at < most; at++) {
        const KinObstacle *obstacle = &cast->obstacles->items[at];
        KinCastHit hit;
        if (!findHit(cast, obstacle, &hit) || hit.time < from || (hit.time >= to && to < 1)) continue;
        if (kinObstacleIsBoxy(obstacle)) hit.exit = kinMax(exitTime(cast, obstacle), hit.time);
        hits->items[first + most + at] = hit;
        order->items[order->count++] = (KinKey){kinVectorIsZero(hit.normal) ? 0 : kinSortKeyOf(hit.time), at, 0};
    }
    kinKeysSort(order);
    for (uint32_t at = 0; at < order->count; at++) {
        hits->items[hits->count++] = hits->items[first + most + order->items[at].second];
    }
    return true;
}

// A mesh is one solid. It is met at the first of its triangles, and left at the last.
static bool mergeTriangles(const KinSolidSet *solids, KinKeys *order, KinCastHits *hits, uint32_t first) {
    const KinStore *meshes = kinWorldStoreInUse(kinSpaceWorld(solids->space), KIN_MESH);
    if (!meshes) return true;
    order->count = 0;
    for (uint32_t at = first; at < hits->count; at++) {
        KinKey key = {hits->items[at].id, at, 0};
        if (kinStoreGet(meshes, key.first) && !kinKeysAdd(kinIndexMemory(solids->index), order, key)) return false;
    }
    kinKeysSort(order);
    KinCastHit *entry = NULL;
    for (uint32_t at = 0; at < order->count; at++) {
        KinCastHit *hit = &hits->items[order->items[at].second];
        if (!entry || entry->id != hit->id) entry = hit;
        entry->exit = kinMax(entry->exit, hit->exit);
        if (hit != entry) hit->id = 0;
    }
    uint32_t kept = first;
    for (uint32_t at = first; at < hits->count; at++) {
        if (hits->items[at].id) hits->items[kept++] = hits->items[at];
    }
    hits->count = kept;
    return true;
}

bool kinCastAll(const KinSolidSet *solids, KinObstacles *scratch, KinKeys *order, const KinBox *box,
                const double motion[3], KinCastHits *hits) {
    if (!kinIndexCatchUp(solids->index)) return false;
    Cast cast = beginCast(solids, scratch, box, motion);
    cast.countsInside = true;
    cast.solids.isUnordered = false;
    uint32_t first = hits->count;
    for (Progress progress = beginPath(&cast); progress.done < 1;) {
        double from = progress.done;
        if (!gatherNextStretch(&cast, &progress) || !addHits(&cast, from, progress.done, order, hits)) return false;
    }
    return mergeTriangles(solids, order, hits, first);
}

bool kinFits(const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box, bool *fits) {
    static const double still[3] = {0};
    Cast cast = beginCast(solids, scratch, box, still);
    KinBox region = kinBoxPadded(*box, solids->space->dimensions);
    cast.solids.decisive = box;
    if (!kinGather(&cast.solids, &region, scratch)) return false;
    *fits = !isSealed(&cast, 0);
    for (uint32_t at = 0; *fits && at < scratch->count; at++) {
        const KinObstacle *obstacle = &scratch->items[at];
        *fits =
            kinObstacleIsBoxy(obstacle) || obstacle->oneWay || !kinShapeOverlaps(obstacle, kinRoundedBoxOf(box, false));
    }
    return true;
}
