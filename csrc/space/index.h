// The index finds the members of a tag by place. It is derived data: it is never saved, no result depends on how it is
// laid out, and it catches up with the world when it is asked to.
//
// Most solids never move, and what a body has learnt about them can be cached. So the index keeps them apart from the
// solids that have moved lately. Those are filed by a fat box, which is larger than they are, so that most moves
// change nothing in the hash. A solid that comes to rest for long enough counts as fixed again.
#pragma once

#include "base/sort.h"
#include "ecs/watcher.h"
#include "space/proxy.h"
#include "space/spatial_hash.h"

typedef struct KinMovingProxy {
    KinBox fatBox;
    uint32_t proxy;
    bool hasMovedLately; // since the last look for solids that have come to rest
} KinMovingProxy;

enum { KIN_RECENT_CHANGES = 32 };

typedef struct KinIndex {
    KinWatcher watcher; // It comes first, so that the world's watchers can be taken for indexes.
    KinSpace space;
    KIN_LIST(KinProxy) proxies;
    KinUintList proxyOfSlot; // the proxy's number plus one, or 0
    uint32_t firstFreeProxy; // its number plus one, or 0; the other free ones follow through `rank`

    KinSpatialHash fixedHash, movingHash;
    KIN_LIST(KinMovingProxy) moving;
    KinBox movingBounds; // This is round all the fat boxes, so that what is far from them need not search.
    uint32_t ticks;
    double finestGridCell; // The shortest side of a cell in any grid that it has held, or infinity.

    // `version` counts the changes to the fixed solids. The places of the last few are kept, so that a cache of some
    // other place can stay in use.
    uint64_t version;
    KinBox recentChanges[KIN_RECENT_CHANGES];

    KinUintList found; // The numbers of the proxies that the last search found.
    KinKeys sorting;
    uint32_t changesSinceValidation;
} KinIndex;

// The world's index of this tag, up to date. Returns NULL when out of memory. It lasts as long as the world.
KinIndex *kinIndexOf(const KinSpace *space, KinStore *tag);

// Neither makes the index nor brings it up to date. Returns NULL when nobody has asked for it yet.
KinIndex *kinIndexFind(const KinSpace *space, const KinStore *tag);

static inline KinMemory *kinIndexMemory(const KinIndex *index) {
    return index->fixedHash.memory;
}

static inline bool kinIndexIsCurrent(const KinIndex *index) {
    return index->watcher.marked.count == 0 && !index->watcher.lostTrack;
}

bool kinIndexUpdate(KinIndex *index);

// Brings the index up to date, which all the calls below need. Returns false when out of memory.
static inline bool kinIndexCatchUp(KinIndex *index) {
    return kinIndexIsCurrent(index) || kinIndexUpdate(index);
}

// Tells the index that a tick has passed, which is how it notices that solids have come to rest.
bool kinIndexTick(KinIndex *index);

// Makes searches find this solid all along its last move, which was by `shift`, until it moves again.
bool kinIndexCoverMove(KinIndex *index, KinId id, const double shift[3]);

// Returns NULL unless the entity is in the index.
static inline const KinProxy *kinIndexProxyOf(const KinIndex *index, KinId id) {
    uint32_t number = kinLookUp(&index->proxyOfSlot, kinSlotOf(id));
    return number && index->proxies.items[number - 1].id == id ? &index->proxies.items[number - 1] : NULL;
}

// Tells the index that a fixed solid has changed within this box, in a way that leaves its proxy as it is.
static inline void kinIndexNoteChange(KinIndex *index, const KinBox *box) {
    index->recentChanges[index->version++ % KIN_RECENT_CHANGES] = *box;
}

// Whether the fixed solids that meet the box are surely the same as when the index had this version.
bool kinIndexIsUnchangedIn(const KinIndex *index, const KinBox *box, uint64_t version);

// The searches below leave their results in `found`. As in kinHashSearch, those may include a few solids too many.

// Most of the time after a search goes in waiting for the proxies, so they are all asked for at once.
static inline void kinIndexAddFrom(KinIndex *index, const KinSpatialHash *hash, const KinBox *box, KinFilter filter) {
    uint32_t *next = index->found.items + index->found.count;
    kinHashSearch(hash, box, filter, &index->found);
    for (const uint32_t *end = index->found.items + index->found.count; next < end; next++) {
        *next = kinHashItemAt(hash, *next);
        kinProxyPrefetch(&index->proxies.items[*next]);
    }
}

// Starts `found` afresh with the fixed solids that meet the box.
static inline void kinIndexFindFixed(KinIndex *index, const KinBox *box, KinFilter filter) {
    index->found.count = 0;
    kinIndexAddFrom(index, &index->fixedHash, box, filter);
}

// Adds to `found` the moving solids whose fat boxes meet the box.
static inline void kinIndexAddMoving(KinIndex *index, const KinBox *box, KinFilter filter) {
    if (index->moving.count > 0 && kinBoxMeets(&index->movingBounds, box, 3)) {
        kinIndexAddFrom(index, &index->movingHash, box, filter);
    }
}

// Puts `found` in order of rank. Returns false when out of memory.
bool kinIndexSortFound(KinIndex *index);

static inline const KinProxy *kinIndexFound(const KinIndex *index, uint32_t number) {
    return &index->proxies.items[index->found.items[number]];
}
