// The cells of a grid, one byte each, in a tree whose leaves are chunks of 16 x 16 or 8 x 8 x 8.
//
// Where all the cells under a node are of one kind, the node is just that kind, and takes no memory. Every edit keeps
// that true, so equal cells always make equal trees. Trees share nodes, and an edit copies the shared ones on its way.
#pragma once

#include "space/grid/cell_node.h"

// Makes an empty tree with this many cells along each axis.
KinCellTree kinCellTreeOf(KinMemory *memory, int dimensions, const uint32_t size[3]);

// A second tree with the same cells. Each is released by itself.
KinCellTree kinCellTreeShare(const KinCellTree *tree);
void kinCellTreeRelease(KinCellTree *tree);

// A cell outside the bounds gives some kind, harmlessly. The blocks below must lie within them.
uint8_t kinCellTreeGet(const KinCellTree *tree, const uint32_t cell[3]);

// What to write to a block: one kind, or unless `bytes` is NULL, one for each cell, with x running fastest, then y.
typedef struct KinCellEdit {
    KinBlock block;
    uint8_t kind;
    const uint8_t *bytes;
} KinCellEdit;

// Returns false, having changed no cell, when out of memory.
bool kinCellTreeEdit(KinCellTree *tree, const KinCellEdit *edit);

// A block that lies within one chunk, or is all of one kind.
typedef struct KinPatch {
    KinBlock block;
    const uint8_t *cells;
    uint32_t bits, mask; // Both are 0 for a patch of one kind.
} KinPatch;

static inline uint8_t kinPatchGet(const KinPatch *patch, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t mask = patch->mask;
    return patch->cells[(x & mask) | ((y & mask) | (z & mask) << patch->bits) << patch->bits];
}

typedef struct KinCellVisitor KinCellVisitor;

// It is the first member of whatever the callbacks need.
struct KinCellVisitor {
    bool (*visit)(KinCellVisitor *visitor, const KinPatch *patch);       // Returns false to stop.
    bool (*wants)(const KinCellVisitor *visitor, const KinBlock *block); // Says where to look, or is NULL.
};

// Visits patches that cover, once, each cell of the block that is not empty. Returns false if it was stopped.
bool kinCellTreeVisit(const KinCellTree *tree, const KinBlock *block, KinCellVisitor *visitor);

// Copies a block out, in the order of an edit's bytes.
void kinCellTreeRead(const KinCellTree *tree, const KinBlock *block, uint8_t *bytes);
