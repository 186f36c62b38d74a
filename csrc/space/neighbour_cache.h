// A neighbour cache holds the few fixed solids round one body, from tick to tick. A body needs several ticks to leave
// the cached region, so most ticks never search the spatial hash. A cache only states a fact about a region, so it
// gives right answers whichever body uses it. It must always be used with the same index.
#pragma once

#include "space/index.h"

enum { KIN_NEIGHBOUR_BLOCKS = 4, KIN_MAX_NEIGHBOURS = KIN_NEIGHBOUR_BLOCKS * KIN_LANES };

// Zeroed, a cache holds nothing.
typedef struct KinNeighbourCache {
    KinBox region;
    KinFilter filter;
    uint64_t version; // The index's version when the cache was last known to be right.
    uint32_t count;
    float reach; // How far ahead the region reaches, as a share of the usual. It is less where solids are dense.
    uint32_t lastFound[2]; // The first and the last proxy of the latest search that found any. They are only a hint.

    KinLanes boxes[KIN_NEIGHBOUR_BLOCKS]; // Their tops are rounded up, so that kinBoxOffFloor leaves out the floor.
    uint32_t proxies[KIN_MAX_NEIGHBOURS]; // all that meet the region, in order of rank
} KinNeighbourCache;

// Moves the cache to a region round the box. `heading` is how far the body moves in a tick, or NULL when that is not
// known. When the region has too many solids to keep, the cache is left empty, and they are in the index's `found`
// instead. Returns false when out of memory.
bool kinNeighboursRefresh(KinNeighbourCache *cache, KinIndex *index, const KinBox *box, KinFilter filter,
                          const double heading[3]);

KIN_INLINE bool kinNeighboursCover(const KinNeighbourCache *cache, const KinIndex *index, const KinBox *box,
                                   KinFilter filter, int dimensions) {
    return (cache->version == index->version) & kinFiltersAreEqual(cache->filter, filter) &
           (int)kinBoxContains(&cache->region, box, dimensions);
}

// Asks for the parts of a cache that every search reads, so that they have arrived when it is needed.
KIN_INLINE void kinNeighboursPrefetch(const KinNeighbourCache *cache) {
    for (const char *at = (const char *)cache; at < (const char *)&cache->boxes[2]; at += KIN_CACHE_LINE)
        KIN_PREFETCH(at);
    KIN_PREFETCH(cache->proxies);
}

// Asks for the proxies that the next search will probably find: mostly the ground that the body is still on.
KIN_INLINE void kinNeighboursPrefetchProxies(const KinNeighbourCache *cache, const KinIndex *index) {
    for (int end = 0; end < 2 && cache->lastFound[end] < index->proxies.count; end++) {
        kinProxyPrefetch(&index->proxies.items[cache->lastFound[end]]);
    }
}

// Does what kinIndexFindFixed and then kinIndexSortFound do, for a box that is probably near the cache's region.
// Solids whose tops are below `bottom`, which is at or just above the box's own, may be left out.
KIN_INLINE bool kinNeighboursFind(KinNeighbourCache *cache, KinIndex *index, const KinBox *box, double bottom,
                                  KinFilter filter, const double heading[3], int dimensions) {
    if (KIN_UNLIKELY(!kinNeighboursCover(cache, index, box, filter, dimensions))) {
        if (!kinNeighboursRefresh(cache, index, box, filter, heading)) return false;
        if (!kinNeighboursCover(cache, index, box, filter, dimensions)) return true;
    }
    index->found.count = 0;
    if (cache->count == 0) return true;
    KinFloatBox rounded = kinFloatProbe(box);
    rounded.low[KIN_Y] = kinFloatAbove(bottom);
    uint32_t bits = kinLanesMeet(&cache->boxes[0], &rounded, dimensions) |
                    kinLanesMeet(&cache->boxes[1], &rounded, dimensions) << KIN_LANES;
    if (cache->count > 2 * KIN_LANES) {
        bits |= kinLanesMeet(&cache->boxes[2], &rounded, dimensions) << (2 * KIN_LANES) |
                kinLanesMeet(&cache->boxes[3], &rounded, dimensions) << (3 * KIN_LANES);
    }
    uint32_t *found = index->found.items, count = 0;
    bits &= (1u << cache->count) - 1;
    if (!bits) return true;
    cache->lastFound[0] = cache->proxies[kinLowestBit(bits)];
    for (; bits; bits &= bits - 1) found[count++] = cache->lastFound[1] = cache->proxies[kinLowestBit(bits)];
    index->found.count = count;
    return true;
}
