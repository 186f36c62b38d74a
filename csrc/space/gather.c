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
                            solids->leavesSlopesUncut};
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

KIN_INLINE bool isLeftOut(const KinSolidSet *solids, KinId id) {
    return (solids->requiredTag && !kinStoreGet(solids->requiredTag, id)) ||
           (solids->alsoIgnored && kinKeysFind(solids->alsoIgnored, id, 0));
}

// Whether the solid counts, and its whole box has been in this one. If so, `shift` is its displacement, or NULL.
KIN_INLINE bool isInBox(const KinSolidSet *solids, const KinProxy *proxy, const KinBox *box, const double **shift,
                        int dimensions) {
    if (proxy->id == solids->ignored || !kinFilterAccepts(solids->filter, proxy->category, proxy->mask)) return false;
    if (KIN_UNLIKELY(solids->requiredTag || solids->alsoIgnored) && isLeftOut(solids, proxy->id)) return false;

    const KinDisplacement *moved = solids->displacements ? kinDisplacementOf(solids->displacements, proxy->id) : NULL;
    *shift = moved ? moved->shift : NULL;
    if (!moved) return kinBoxMeets(&proxy->box, box, dimensions);
    KinBox path = kinBoxSweptBack(proxy->box, moved->shift);
    return kinBoxMeets(&path, box, dimensions);
}

KIN_NOINLINE static bool gatherFromList(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    for (uint32_t at = 0; at < solids->list->count; at++) {
        KinId id = solids->list->items[at].first;
        // A list mostly comes from the index, whose proxies are then still in the processor's cache.
        KinProxy read;
        const KinProxy *proxy = solids->index ? kinIndexProxyOf(solids->index, id) : NULL;
        if (!solids->index && kinProxyRead(solids->space, id, &read)) proxy = &read;
        const double *shift;
        if (!proxy || !isInBox(solids, proxy, box, &shift, 3)) continue;
        if (!addObstacles(solids, proxy, at, shift, box, obstacles)) return false;
    }
    return true;
}

// Leaves the candidates in the index's `found`.
KIN_INLINE bool search(const KinSolidSet *solids, const KinBox *box, int dimensions) {
    KinIndex *index = solids->index;
    if (KIN_UNLIKELY(!kinIndexCatchUp(index))) return false;
    uint32_t inOrder = 0;
    if (solids->cache) {
        if (!kinNeighboursFind(solids->cache, index, box, solids->filter, solids->heading, dimensions)) return false;
        inOrder = index->found.count;
    } else {
        kinIndexFindFixed(index, box, solids->filter);
    }
    if (!solids->leavesOutMoving) kinIndexAddMoving(index, box, solids->filter);
    return index->found.count == inOrder || solids->isUnordered || kinIndexSortFound(index);
}

KIN_INLINE bool gatherFromIndex(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles, int dimensions) {
    if (!search(solids, box, dimensions)) return false;
    const uint32_t *found = solids->index->found.items, *end = found + solids->index->found.count;
    const KinProxy *proxies = solids->index->proxies.items;
    // Most of the time goes in waiting for the proxies, so they are all asked for at once.
    for (const uint32_t *next = found; next < end; next++) {
        KIN_PREFETCH(&proxies[*next]);
        KIN_PREFETCH(&proxies[*next].features);
    }
    // The compiler knows that writing an obstacle leaves these copies alone, and keeps them in registers.
    const KinSolidSet set = {.filter = solids->filter,
                             .requiredTag = solids->requiredTag,
                             .ignored = solids->ignored,
                             .alsoIgnored = solids->alsoIgnored,
                             .displacements = solids->displacements};
    const KinBox region = kinBoxOfSides(box->low, box->high);
    for (; found < end; found++) {
        const KinProxy *proxy = &proxies[*found];
        const double *shift;
        if (!isInBox(&set, proxy, &region, &shift, dimensions)) continue;
        if (!addObstacles(solids, proxy, proxy->rank, shift, box, obstacles)) return false;
    }
    return true;
}

bool kinGather(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles) {
    obstacles->count = 0;
    if (solids->list) return gatherFromList(solids, box, obstacles);
    return solids->space->dimensions == 2 ? gatherFromIndex(solids, box, obstacles, 2)
                                          : gatherFromIndex(solids, box, obstacles, 3);
}

bool kinIsClearOfMoving(const KinSolidSet *solids, const KinBox *box) {
    KinIndex *index = solids->index;
    KIN_ASSERT(kinIndexIsCurrent(index));
    index->found.count = 0;
    kinIndexAddMoving(index, box, solids->filter);
    for (uint32_t at = 0; at < index->found.count; at++) {
        const double *shift;
        if (isInBox(solids, kinIndexFound(index, at), box, &shift, 3)) return false;
    }
    return true;
}

KIN_INLINE bool findOverlapping(KinIndex *index, const KinBox *box, KinNeighbourCache *cache, const double heading[3],
                                int dimensions) {
    if (cache) {
        KinBox offFloor = kinBoxOffFloor(*box);
        if (!kinNeighboursFind(cache, index, &offFloor, KIN_NO_FILTER, heading, dimensions)) return false;
    } else {
        kinIndexFindFixed(index, box, KIN_NO_FILTER);
    }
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
    if (KIN_UNLIKELY(!kinIndexCatchUp(index))) return false;
    return index->space.dimensions == 2 ? findOverlapping(index, box, cache, heading, 2)
                                        : findOverlapping(index, box, cache, heading, 3);
}
