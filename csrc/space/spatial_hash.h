// A spatial hash: finds the numbered boxes near a box, whatever their sizes and wherever they are.
//
// Boxes of about the same size, proportions and collision category share a layer. A layer is a hash table of cells, and
// each box is filed in just one, by its low corner, so that moving it is cheap. A layer picks its own cell size to keep
// a few boxes in each cell. A search that spans more cells than the table has reads the table instead.
#pragma once

#include "space/filter.h"
#include "space/spatial_hash_layer.h"

typedef struct KinHashItem KinHashItem;

// Zeroed but for the first three members, a spatial hash is empty.
typedef struct KinSpatialHash {
    KinMemory *memory;
    int dimensions;
    bool expectsMoves; // It keeps room for a cell for each item, so that moving them about allocates nothing.
    uint32_t itemCount;
    KIN_LIST(KinHashLayer) layers;
    KIN_LIST(KinHashBlock) blocks;
    KIN_LIST(KinHashItem) items;
    uint32_t firstFreeBlock;
} KinSpatialHash;

// Empties the hash and frees its memory.
void kinHashClear(KinSpatialHash *hash);

// What a hash is told about an item besides its box. It stays the same while the item is in the hash.
typedef struct KinHashTraits {
    uint32_t category, mask; // its collision filter
    bool isPlain;            // A search may need to know nothing of it but its box.
} KinHashTraits;

// Adds an item, or moves it. `item` is a small number of the caller's. Returns false when out of memory, and the hash
// is then only good for clearing.
bool kinHashPut(KinSpatialHash *hash, uint32_t item, const KinBox *box, KinHashTraits traits);
void kinHashRemove(KinSpatialHash *hash, uint32_t item);

// The room that a search may need at the end of its list.
static inline size_t kinHashMostFound(const KinSpatialHash *hash) {
    return (size_t)hash->items.capacity + KIN_LANES;
}

// Appends to `found`, once each and in no order, the places of all items that meet the box and pass the filter. It may
// add some that only nearly meet it, or that do not pass. The room must have been reserved. Places last until the hash
// changes.
void kinHashSearch(const KinSpatialHash *hash, const KinBox *box, KinFilter filter, KinUintList *found);

static inline uint32_t kinHashItemAt(const KinSpatialHash *hash, uint32_t place) {
    return hash->blocks.items[place / KIN_LANES].items[place % KIN_LANES];
}

// Gives the box of a plain item whose sides single precision holds exactly, as it does those of most tiles. The search
// has just read it, where the caller's own copy would be a cache miss. Returns false for any other item.
KIN_INLINE bool kinHashExactBoxAt(const KinSpatialHash *hash, uint32_t place, KinBox *box) {
    const KinHashBlock *block = &hash->blocks.items[place / KIN_LANES];
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = block->boxes.low[axis][place % KIN_LANES];
        box->high[axis] = block->boxes.high[axis][place % KIN_LANES];
    }
    return block->isExact[place % KIN_LANES];
}

// The shortest side of any cell, or infinity in an empty hash.
double kinHashFinestCell(const KinSpatialHash *hash);

// Asserts that every item is filed where a search will look for it.
void kinHashValidate(const KinSpatialHash *hash);
