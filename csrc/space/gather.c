#include "space/gather.h"

#include "space/grid/obstacles.h"
#include "space/grid/overlap.h"
#include "space/mesh_search.h"

KIN_NOINLINE static bool addCells(const KinSolidSet *solids, const KinProxy *proxy, uint64_t rank, const double *shift,
                                  const KinBox *box, KinObstacles *obstacles) {
    KinCellSearch search = {proxy,
                            rank,
                            shift,
                            box,
                            solids->path,
                            solids->decisive,
                            solids->filter,
                            solids->isUnordered,
                            solids->leavesSlopesUncut,
                            solids->wantsOnlyBoxes};
    return kinGatherCells(kinSpaceWorld(solids->space), &search, obstacles);
}

// Appends the obstacles that one solid has in the box. `shift` is its displacement, or NULL.
KIN_INLINE bool addObstacles(const KinSolidSet *solids, const KinProxy *proxy, uint64_t rank, const double *shift,
                             const KinBox *box, KinObstacles *obstacles) {
    if (KIN_UNLIKELY(kinHasFeature(proxy->features, KIN_GRID)))
        return addCells(solids, proxy, rank, shift, box, obstacles);
    if (!KIN_RESERVE(kinWorldMemory(kinSpaceWorld(solids->space)), *obstacles, obstacles->count + 1)) return false;
    KinObstacle *obstacle = &obstacles->items[obstacles->count++];
    kinObstacleInit(obstacle, &proxy->box, proxy->id, rank, shift);
    if (!proxy->features) return true;

    int dimensions = solids->space->dimensions;
    KinBuiltIn slope = kinBuiltInFor(dimensions, KIN_SLOPE);
    obstacle->features = proxy->features;
    obstacle->oneWay = kinHasFeature(proxy->features, KIN_ONE_WAY);
    if (kinObstacleIsTriangle(obstacle)) return kinSplitIntoTriangles(solids->space, box, solids->path, obstacles);
    if (kinHasFeature(proxy->features, slope) && !solids->leavesSlopesUncut) {
        kinObstacleCut(obstacle, kinStoreGet(kinSpaceWorld(solids->space)->byKey[slope], proxy->id), dimensions);
    }
    return true;
}

// What each candidate is tested against. It is a copy, which the compiler knows that writing an obstacle leaves alone.
typedef struct Test {
    KinBox box;
    KinFilter filter;
    KinId ignored;
    const KinDisplacements *displacements;
    const KinSolidSet *rareRules; // It is NULL unless the set has a `requiredTag` or `alsoIgnored`.
} Test;

KIN_INLINE Test testOf(const KinSolidSet *solids, const KinBox *box) {
    return (Test){kinBoxOfSides(box->low, box->high), solids->filter, solids->ignored, solids->displacements,
                  solids->requiredTag || solids->alsoIgnored ? solids : NULL};
}

static bool isLeftOut(const KinSolidSet *solids, KinId id) {
    return (solids->requiredTag && !kinStoreGet(solids->requiredTag, id)) ||
           (solids->alsoIgnored && kinKeysFind(solids->alsoIgnored, id, 0));
}

// Whether the solid counts, and its whole box has been in the test's. If so, `shift` is its displacement, or NULL.
KIN_INLINE bool passes(const Test *test, const KinProxy *proxy, const double **shift, int dimensions) {
    if (proxy->id == test->ignored || !kinFilterAccepts(test->filter, proxy->category, proxy->mask)) return false;
    if (KIN_UNLIKELY(test->rareRules) && isLeftOut(test->rareRules, proxy->id)) return false;

    const KinDisplacement *moved = test->displacements ? kinDisplacementOf(test->displacements, proxy->id) : NULL;
    *shift = moved ? moved->shift : NULL;
    if (!moved) return kinBoxMeets(&proxy->box, &test->box, dimensions);
    KinBox path = kinBoxSweptBack(proxy->box, moved->shift);
    return kinBoxMeets(&path, &test->box, dimensions);
}

// A failure leaves no obstacles, so that a move which goes on regardless has nothing half made to meet.
static bool fail(KinObstacles *obstacles) {
    obstacles->count = 0;
    return false;
}

KIN_NOINLINE static bool gatherFromList(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    Test test = testOf(solids, box);
    for (uint32_t at = 0; at < solids->list->count; at++) {
        KinId id = solids->list->items[at].first;
        // A list mostly comes from the index, whose proxies are then still in the processor's cache.
        KinProxy read;
        const KinProxy *proxy = solids->index ? kinIndexProxyOf(solids->index, id) : NULL;
        if (!solids->index && kinProxyRead(solids->space, id, &read)) proxy = &read;
        const double *shift;
        if (!proxy || !passes(&test, proxy, &shift, 3)) continue;
        if (!addObstacles(solids, proxy, at, shift, box, obstacles)) return fail(obstacles);
    }
    return true;
}

// Starts the index's `found` with the fixed solids that meet the box. From a cache they come in order, and those whose
// tops are below `bottom` may be left out.
KIN_INLINE bool findFixed(KinIndex *index, const KinBox *box, double bottom, KinFilter filter, KinNeighbourCache *cache,
                          const double heading[3], int dimensions) {
    if (KIN_UNLIKELY(!kinIndexCatchUp(index))) return false;
    if (cache) return kinNeighboursFind(cache, index, box, bottom, filter, heading, dimensions);
    kinIndexFindFixed(index, box, filter);
    return true;
}

// A body that is a solid always finds itself, and is usually the only moving solid that it finds. Dropping it early
// then saves a sort, since the fixed solids from a cache are already in order.
KIN_INLINE void dropIgnored(KinIndex *index, KinId ignored, uint32_t from) {
    KinUintList *found = &index->found;
    for (uint32_t at = from; at < found->count; at++) {
        if (kinIndexFound(index, at)->id == ignored) found->items[at] = found->items[--found->count];
    }
}

KIN_INLINE bool gatherFromIndex(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles, int dimensions) {
    KinIndex *index = solids->index;
    if (!findFixed(index, box, box->low[KIN_Y], solids->filter, solids->cache, solids->heading, dimensions)) {
        return false;
    }
    uint32_t inOrder = solids->cache ? index->found.count : 0;
    if (!solids->leavesOutMoving) kinIndexAddMoving(index, box, solids->filter);
    if (index->found.count > inOrder && !solids->isUnordered) {
        dropIgnored(index, solids->ignored, inOrder);
        if (index->found.count > inOrder && !kinIndexSortFound(index)) return false;
    }

    const KinProxy *proxies = index->proxies.items;
    Test test = testOf(solids, box);
    for (const uint32_t *found = index->found.items, *end = found + index->found.count; found < end; found++) {
        const KinProxy *proxy = &proxies[*found];
        const double *shift;
        if (!passes(&test, proxy, &shift, dimensions)) continue;
        if (!addObstacles(solids, proxy, proxy->rank, shift, box, obstacles)) return fail(obstacles);
    }
    return true;
}

// Takes most boxes straight from the hash, and so never waits for their proxies.
KIN_NOINLINE static bool gatherBoxes(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    KIN_ASSERT(solids->isUnordered && solids->leavesOutMoving);
    KinIndex *index = solids->index;
    if (!kinIndexCatchUp(index)) return false;
    const KinSpatialHash *hash = &index->fixedHash;
    index->found.count = 0;
    kinHashSearch(hash, box, solids->filter, &index->found);

    // A plain solid needs no test of its own, unless the set could leave one out.
    Test test = testOf(solids, box);
    const KinProxy *ignored = kinIndexProxyOf(index, solids->ignored);
    bool takesAllPlain = !test.rareRules && (!ignored || ignored->movingNumber) &&
                         kinFilterAccepts(test.filter, KIN_DEFAULT_CATEGORY, KIN_DEFAULT_MASK);
    for (uint32_t at = 0; at < index->found.count; at++) {
        if (!KIN_RESERVE(kinIndexMemory(index), *obstacles, obstacles->count + 1)) return fail(obstacles);
        KinObstacle *obstacle = &obstacles->items[obstacles->count];
        if (kinHashExactBoxAt(hash, index->found.items[at], &obstacle->box) && takesAllPlain) {
            obstacle->features = 0;
            obstacles->count++;
            continue;
        }
        const KinProxy *proxy = &index->proxies.items[kinHashItemAt(hash, index->found.items[at])];
        const double *shift;
        if (!passes(&test, proxy, &shift, 3)) continue;
        if (!addObstacles(solids, proxy, 0, shift, box, obstacles)) return fail(obstacles);
    }
    return true;
}

KIN_NOINLINE static bool gatherFromProxies(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    return solids->space->dimensions == 2 ? gatherFromIndex(solids, box, obstacles, 2)
                                          : gatherFromIndex(solids, box, obstacles, 3);
}

bool kinGather(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    obstacles->count = 0;
    if (solids->list) return gatherFromList(solids, box, obstacles);
    return solids->wantsOnlyBoxes ? gatherBoxes(solids, box, obstacles) : gatherFromProxies(solids, box, obstacles);
}

bool kinIsClearOfMoving(const KinSolidSet *solids, const KinBox *box) {
    KinIndex *index = solids->index;
    KIN_ASSERT(kinIndexIsCurrent(index));
    index->found.count = 0;
    kinIndexAddMoving(index, box, solids->filter);
    Test test = testOf(solids, box);
    for (uint32_t at = 0; at < index->found.count; at++) {
        const double *shift;
        if (passes(&test, kinIndexFound(index, at), &shift, 3)) return false;
    }
    return true;
}

KIN_INLINE bool findOverlapping(KinIndex *index, const KinBox *box, KinNeighbourCache *cache, const double heading[3],
                                int dimensions) {
    double offFloor = kinBoxOffFloor(*box).low[KIN_Y];
    if (!findFixed(index, box, offFloor, KIN_NO_FILTER, cache, heading, dimensions)) return false;
    uint32_t inOrder = cache ? index->found.count : 0, kept = 0;
    kinIndexAddMoving(index, box, KIN_NO_FILTER);
    uint32_t count = index->found.count;
    if (count == 0) return true;

    KinBox interior = kinBoxInterior(box, dimensions);
    for (uint32_t at = 0; at < count; at++) {
        const KinProxy *proxy = kinIndexFound(index, at);
        bool overlaps = kinBoxReaches(&proxy->box, &interior, dimensions);
        if (KIN_UNLIKELY(kinHasFeature(proxy->features, KIN_GRID)) && overlaps) {
            overlaps = kinGridOverlaps(kinGridOf(index->watcher.tag->world, proxy->id), &proxy->box, box);
        }
        index->found.items[kept] = index->found.items[at];
        kept += overlaps;
    }
    index->found.count = kept;
    return count == inOrder || kinIndexSortFound(index);
}

bool kinFindOverlapping(KinIndex *index, const KinBox *box, KinNeighbourCache *cache, const double heading[3]) {
    return index->space.dimensions == 2 ? findOverlapping(index, box, cache, heading, 2)
                                        : findOverlapping(index, box, cache, heading, 3);
}
