#include "space/index.h"

#include "space/obstacle.h"
#include "space/vicinity.h"

static KinMemory *memoryOf(const KinIndex *index) {
    return index->grid.memory;
}

static void forgetSolids(KinIndex *index) {
    kinGridClear(&index->grid);
    KIN_FREE_LIST(memoryOf(index), index->solids);
    KIN_FREE_LIST(memoryOf(index), index->isPlain);
    KIN_FREE_LIST(memoryOf(index), index->solidOfSlot);
    index->firstFreeSolid = 0;
    index->changeCount += KIN_RECENT_CHANGES + 1;
}

static void destroy(KinWatcher *watcher) {
    KinIndex *index = (KinIndex *)watcher;
    forgetSolids(index);
    kinVicinitiesFree(index);
    KIN_FREE_LIST(memoryOf(index), index->found);
    KIN_FREE_LIST(memoryOf(index), index->order);
    kinFree(memoryOf(index), index, sizeof *index);
}

KinIndex *kinIndexFind(const KinSpace *space, const KinStore *tag) {
    for (KinWatcher *watcher = tag->world->watchers; watcher; watcher = watcher->next) {
        if (watcher->tag == tag && watcher->position == space->position.store && watcher->shape == space->shape) {
            return (KinIndex *)watcher;
        }
    }
    return NULL;
}

static KinIndex *create(const KinSpace *space, KinStore *tag) {
    KinMemory *memory = kinWorldMemory(tag->world);
    KinIndex *index = kinAllocateZeroed(memory, sizeof *index);
    if (!index) return NULL;
    index->watcher =
        (KinWatcher){.tag = tag, .position = space->position.store, .shape = space->shape, .destroy = destroy};
    index->space = *space;
    index->grid = (KinGrid){.memory = memory, .dimensions = space->dimensions};
    kinWatcherStart(&index->watcher);
    return index;
}

KinIndex *kinIndexOf(const KinSpace *space, KinStore *tag) {
    KinIndex *index = kinIndexFind(space, tag);
    if (!index) index = create(space, tag);
    return index && kinIndexCatchUp(index) ? index : NULL;
}

static void noteChange(KinIndex *index, const KinBox *box) {
    index->changes[index->changeCount++ % KIN_RECENT_CHANGES] = *box;
}

bool kinIndexUnchangedSince(const KinIndex *index, uint64_t changeCount, const KinBox *box) {
    if (index->changeCount - changeCount > KIN_RECENT_CHANGES) return false;
    for (; changeCount < index->changeCount; changeCount++) {
        if (kinBoxMeets(&index->changes[changeCount % KIN_RECENT_CHANGES], box, 3)) return false;
    }
    return true;
}

// What the world says of this slot now. Returns false when it holds no solid.
static bool readSolid(const KinIndex *index, uint32_t slot, KinSolid *solid) {
    const KinCell *row = kinStoreRowOfSlot(index->watcher.tag, slot);
    KinPlace place;
    if (!row || !kinSpacePlace(&index->space, row[KIN_ROW_ID].bits, index->space.dimensions, &place)) return false;
    *solid = (KinSolid){kinPlaceBox(&place), row[KIN_ROW_ID].bits, row[KIN_ROW_STAMP].bits};
    return true;
}

static bool isSame(const KinSolid *a, const KinSolid *b) {
    return a->id == b->id && a->rank == b->rank && kinBoxContains(&a->box, &b->box, 3) &&
           kinBoxContains(&b->box, &a->box, 3);
}

// Returns its number plus one, or 0.
static uint32_t createSolid(KinIndex *index) {
    uint32_t number = index->firstFreeSolid;
    if (number) index->firstFreeSolid = (uint32_t)index->solids.items[number - 1].rank;
    else if (KIN_RESERVE(memoryOf(index), index->solids, index->solids.count + 1)) number = ++index->solids.count;
    return number;
}

static bool updateSlot(KinIndex *index, uint32_t slot) {
    if (!KIN_RESERVE(memoryOf(index), index->solidOfSlot, slot + 1)) return false;
    uint32_t *number = &index->solidOfSlot.items[slot];
    KinSolid now;
    bool exists = readSolid(index, slot, &now);
    KinFeatures features = kinFeaturesOf(&index->space);
    bool isPlain = exists && !kinStoreGet(features.slopes, now.id) && !kinStoreGet(features.oneWays, now.id);

    if (*number) {
        KinSolid *before = &index->solids.items[*number - 1];
        if (exists && isSame(before, &now) && index->isPlain.items[*number - 1] == isPlain) return true;
        noteChange(index, &before->box);
        if (!exists) {
            kinGridRemove(&index->grid, *number - 1);
            before->rank = index->firstFreeSolid;
            index->firstFreeSolid = *number;
            *number = 0;
        }
    }
    if (!exists) return true;

    if (!*number) *number = createSolid(index);
    if (!*number || !KIN_RESERVE(memoryOf(index), index->isPlain, *number)) return false;
    index->isPlain.items[*number - 1] = isPlain;
    index->solids.items[*number - 1] = now;
    noteChange(index, &now.box);
    return kinGridPut(&index->grid, *number - 1, &now.box, isPlain && kinIsExactAsFloats(&now.box));
}

bool kinIndexUpdate(KinIndex *index) {
    KinWatcher *watcher = &index->watcher;
    bool updated = true;
    if (watcher->lostTrack) {
        forgetSolids(index);
        updated = KIN_RESERVE(memoryOf(index), index->solids, watcher->tag->members);
        for (uint32_t row = 0; updated && row < watcher->tag->table.count; row++) {
            updated = updateSlot(index, kinSlotOf(kinStoreIdAt(watcher->tag, row)));
        }
    } else {
        for (uint32_t mark = 0; updated && mark < watcher->marked.count; mark++) {
            updated = updateSlot(index, watcher->marked.items[mark]);
        }
    }
    kinWatcherClear(watcher);
    watcher->lostTrack = !updated;
    return updated;
}

bool kinIndexSearch(KinIndex *index, const KinBox *box) {
    KinNumbers *found = &index->found;
    if (!kinGridSearch(&index->grid, box, found)) return false;
    for (uint32_t at = 0; at < found->count; at++) found->items[at] = kinGridItemAt(&index->grid, found->items[at]);
    return true;
}

bool kinIndexSortFound(KinIndex *index) {
    uint32_t count = index->found.count;
    if (count < 2) return true;
    if (!KIN_RESERVE(memoryOf(index), index->order, count)) return false;
    for (uint32_t at = 0; at < count; at++) {
        index->order.items[at] = (KinKey){.first = kinIndexFound(index, at)->rank, .payload = index->found.items[at]};
    }
    index->order.count = count;
    kinKeysSort(&index->order);
    for (uint32_t at = 0; at < count; at++) index->found.items[at] = (uint32_t)index->order.items[at].payload;
    return true;
}

KIN_INLINE void keepOverlapping(KinIndex *index, const KinBox *box, int dimensions) {
    KinBox interior = kinBoxInterior(box, dimensions);
    uint32_t kept = 0;
    for (uint32_t at = 0; at < index->found.count; at++) {
        index->found.items[kept] = index->found.items[at];
        kept += kinBoxReaches(&kinIndexFound(index, at)->box, &interior, dimensions);
    }
    index->found.count = kept;
}

bool kinIndexKeepOverlapping(KinIndex *index, const KinBox *box) {
    if (index->found.count == 0) return true;
    if (index->space.dimensions == 2) keepOverlapping(index, box, 2);
    else keepOverlapping(index, box, 3);
    return index->found.count < 2 || kinIndexSortFound(index);
}
