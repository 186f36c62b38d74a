// The boxes of a tag's members, kept in a grid. It is derived data: it catches up with the world when it is asked.
#pragma once

#include "base/sort.h"
#include "ecs/watcher.h"
#include "space/grid.h"
#include "space/space.h"

typedef struct KinSolid {
    KinBox box;
    KinId id;
    uint64_t rank; // ascends in the tag's order
} KinSolid;

enum { KIN_RECENT_CHANGES = 32 };

typedef struct KinIndex {
    KinWatcher watcher; // first, so that the world's watchers can be taken for indexes
    KinSpace space;
    KinGrid grid;
    KIN_LIST(KinSolid) solids;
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

bool kinIndexUpdate(KinIndex *index);

static inline bool kinIndexCatchUp(KinIndex *index) {
    return (index->watcher.marked.count == 0 && !index->watcher.lostTrack) || kinIndexUpdate(index);
}

// Fills `found` with the solids that meet the box, and perhaps some that nearly do, in no order.
static inline bool kinIndexSearch(KinIndex *index, const KinBox *box) {
    return kinGridSearch(&index->grid, box, &index->found);
}

// Puts `found` in the tag's order.
bool kinIndexSortFound(KinIndex *index);

// Fills `found` with exactly the solids that overlap the box, in the tag's order.
bool kinIndexQuery(KinIndex *index, const KinBox *box);

static inline const KinSolid *kinIndexFound(const KinIndex *index, uint32_t number) {
    return &index->solids.items[index->found.items[number]];
}

// Whether the solids that meet the box are surely the same as when `changeCount` had this value.
bool kinIndexUnchangedSince(const KinIndex *index, uint64_t changeCount, const KinBox *box);
