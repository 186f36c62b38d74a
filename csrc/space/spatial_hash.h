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

// Adds an item, or moves it. `item` is a small number of the caller's, and `category` and `mask` are its collision
// filter, which stays the same while it is in the hash. Returns false when out of memory, and the hash is then only
// good for clearing.
bool kinHashPut(KinSpatialHash *hash, uint32_t item, const KinBox *box, uint32_t category, uint32_t mask);
void kinHashRemove(KinSpatialHash *hash, uint32_t item);

// The room that a search may need at the end of its list.
static inline size_t kinHashMostFound(const KinSpatialHash *hash) {
    return (size_t)hash->items.capacity + KIN_LANES;
}

// Appends to `found`, once each and in no order, all items that meet the box and pass the filter. It may add some that
// only nearly meet it, or that do not pass. The room must have been reserved.
void kinHashSearch(const KinSpatialHash *hash, const KinBox *box, KinFilter filter, KinUintList *found);

// The shortest side of any cell, or infinity in an empty hash.
double kinHashFinestCell(const KinSpatialHash *hash);

// Asserts that every item is filed where a search will look for it.
void kinHashValidate(const KinSpatialHash *hash);
