// The boxes of a tag's members, kept in a grid. It is derived data: it catches up with the world when it is asked.
#pragma once

#include "base/sort.h"
#include "ecs/watcher.h"
#include "space/grid.h"
#include "space/space.h"

typedef struct KinSolid {
    KinBox box;
    KinId id;
    uint64_t rank; // in an index, it ascends in the tag's order
} KinSolid;

enum { KIN_RECENT_CHANGES = 32 };

typedef struct KinIndex {
    KinWatcher watcher; // first, so that the world's watchers can be taken for indexes
    KinSpace space;
    KinGrid grid;
    KIN_LIST(KinSolid) solids;
    KIN_LIST(bool) isPlain;  // for each solid: it is neither a slope nor one-way
    KinNumbers solidOfSlot;  // plus one, or 0
    uint32_t firstFreeSolid; // plus one, or 0; the rest follow through `rank`

    // Where solids came or went lately, so that what was learnt about other places can be kept.
    uint64_t changeCount;
    KinBox changes[KIN_RECENT_CHANGES];

    KinNumbers found; // numbers of solids, from the last search
    KinKeys order;
    struct KinVicinities *vicinities;
} KinIndex;

// The world's index of this tag, up to date. Returns NULL when out of memory. It lasts as long as the world.
KinIndex *kinIndexOf(const KinSpace *space, KinStore *tag);

// Neither makes the index nor brings it up to date. Returns NULL when nobody has asked for it yet.
KinIndex *kinIndexFind(const KinSpace *space, const KinStore *tag);

bool kinIndexUpdate(KinIndex *index);

static inline bool kinIndexIsCurrent(const KinIndex *index) {
    return index->watcher.marked.count == 0 && !index->watcher.lostTrack;
}

static inline bool kinIndexCatchUp(KinIndex *index) {
    return kinIndexIsCurrent(index) || kinIndexUpdate(index);
}

// NULL unless the entity is one of its solids. The index must be current.
static inline const KinSolid *kinIndexSolidOf(const KinIndex *index, KinId id) {
    uint32_t slot = kinSlotOf(id), number = slot < index->solidOfSlot.capacity ? index->solidOfSlot.items[slot] : 0;
    return number && index->solids.items[number - 1].id == id ? &index->solids.items[number - 1] : NULL;
}

// Fills `found` with the solids that meet the box, and perhaps some that nearly do, in no order.
bool kinIndexSearch(KinIndex *index, const KinBox *box);

// The box of the solid at a place in the grid, and whether it is plain. Most solids are plain and have coordinates
// that are exact as floats. The grid marks those, and then there is no need to look any further.
KIN_INLINE bool kinIndexReadPlace(const KinIndex *index, uint32_t place, int dimensions, KinBox *box) {
    const KinGridBlock *block = kinGridBlockAt(&index->grid, place);
    uint32_t lane = place % KIN_LANES;
    if (KIN_RARELY(!block->marks[lane])) {
        *box = index->solids.items[block->items[lane]].box;
        return index->isPlain.items[block->items[lane]];
    }
    for (int axis = 0; axis < dimensions; axis++) {
        box->low[axis] = block->boxes.low[axis][lane];
        box->high[axis] = block->boxes.high[axis][lane];
    }
    return true;
}

// Puts `found` in the tag's order.
bool kinIndexSortFound(KinIndex *index);

// Keeps in `found` exactly the solids that overlap the box, in the tag's order.
bool kinIndexKeepOverlapping(KinIndex *index, const KinBox *box);

static inline const KinSolid *kinIndexFound(const KinIndex *index, uint32_t number) {
    return &index->solids.items[index->found.items[number]];
}

// Whether the solids that meet the box are surely the same as when `changeCount` had this value.
bool kinIndexUnchangedSince(const KinIndex *index, uint64_t changeCount, const KinBox *box);
