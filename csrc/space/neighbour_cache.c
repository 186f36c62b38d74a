#include "space/neighbour_cache.h"

enum { TICKS_AHEAD = 32 };

bool kinNeighboursRefresh(KinNeighbourCache *cache, KinIndex *index, const KinBox *box, KinFilter filter,
                          const double heading[3]) {
    int dimensions = index->space.dimensions;
    bool hasFewChanges = index->version - cache->version <= KIN_RECENT_CHANGES;
    bool stillHolds = kinFiltersAreEqual(cache->filter, filter) && kinBoxContains(&cache->region, box, dimensions) &&
                      kinIndexIsUnchangedIn(index, &cache->region, cache->version);
    cache->version = index->version;
    if (stillHolds) return true;

    // A box probably goes on the way that it left the region.
    double guess[3];
    for (int axis = 0; !heading && axis < 3; axis++) {
        int way = (box->high[axis] > cache->region.high[axis]) - (box->low[axis] < cache->region.low[axis]);
        guess[axis] = way * (box->high[axis] - box->low[axis]);
    }
    if (!heading) heading = guess;

    // While many solids change, looking ahead is wasted, because the cache will not last until the next tick.
    KinBox region = hasFewChanges ? kinBoxLookingAhead(box, heading, TICKS_AHEAD, cache->reach, dimensions) : *box;
    cache->region = KIN_EMPTY_BOX;
    kinIndexFindFixed(index, &region, filter);
    if (!kinIndexSortFound(index)) return false;

    uint32_t count = index->found.count;
    if (count > KIN_MAX_NEIGHBOURS) {
        cache->reach /= 2;
        return true;
    }
    if (count <= KIN_MAX_NEIGHBOURS / 2) cache->reach = (float)kinMin(cache->reach + 0.25, 1);
    cache->region = region;
    cache->filter = filter;
    cache->count = count;
    for (uint32_t at = 0; at < count; at++) {
        const KinBox *solid = &kinIndexFound(index, at)->box;
        KinFloatBox rounded = kinFloatProbe(solid);
        rounded.high[KIN_Y] = kinFloatAbove(solid->high[KIN_Y]);
        cache->proxies[at] = index->found.items[at];
        kinLanesSet(&cache->boxes[at / KIN_LANES], at % KIN_LANES, &rounded);
    }
    return true;
}
