#include "space/spatial_hash.h"

// For each set of lanes, its members and then how many they are.
static const uint32_t laneLists[1 << KIN_LANES][KIN_LANES + 1] = {
    {0, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 0, 1}, {0, 1, 0, 0, 2}, {2, 0, 0, 0, 1}, {0, 2, 0, 0, 2},
    {1, 2, 0, 0, 2}, {0, 1, 2, 0, 3}, {3, 0, 0, 0, 1}, {0, 3, 0, 0, 2}, {1, 3, 0, 0, 2}, {0, 1, 3, 0, 3},
    {2, 3, 0, 0, 2}, {0, 2, 3, 0, 3}, {1, 2, 3, 0, 3}, {0, 1, 2, 3, 4},
};

// Returns the end of the list. It writes a whole block's worth past that, which spares it a branch.
KIN_INLINE uint32_t *searchCell(const KinHashBlock *blocks, uint32_t first, const KinFloatBox *box, int dimensions,
                                uint32_t *restrict end) {
    for (uint32_t number = first; number; number = blocks[number].next) {
        const uint32_t *lanes =
            laneLists[kinLanesMeet(&blocks[number].boxes, box, dimensions) & ((1u << blocks[number].count) - 1)];
        for (int at = 0; at < KIN_LANES; at++) end[at] = number * KIN_LANES + lanes[at];
        end += lanes[KIN_LANES];
    }
    return end;
}

// A search of more than a few cells mostly waits for memory: for a cell, and then for its block. In a batch, those
// waits overlap.
enum { FEW_CELLS = 2, BATCH_CELLS = 32 };

KIN_INLINE uint32_t *searchBatch(const KinHashBlock *blocks, const KinHashLayer *layer, const uint64_t *keys,
                                 uint32_t count, const KinFloatBox *box, int dimensions, uint32_t *end) {
    uint32_t firsts[BATCH_CELLS], filled = 0;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t first = kinCellFind(layer, keys[at])->block;
        // Blocks are not aligned, so one lies on three lines. An empty cell is dropped without a branch.
        KIN_PREFETCH(&blocks[first]);
        KIN_PREFETCH((const char *)&blocks[first] + KIN_CACHE_LINE);
        KIN_PREFETCH(&blocks[first].isExact);
        firsts[filled] = first;
        filled += first != 0;
    }
    for (uint32_t at = 0; at < filled; at++) end = searchCell(blocks, firsts[at], box, dimensions, end);
    return end;
}

KIN_INLINE uint32_t *searchInBatches(const KinHashBlock *blocks, const KinHashLayer *layer, const int64_t first[3],
                                     const int64_t last[3], const KinFloatBox *box, int dimensions, uint32_t *end) {
    uint64_t keys[BATCH_CELLS];
    uint32_t count = 0;
    for (int64_t y = first[KIN_Y]; y <= last[KIN_Y]; y++) {
        for (int64_t x = first[KIN_X]; x <= last[KIN_X]; x++) {
            for (int64_t z = first[KIN_Z]; z <= last[KIN_Z]; z++) {
                keys[count] = kinCellKey(x, y, z);
                KIN_PREFETCH(&layer->table[kinCellHome(layer, keys[count])]);
                if (++count < BATCH_CELLS) continue;
                end = searchBatch(blocks, layer, keys, count, box, dimensions, end);
                count = 0;
            }
        }
    }
    return searchBatch(blocks, layer, keys, count, box, dimensions, end);
}

KIN_INLINE uint32_t *searchLayer(const KinHashBlock *blocks, const KinHashLayer *layer, KinFloatBox box, int dimensions,
                                 uint32_t *end) {
    for (int axis = 0; axis < dimensions; axis++) {
        if (box.high[axis] < layer->bounds.low[axis] || box.low[axis] > layer->bounds.high[axis]) return end;
    }
    // A very large solid, such as a grid, is often alone in its layer. Going straight to the only cell is quicker than
    // working out which cells the box covers.
    if (layer->cellCount == 1)
        return searchCell(blocks, kinCellFind(layer, layer->keysXored)->block, &box, dimensions, end);
    int64_t first[3] = {0}, last[3] = {0};
    double cells = 1;
    for (int axis = 0; axis < dimensions; axis++) {
        first[axis] = kinCellAlong(layer, kinMax(box.low[axis] - layer->longest[axis], layer->bounds.low[axis]), axis);
        last[axis] = kinCellAlong(layer, kinMin(box.high[axis], layer->bounds.high[axis]), axis);
        if (last[axis] < first[axis]) return end; // a box that was clipped to nothing, however long its other sides are
        cells *= (double)(last[axis] - first[axis] + 1);
    }
    if (cells > layer->tableSize || cells > KIN_KEY_MASK) {
        for (uint32_t at = 0; at < layer->tableSize; at++)
            end = searchCell(blocks, layer->table[at].block, &box, dimensions, end);
        return end;
    }
    if (cells > FEW_CELLS) return searchInBatches(blocks, layer, first, last, &box, dimensions, end);
    for (int64_t y = first[KIN_Y]; y <= last[KIN_Y]; y++) {
        for (int64_t x = first[KIN_X]; x <= last[KIN_X]; x++) {
            for (int64_t z = first[KIN_Z]; z <= last[KIN_Z]; z++) {
                end = searchCell(blocks, kinCellFind(layer, kinCellKey(x, y, z))->block, &box, dimensions, end);
            }
        }
    }
    return end;
}

KIN_INLINE void search(const KinSpatialHash *hash, const KinBox *box, KinFilter filter, KinUintList *found,
                       int dimensions) {
    KinFloatBox rounded = kinFloatBox(box);
    uint32_t *end = found->items + found->count;
    for (uint32_t number = 0; number < hash->layers.count; number++) {
        const KinHashLayer *layer = &hash->layers.items[number];
        if (layer->boxCount == 0 || !kinFilterAccepts(filter, layer->categories, layer->masks)) continue;
        end = searchLayer(hash->blocks.items, layer, rounded, dimensions, end);
    }
    found->count = (uint32_t)(end - found->items);
}

void kinHashSearch(const KinSpatialHash *hash, const KinBox *box, KinFilter filter, KinUintList *found) {
    KIN_ASSERT(found->count + kinHashMostFound(hash) <= found->capacity);
    if (hash->dimensions == 2) search(hash, box, filter, found, 2);
    else search(hash, box, filter, found, 3);
}
