#include "space/index.h"

#include "space/grid/placed.h"

// How often the index looks for moving solids that have come to rest, and how far ahead a fat box reaches, in ticks.
enum { TICKS_TO_REST = 64, TICKS_AHEAD = 16 };

static void forgetProxies(KinIndex *index) {
    KinMemory *memory = kinIndexMemory(index);
    kinHashClear(&index->fixedHash);
    kinHashClear(&index->movingHash);
    KIN_FREE_LIST(memory, index->proxies);
    KIN_FREE_LIST(memory, index->proxyOfSlot);
    KIN_FREE_LIST(memory, index->moving);
    index->firstFreeProxy = 0;
    index->movingBounds = KIN_EMPTY_BOX;
    index->version += KIN_RECENT_CHANGES + 1;
}

static void destroy(KinWatcher *watcher) {
    KinIndex *index = (KinIndex *)watcher;
    KinMemory *memory = kinIndexMemory(index);
    forgetProxies(index);
    KIN_FREE_LIST(memory, index->found);
    KIN_FREE_LIST(memory, index->sorting);
    kinFree(memory, index, sizeof *index);
}

KinIndex *kinIndexFind(const KinSpace *space, const KinStore *tag) {
    for (KinWatcher *watcher = tag->world->watchers; watcher; watcher = watcher->next) {
        KinIndex *index = (KinIndex *)watcher;
        if (watcher->tag == tag && watcher->component == space->position.store && index->space.shape == space->shape) {
            return index;
        }
    }
    return NULL;
}

static KinIndex *create(const KinSpace *space, KinStore *tag) {
    KinMemory *memory = kinWorldMemory(tag->world);
    KinIndex *index = kinAllocateZeroed(memory, sizeof *index);
    if (!index) return NULL;
    uint32_t keys = 1u << space->shape->schema->key | 1u << KIN_FILTER | KIN_SOLID_FEATURES;
    index->watcher = (KinWatcher){.tag = tag, .component = space->position.store, .keys = keys, .destroy = destroy};
    index->space = *space;
    index->finestGridCell = INFINITY;
    index->fixedHash = index->movingHash = (KinSpatialHash){.memory = memory, .dimensions = space->dimensions};
    index->movingHash.expectsMoves = true;
    kinWatcherStart(&index->watcher);
    return index;
}

KinIndex *kinIndexOf(const KinSpace *space, KinStore *tag) {
    KinIndex *index = kinIndexFind(space, tag);
    if (!index) index = create(space, tag);
    return index && kinIndexCatchUp(index) ? index : NULL;
}

bool kinIndexIsUnchangedIn(const KinIndex *index, const KinBox *box, uint64_t version) {
    if (index->version - version > KIN_RECENT_CHANGES) return false;
    for (; version < index->version; version++) {
        if (kinBoxMeets(&index->recentChanges[version % KIN_RECENT_CHANGES], box, 3)) return false;
    }
    return true;
}

static KinHashTraits traitsOf(const KinProxy *proxy) {
    bool hasDefaultFilter = kinFiltersAreEqual((KinFilter){proxy->category, proxy->mask}, KIN_DEFAULT_FILTER);
    return (KinHashTraits){proxy->category, proxy->mask, hasDefaultFilter && !proxy->features && !proxy->movingNumber};
}

// Takes a proxy out of whichever hash it is in.
static void unfile(KinIndex *index, uint32_t number) {
    KinProxy *proxy = &index->proxies.items[number];
    if (!proxy->movingNumber) {
        kinHashRemove(&index->fixedHash, number);
        kinIndexNoteChange(index, &proxy->box);
        return;
    }
    kinHashRemove(&index->movingHash, number);
    KinMovingProxy *last = &index->moving.items[--index->moving.count];
    index->moving.items[proxy->movingNumber - 1] = *last;
    index->proxies.items[last->proxy].movingNumber = proxy->movingNumber;
    proxy->movingNumber = 0;
}

static bool fileAsFixed(KinIndex *index, uint32_t number) {
    const KinProxy *proxy = &index->proxies.items[number];
    kinIndexNoteChange(index, &proxy->box);
    return kinHashPut(&index->fixedHash, number, &proxy->box, traitsOf(proxy));
}

// Makes a fixed proxy a moving one. It is filed by its own box first, which chooses its layer in the hash.
static bool startMoving(KinIndex *index, uint32_t number) {
    if (!KIN_RESERVE(kinIndexMemory(index), index->moving, index->moving.count + 1)) return false;
    unfile(index, number);
    index->moving.items[index->moving.count++] = (KinMovingProxy){.fatBox = KIN_EMPTY_BOX, .proxy = number};
    KinProxy *proxy = &index->proxies.items[number];
    proxy->movingNumber = index->moving.count;
    return kinHashPut(&index->movingHash, number, &proxy->box, traitsOf(proxy));
}

// Keeps the fat box of a moving proxy round `box`. `shift` is its last move, from which the next ones are guessed.
KIN_INLINE bool keepMoving(KinIndex *index, uint32_t number, const KinBox *box, const double shift[3]) {
    const KinProxy *proxy = &index->proxies.items[number];
    KinMovingProxy *moving = &index->moving.items[proxy->movingNumber - 1];
    moving->hasMovedLately = true;
    if (kinBoxContains(&moving->fatBox, box, 3)) return true;
    moving->fatBox = kinBoxLookingAhead(box, shift, TICKS_AHEAD, 1, index->space.dimensions);
    index->movingBounds = kinBoxUnion(index->movingBounds, &moving->fatBox);
    return kinHashPut(&index->movingHash, number, &moving->fatBox, traitsOf(proxy));
}

// Whether the two differ in nothing but, perhaps, their boxes.
static bool isSameSolid(const KinProxy *a, const KinProxy *b) {
    return a->id == b->id && a->rank == b->rank && a->category == b->category && a->mask == b->mask &&
           a->features == b->features;
}

static bool moveProxy(KinIndex *index, uint32_t number, const KinBox *box) {
    KinProxy *proxy = &index->proxies.items[number];
    double shift[3];
    bool differs = false;
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] = box->low[axis] - proxy->box.low[axis];
        differs |= (box->low[axis] != proxy->box.low[axis]) | (box->high[axis] != proxy->box.high[axis]);
    }
    if (!differs) return true;
    if (!proxy->movingNumber && !startMoving(index, number)) return false;
    proxy->box = kinBoxOfSides(box->low, box->high);
    return keepMoving(index, number, box, shift);
}

static void removeProxy(KinIndex *index, uint32_t slot) {
    uint32_t number = index->proxyOfSlot.items[slot] - 1;
    unfile(index, number);
    index->proxies.items[number] = (KinProxy){.rank = index->firstFreeProxy};
    index->firstFreeProxy = number + 1;
    index->proxyOfSlot.items[slot] = 0;
}

static bool addProxy(KinIndex *index, uint32_t slot, const KinProxy *proxy) {
    KinMemory *memory = kinIndexMemory(index);
    if (!KIN_RESERVE(memory, index->proxyOfSlot, slot + 1)) return false;
    uint32_t number = index->firstFreeProxy;
    if (number) index->firstFreeProxy = (uint32_t)index->proxies.items[number - 1].rank;
    else if (KIN_RESERVE(memory, index->proxies, index->proxies.count + 1)) number = ++index->proxies.count;
    else return false;
    index->proxyOfSlot.items[slot] = number;
    index->proxies.items[number - 1] = *proxy;
    return fileAsFixed(index, number - 1);
}

// What the world says of this slot now. Returns false when it holds no solid.
static bool readSlot(const KinIndex *index, uint32_t slot, KinProxy *proxy) {
    const KinCell *row = kinStoreRowOfSlot(index->watcher.tag, slot);
    if (!row || !kinProxyRead(&index->space, row[KIN_ROW_ID].bits, proxy)) return false;
    proxy->rank = row[KIN_ROW_STAMP].bits;
    proxy->movingNumber = 0;
    return true;
}

// A proxy does not show the cells of a grid, and a restore may have changed any of them.
static void updateGrid(KinIndex *index, const KinProxy *now, uint32_t number) {
    if (number && !index->proxies.items[number - 1].movingNumber) kinIndexNoteChange(index, &now->box);
    const double *cellSize = kinGridOf(index->watcher.tag->world, now->id)->kinds->cellSize;
    for (int axis = 0; axis < index->space.dimensions; axis++) {
        index->finestGridCell = kinMin(index->finestGridCell, cellSize[axis]);
    }
}

static bool updateSlot(KinIndex *index, uint32_t slot) {
    KinProxy now;
    bool exists = readSlot(index, slot, &now);
    uint32_t number = kinLookUp(&index->proxyOfSlot, slot);
    if (KIN_UNLIKELY(exists && kinHasFeature(now.features, KIN_GRID))) updateGrid(index, &now, number);
    if (number && exists && isSameSolid(&index->proxies.items[number - 1], &now)) {
        return moveProxy(index, number - 1, &now.box);
    }
    if (number) removeProxy(index, slot);
    return !exists || addProxy(index, slot, &now);
}

// For a slot of which only the position has changed, as it does for every moving solid in every tick.
KIN_INLINE bool updatePosition(KinIndex *index, uint32_t slot, int dimensions) {
    uint32_t number = kinLookUp(&index->proxyOfSlot, slot);
    const KinProxy *proxy = number ? &index->proxies.items[number - 1] : NULL;
    KinPlace place;
    if (!proxy || !kinSpacePlace(&index->space, proxy->id, dimensions, &place)) return updateSlot(index, slot);
    KinBox box = kinPlaceBox(&place);
    return moveProxy(index, number - 1, &box);
}

static bool updateMarked(KinIndex *index, uint32_t slot) {
    if (index->watcher.changes.items[slot] != KIN_COMPONENT_CHANGED) return updateSlot(index, slot);
    return index->space.dimensions == 2 ? updatePosition(index, slot, 2) : updatePosition(index, slot, 3);
}

static void validateProxy(const KinProxy *proxy, const KinProxy *expected) {
    KIN_ASSERT(proxy && isSameSolid(proxy, expected));
    KIN_ASSERT(kinBoxContains(&proxy->box, &expected->box, 3) && kinBoxContains(&expected->box, &proxy->box, 3));
}

static void validateMoving(const KinIndex *index, const KinMovingProxy *moving, const KinProxy *proxy) {
    KIN_ASSERT(proxy->movingNumber == (uint32_t)(moving - index->moving.items) + 1);
    KIN_ASSERT(kinBoxContains(&moving->fatBox, &proxy->box, 3));
    KIN_ASSERT(kinBoxContains(&index->movingBounds, &moving->fatBox, 3));
}

static void validate(const KinIndex *index) {
    uint32_t solids = 0;
    for (uint32_t row = 0; row < index->watcher.tag->table.count; row++) {
        KinProxy expected;
        if (!readSlot(index, kinSlotOf(kinStoreIdAt(index->watcher.tag, row)), &expected)) continue;
        validateProxy(kinIndexProxyOf(index, expected.id), &expected);
        solids++;
    }
    for (uint32_t at = 0; at < index->moving.count; at++) {
        const KinMovingProxy *moving = &index->moving.items[at];
        validateMoving(index, moving, &index->proxies.items[moving->proxy]);
    }
    KIN_ASSERT(index->movingHash.itemCount == index->moving.count);
    KIN_ASSERT(index->fixedHash.itemCount + index->moving.count == solids);
    kinHashValidate(&index->movingHash);
    kinHashValidate(&index->fixedHash);
}

// Ends a change. Searches then need no memory, and after a failure the next update starts afresh.
static bool finishChange(KinIndex *index, bool succeeded) {
    size_t mostFound = kinHashMostFound(&index->fixedHash) + kinHashMostFound(&index->movingHash);
    succeeded = succeeded && KIN_RESERVE(kinIndexMemory(index), index->found, mostFound);
    index->watcher.lostTrack = !succeeded;
    if (succeeded && kinIsValidationDue(&index->changesSinceValidation, 4 * index->proxies.count)) validate(index);
    return succeeded;
}

bool kinIndexUpdate(KinIndex *index) {
    KinWatcher *watcher = &index->watcher;
    bool updated = true;
    if (watcher->lostTrack) {
        forgetProxies(index);
        updated = KIN_RESERVE(kinIndexMemory(index), index->proxies, watcher->tag->members);
        for (uint32_t row = 0; updated && row < watcher->tag->table.count; row++) {
            updated = updateSlot(index, kinSlotOf(kinStoreIdAt(watcher->tag, row)));
        }
    } else {
        for (uint32_t mark = 0; updated && mark < watcher->marked.count; mark++) {
            updated = updateMarked(index, watcher->marked.items[mark]);
        }
    }
    kinWatcherClear(watcher);
    return finishChange(index, updated);
}

bool kinIndexTick(KinIndex *index) {
    KIN_ASSERT(kinIndexIsCurrent(index));
    if (++index->ticks % TICKS_TO_REST != 0) return true;
    index->movingBounds = KIN_EMPTY_BOX;
    for (uint32_t at = index->moving.count; at-- > 0;) {
        KinMovingProxy moving = index->moving.items[at];
        index->moving.items[at].hasMovedLately = false;
        if (moving.hasMovedLately) {
            index->movingBounds = kinBoxUnion(index->movingBounds, &moving.fatBox);
            continue;
        }
        unfile(index, moving.proxy);
        if (!fileAsFixed(index, moving.proxy)) return finishChange(index, false);
    }
    return finishChange(index, true);
}

bool kinIndexCoverMove(KinIndex *index, KinId id, const double shift[3]) {
    KIN_ASSERT(kinIndexIsCurrent(index));
    const KinProxy *proxy = kinIndexProxyOf(index, id);
    if (!proxy) return true;
    uint32_t number = (uint32_t)(proxy - index->proxies.items);
    KinBox path = kinBoxSweptBack(proxy->box, shift);
    bool isMoving = proxy->movingNumber || startMoving(index, number);
    return finishChange(index, isMoving && keepMoving(index, number, &path, shift));
}

bool kinIndexSortFound(KinIndex *index) {
    uint32_t count = index->found.count;
    if (count < 2) return true;
    if (!KIN_RESERVE(kinIndexMemory(index), index->sorting, count)) return false;
    for (uint32_t at = 0; at < count; at++) {
        index->sorting.items[at] = (KinKey){.first = kinIndexFound(index, at)->rank, .payload = index->found.items[at]};
    }
    index->sorting.count = count;
    kinKeysSort(&index->sorting);
    for (uint32_t at = 0; at < count; at++) index->found.items[at] = (uint32_t)index->sorting.items[at].payload;
    return true;
}
