#include "space/spatial_hash.h"

#include <string.h>

struct KinHashItem {
    uint32_t block;       // 0 for an item that is not in the hash
    uint16_t lane, layer; // There are fewer than 2^16 layers: 33 categories, 61 sizes and 19 proportions.
};

// Crowding is kept between these, in layers big enough for it to matter.
enum { SPARSE = KIN_LANES, CROWDED = 32, MAX_COARSENESS = 40 };

static uint64_t keyOfBox(const KinSpatialHash *hash, const KinHashLayer *layer, const KinFloatBox *box) {
    return kinCellKey(kinCellAlong(layer, box->low[KIN_X], KIN_X), kinCellAlong(layer, box->low[KIN_Y], KIN_Y),
                      hash->dimensions == 3 ? kinCellAlong(layer, box->low[KIN_Z], KIN_Z) : 0);
}

static bool growTable(KinSpatialHash *hash, KinHashLayer *layer) {
    uint32_t oldSize = layer->tableSize, size = oldSize ? 2 * oldSize : 16;
    KinHashCell *old = layer->table, *table = kinAllocateZeroed(hash->memory, size * sizeof(KinHashCell));
    if (!table) return false;
    layer->table = table;
    layer->tableSize = size;
    for (uint32_t at = 0; at < oldSize; at++) {
        if (old[at].block) *kinCellFind(layer, old[at].key) = old[at];
    }
    kinFree(hash->memory, old, oldSize * sizeof(KinHashCell));
    return true;
}

// Later cells move up into the gap where their search would otherwise stop at it.
static void deleteCell(KinHashLayer *layer, const KinHashCell *cell) {
    layer->keysXored ^= cell->key;
    uint32_t mask = layer->tableSize - 1, gap = (uint32_t)(cell - layer->table);
    for (uint32_t at = (gap + 1) & mask; layer->table[at].block; at = (at + 1) & mask) {
        if (((at - kinCellHome(layer, layer->table[at].key)) & mask) < ((at - gap) & mask)) continue;
        layer->table[gap] = layer->table[at];
        gap = at;
    }
    layer->table[gap].block = 0;
    layer->cellCount--;
}

static uint32_t createBlock(KinSpatialHash *hash, uint32_t next) {
    uint32_t block = hash->firstFreeBlock;
    if (block) {
        hash->firstFreeBlock = hash->blocks.items[block].next;
    } else {
        block = hash->blocks.count ? hash->blocks.count : 1;
        if (!KIN_RESERVE(hash->memory, hash->blocks, block + 1)) return 0;
        hash->blocks.count = block + 1;
    }
    hash->blocks.items[block].count = 0;
    hash->blocks.items[block].next = next;
    return block;
}

static void freeBlock(KinSpatialHash *hash, uint32_t block) {
    hash->blocks.items[block].next = hash->firstFreeBlock;
    hash->firstFreeBlock = block;
}

// The contents of one lane.
typedef struct Entry {
    KinFloatBox box;
    uint32_t item;
    bool isExact;
} Entry;

static Entry entryFor(uint32_t item, const KinBox *box, bool isPlain) {
    Entry entry = {kinFloatBox(box), item, isPlain};
    for (int axis = 0; isPlain && axis < 3; axis++) {
        entry.isExact &= (entry.box.low[axis] == box->low[axis]) & (entry.box.high[axis] == box->high[axis]);
    }
    return entry;
}

static Entry entryOf(const KinHashBlock *block, uint32_t lane) {
    return (Entry){kinLanesGet(&block->boxes, lane), block->items[lane], block->isExact[lane]};
}

static void fillLane(KinSpatialHash *hash, KinHashItem place, const Entry *entry) {
    KinHashBlock *block = &hash->blocks.items[place.block];
    kinLanesSet(&block->boxes, place.lane, &entry->box);
    block->items[place.lane] = entry->item;
    block->isExact[place.lane] = entry->isExact;
    hash->items.items[entry->item] = place;
}

static bool file(KinSpatialHash *hash, KinHashLayer *layer, const Entry *entry) {
    uint32_t cells = hash->expectsMoves ? layer->boxCount : layer->cellCount + 1;
    if (2 * cells > layer->tableSize && !growTable(hash, layer)) return false;
    if (hash->expectsMoves && !KIN_RESERVE(hash->memory, hash->blocks, hash->itemCount + 2)) return false;
    uint64_t key = keyOfBox(hash, layer, &entry->box);
    KinHashCell *cell = kinCellFind(layer, key);
    if (!cell->block || hash->blocks.items[cell->block].count == KIN_LANES) {
        uint32_t block = createBlock(hash, cell->block);
        if (!block) return false;
        layer->cellCount += !cell->block;
        layer->keysXored ^= cell->block ? 0 : key;
        *cell = (KinHashCell){key, block};
    }
    uint32_t lane = hash->blocks.items[cell->block].count++;
    fillLane(hash, (KinHashItem){cell->block, (uint16_t)lane, (uint16_t)(layer - hash->layers.items)}, entry);
    return true;
}

static void setCoarseness(KinHashLayer *layer, int coarseness) {
    layer->coarseness = coarseness;
    for (int axis = 0; axis < 3; axis++) layer->cellsPerUnit[axis] = ldexp(0.5, -layer->sizeClass[axis] - coarseness);
}

static bool refile(KinSpatialHash *hash, KinHashLayer *layer, int coarseness) {
    uint32_t all = 0;
    for (uint32_t at = 0; at < layer->tableSize; at++) {
        while (layer->table[at].block) {
            uint32_t block = layer->table[at].block;
            layer->table[at].block = hash->blocks.items[block].next;
            hash->blocks.items[block].next = all;
            all = block;
        }
    }
    layer->cellCount = 0;
    layer->keysXored = 0;
    setCoarseness(layer, coarseness);
    while (all) {
        KinHashBlock block = hash->blocks.items[all];
        freeBlock(hash, all);
        all = block.next;
        for (uint32_t lane = 0; lane < block.count; lane++) {
            Entry entry = entryOf(&block, lane);
            if (!file(hash, layer, &entry)) return false;
        }
    }
    return true;
}

// How many boxes the average box finds in its cell. The average cell would hide a dense level among scattered boxes.
static double crowdingOf(const KinSpatialHash *hash, const KinHashLayer *layer) {
    double sum = 0;
    for (uint32_t at = 0; at < layer->tableSize; at++) {
        double count = 0;
        for (uint32_t block = layer->table[at].block; block; block = hash->blocks.items[block].next)
            count += hash->blocks.items[block].count;
        sum += count * count;
    }
    return sum / layer->boxCount;
}

// Waits for as many changes as pay for filing every box again.
static bool reviewCellSize(KinSpatialHash *hash, KinHashLayer *layer) {
    if (++layer->changes < CROWDED || layer->changes < layer->boxCount / 2 || layer->changes < layer->tableSize / 8)
        return true;
    layer->changes = 0;
    while (layer->coarseness > 0 && crowdingOf(hash, layer) > CROWDED) {
        if (!refile(hash, layer, layer->coarseness - 1)) return false;
    }
    while (layer->boxCount >= CROWDED && layer->coarseness < MAX_COARSENESS && crowdingOf(hash, layer) < SPARSE) {
        if (!refile(hash, layer, layer->coarseness + 1)) return false;
    }
    return true;
}

// Classes are a factor of 4 apart, and a side gets its own only when it is 16 times shorter than the longest.
// That keeps the layers few, and still keeps long floors apart from tall walls.
static void classify(const KinSpatialHash *hash, const KinBox *box, int sizeClass[3]) {
    int longest = -64;
    for (int axis = 0; axis < hash->dimensions; axis++) {
        double size = kinMax(kinMin(box->high[axis] - box->low[axis], 0x1p100), 0x1p-20);
        (void)frexp(size * (1 - 0x1p-10), &sizeClass[axis]); // a little less, or rounding would split 16 from 16
        if (sizeClass[axis] > longest) longest = sizeClass[axis];
    }
    // A point fits any cell, and the finest would wrap so often that all points had one key.
    bool isPoint = longest == -20;
    longest = isPoint ? 0 : longest + (longest & 1);
    for (int axis = 0; axis < 3; axis++) {
        int shorter = axis < hash->dimensions && !isPoint ? (longest - sizeClass[axis]) / 4 : 0;
        sizeClass[axis] = longest - 4 * (shorter < 2 ? shorter : 2);
    }
}

static KinHashLayer *layerFor(KinSpatialHash *hash, const KinBox *box, uint32_t category) {
    category &= 0 - category;
    int sizeClass[3];
    classify(hash, box, sizeClass);
    for (uint32_t number = 0; number < hash->layers.count; number++) {
        KinHashLayer *layer = &hash->layers.items[number];
        if (layer->category == category && memcmp(layer->sizeClass, sizeClass, sizeof sizeClass) == 0) return layer;
    }
    if (!KIN_RESERVE(hash->memory, hash->layers, hash->layers.count + 1)) return NULL;
    KinHashLayer *layer = &hash->layers.items[hash->layers.count++];
    memcpy(layer->sizeClass, sizeClass, sizeof sizeClass);
    layer->category = category;
    setCoarseness(layer, 0);
    return layer;
}

static void include(KinHashLayer *layer, const KinFloatBox *box, KinHashTraits traits) {
    if (layer->boxCount == 0) {
        layer->bounds = *box;
        layer->categories = layer->masks = 0;
        memset(layer->longest, 0, sizeof layer->longest);
    }
    layer->categories |= traits.category;
    layer->masks |= traits.mask;
    for (int axis = 0; axis < 3; axis++) {
        // A little more, so that no rounding in a search can leave this box out.
        double size = ((double)box->high[axis] - box->low[axis]) * (1 + 0x1p-30);
        layer->longest[axis] = kinMax(layer->longest[axis], size);
        if (box->low[axis] < layer->bounds.low[axis]) layer->bounds.low[axis] = box->low[axis];
        if (box->high[axis] > layer->bounds.high[axis]) layer->bounds.high[axis] = box->high[axis];
    }
}

static uint64_t keyOfItem(const KinSpatialHash *hash, KinHashItem place) {
    KinFloatBox box = kinLanesGet(&hash->blocks.items[place.block].boxes, place.lane);
    return keyOfBox(hash, &hash->layers.items[place.layer], &box);
}

static bool isNearlySmallEnough(const KinSpatialHash *hash, const KinHashLayer *layer, const KinBox *box) {
    enum { MOST_GROWTH = 8 };
    bool fits = true;
    for (int axis = 0; axis < hash->dimensions; axis++) {
        fits &= box->high[axis] - box->low[axis] <= ldexp(MOST_GROWTH, layer->sizeClass[axis]);
    }
    return fits;
}

bool kinHashPut(KinSpatialHash *hash, uint32_t item, const KinBox *box, KinHashTraits traits) {
    if (!KIN_RESERVE(hash->memory, hash->items, item + 1)) return false;
    Entry entry = entryFor(item, box, traits.isPlain);
    KinHashItem place = hash->items.items[item];
    KinHashLayer *layer = place.block ? &hash->layers.items[place.layer] : NULL;
    // An item stays in its layer while its box changes, so that boxes which grow and shrink do not spread over many.
    if (!layer || !isNearlySmallEnough(hash, layer, box)) {
        layer = layerFor(hash, box, traits.category);
        if (!layer) return false;
    } else if (keyOfItem(hash, place) == keyOfBox(hash, layer, &entry.box)) {
        include(layer, &entry.box, traits);
        fillLane(hash, place, &entry);
        return true;
    }
    if (place.block) kinHashRemove(hash, item);
    include(layer, &entry.box, traits);
    layer->boxCount++;
    hash->itemCount++;
    return file(hash, layer, &entry) && reviewCellSize(hash, layer);
}

void kinHashRemove(KinSpatialHash *hash, uint32_t item) {
    KinHashItem place = hash->items.items[item];
    KIN_ASSERT(place.block != 0);
    KinHashLayer *layer = &hash->layers.items[place.layer];
    KinHashCell *cell = kinCellFind(layer, keyOfItem(hash, place));

    // The cell's newest box takes its lane.
    KinHashBlock *first = &hash->blocks.items[cell->block];
    Entry newest = entryOf(first, --first->count);
    fillLane(hash, place, &newest);
    hash->items.items[item].block = 0;
    layer->boxCount--;
    hash->itemCount--;
    if (first->count > 0) return;

    uint32_t next = first->next;
    freeBlock(hash, cell->block);
    cell->block = next;
    if (!next) deleteCell(layer, cell);
}

double kinHashFinestCell(const KinSpatialHash *hash) {
    double finest = INFINITY;
    for (uint32_t number = 0; number < hash->layers.count; number++) {
        const KinHashLayer *layer = &hash->layers.items[number];
        for (int axis = 0; layer->boxCount > 0 && axis < hash->dimensions; axis++) {
            finest = kinMin(finest, 1 / layer->cellsPerUnit[axis]);
        }
    }
    return finest;
}

// An item's own record must name the place where it was found.
static void validateItem(const KinSpatialHash *hash, const KinHashLayer *layer, const KinHashCell *cell,
                         KinHashItem item, uint32_t block, uint32_t lane) {
    KIN_ASSERT(item.block == block && item.lane == lane && &hash->layers.items[item.layer] == layer);
    KIN_ASSERT(keyOfItem(hash, item) == cell->key);
}

// Returns how many items the cell has.
static uint32_t validateCell(const KinSpatialHash *hash, const KinHashLayer *layer, const KinHashCell *cell) {
    uint32_t count = 0;
    KIN_ASSERT(kinCellFind(layer, cell->key) == cell);
    for (uint32_t number = cell->block; number; number = hash->blocks.items[number].next) {
        const KinHashBlock *block = &hash->blocks.items[number];
        KIN_ASSERT(block->count == KIN_LANES || (number == cell->block && block->count > 0));
        for (uint32_t lane = 0; lane < block->count; lane++, count++) {
            validateItem(hash, layer, cell, hash->items.items[block->items[lane]], number, lane);
        }
    }
    return count;
}

void kinHashValidate(const KinSpatialHash *hash) {
    uint32_t total = 0;
    for (uint32_t number = 0; number < hash->layers.count; number++) {
        const KinHashLayer *layer = &hash->layers.items[number];
        uint32_t cells = 0, boxes = 0;
        uint64_t keys = 0;
        for (uint32_t at = 0; at < layer->tableSize; at++) {
            if (!layer->table[at].block) continue;
            boxes += validateCell(hash, layer, &layer->table[at]);
            keys ^= layer->table[at].key;
            cells++;
        }
        KIN_ASSERT(keys == layer->keysXored);
        KIN_ASSERT(cells == layer->cellCount && boxes == layer->boxCount && 2 * cells <= layer->tableSize);
        total += boxes;
    }
    KIN_ASSERT(total == hash->itemCount);
}

void kinHashClear(KinSpatialHash *hash) {
    for (uint32_t number = 0; number < hash->layers.count; number++) {
        kinFree(hash->memory, hash->layers.items[number].table,
                hash->layers.items[number].tableSize * sizeof(KinHashCell));
    }
    KIN_FREE_LIST(hash->memory, hash->layers);
    KIN_FREE_LIST(hash->memory, hash->blocks);
    KIN_FREE_LIST(hash->memory, hash->items);
    hash->firstFreeBlock = hash->itemCount = 0;
}
