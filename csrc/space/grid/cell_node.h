// What a cell tree is made of: see space/grid/cell_tree.h.
#pragma once

#include <string.h>

#include "base/compiler.h"
#include "base/memory.h"
#include "space/grid/block.h"

// A kind, or else the address of a chunk or a branch.
typedef uintptr_t KinCellNode;

typedef struct KinCellTree {
    KinMemory *memory;
    KinCellNode root;
    int dimensions;
    KinBlock bounds;                // all the cells, from 0
    uint32_t chunkBits, branchBits; // See kinChunkBits.
    uint32_t height;                // The number of branches on the way to a chunk.
    uint32_t chunkSize;             // The cells in a chunk.
} KinCellTree;

// The side of a chunk in cells, and that of a branch in children, as powers of two.
KIN_INLINE uint32_t kinChunkBits(int dimensions) {
    return dimensions == 2 ? 4 : 3;
}

KIN_INLINE uint32_t kinBranchBits(int dimensions) {
    return dimensions == 2 ? 3 : 2;
}

enum { KIN_CELL_BRANCHES = 64 };

// A chunk's cells, or a branch's children, follow this. Those that lie outside the tree's bounds are 0.
typedef struct KinCellHeader {
    uint64_t owners;
    uint64_t digest; // 0 until it is asked for
} KinCellHeader;

// A game that rolls back copies a branch in each frame, and changes one child of it. Counting the copy among the owners
// of all the others would cost a cache miss for each, so it borrows them from the branch that it was copied from.
typedef struct KinCellBranch {
    KinCellHeader header;
    KinCellNode children[KIN_CELL_BRANCHES];
    uint64_t owned; // One bit for each child that counts this branch among its owners. The rest are the lender's too.
    struct KinCellBranch *lender, *borrower; // Each may be NULL.
} KinCellBranch;

static inline bool kinNodeIsKind(KinCellNode node) {
    return node <= UINT8_MAX;
}

static inline KinCellHeader *kinNodeHeader(KinCellNode node) {
    return (KinCellHeader *)node; // NOLINT(performance-no-int-to-ptr)
}

static inline uint8_t *kinNodeCells(KinCellNode chunk) {
    return (uint8_t *)(kinNodeHeader(chunk) + 1);
}

static inline KinCellBranch *kinNodeBranch(KinCellNode branch) {
    return (KinCellBranch *)kinNodeHeader(branch);
}

static inline KinCellNode *kinNodeChildren(KinCellNode branch) {
    return kinNodeBranch(branch)->children;
}

static inline void kinNodeShare(KinCellNode node) {
    if (!kinNodeIsKind(node)) kinNodeHeader(node)->owners++;
}

// Whether it is a chunk or a branch that can be written without any other tree's cells changing.
static inline bool kinNodeIsPrivate(KinCellNode node, uint32_t height) {
    return !kinNodeIsKind(node) && kinNodeHeader(node)->owners == 1 && (height == 0 || !kinNodeBranch(node)->borrower);
}

// The side of a node at this height in cells, as a power of two. A chunk has height 0.
static inline uint32_t kinNodeBits(const KinCellTree *tree, uint32_t height) {
    return tree->chunkBits + height * tree->branchBits;
}

// Where a place is in a square or a cube whose side is 2^bits.
static inline uint32_t kinPlaceInNode(uint32_t bits, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t mask = (1u << bits) - 1;
    return (x & mask) | ((y & mask) | (z & mask) << bits) << bits;
}

// A loop over the children of a branch that have some of a block, which lies within that branch.
typedef struct KinChildren {
    KinBlock whole;
    uint32_t bits, branchBits;
    uint32_t next[3];

    uint32_t number; // of the present child,
    KinBlock block;  // and its share of the whole
} KinChildren;

static inline KinChildren kinChildrenIn(const KinCellTree *tree, uint32_t height, const KinBlock *block) {
    return (KinChildren){.whole = *block,
                         .bits = kinNodeBits(tree, height - 1),
                         .branchBits = tree->branchBits,
                         .next = {block->low[0], block->low[1], block->low[2]}};
}

// Returns false after the last one.
static inline bool kinChildrenNext(KinChildren *children) {
    const KinBlock *whole = &children->whole;
    uint32_t *next = children->next, bits = children->bits;
    if (next[2] >= whole->high[2]) return false;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t end = ((next[axis] >> bits) + 1) << bits;
        children->block.low[axis] = next[axis];
        children->block.high[axis] = end < whole->high[axis] ? end : whole->high[axis];
    }
    children->number = kinPlaceInNode(children->branchBits, next[0] >> bits, next[1] >> bits, next[2] >> bits);
    for (int axis = 0; axis < 3; axis++) {
        next[axis] = children->block.high[axis];
        if (next[axis] < whole->high[axis] || axis == 2) break;
        next[axis] = whole->low[axis];
    }
    return true;
}

// The chunk that has this cell, or the kind of all the cells round it.
KIN_INLINE KinCellNode kinLeafAt(const KinCellTree *tree, uint32_t x, uint32_t y, uint32_t z, int dimensions) {
    uint32_t step = kinBranchBits(dimensions), bits = kinChunkBits(dimensions) + tree->height * step;
    KinCellNode node = tree->root;
    while (bits > kinChunkBits(dimensions) && !kinNodeIsKind(node)) {
        bits -= step;
        node = kinNodeChildren(node)[kinPlaceInNode(step, x >> bits, y >> bits, z >> bits)];
    }
    return node;
}

KIN_INLINE uint8_t kinLeafGet(KinCellNode leaf, uint32_t x, uint32_t y, uint32_t z, int dimensions) {
    return kinNodeIsKind(leaf) ? (uint8_t)leaf : kinNodeCells(leaf)[kinPlaceInNode(kinChunkBits(dimensions), x, y, z)];
}

// Whether all of one row of a leaf is empty, as most rows above the ground are.
KIN_INLINE bool kinLeafRowIsEmpty(KinCellNode leaf, uint32_t y, uint32_t z, int dimensions) {
    static const uint8_t empty[16] = {0};
    uint32_t bits = kinChunkBits(dimensions);
    if (kinNodeIsKind(leaf)) return leaf == 0;
    return memcmp(kinNodeCells(leaf) + kinPlaceInNode(bits, 0, y, z), empty, (size_t)1 << bits) == 0;
}

// These make a chunk or a branch with one owner: an empty one, or a copy. They return 0 when out of memory.
KinCellNode kinNodeCreate(const KinCellTree *tree, uint32_t height);
KinCellNode kinNodeCopy(const KinCellTree *tree, KinCellNode node, uint32_t height);

void kinNodeRelease(const KinCellTree *tree, KinCellNode node, uint32_t height);

// Makes a private branch an owner of one of its children, so that the child can be edited or replaced.
KinCellNode *kinNodeOwnChild(KinCellNode branch, uint32_t number);

// Replaces a chunk or a branch by a kind if all its cells have that one. `extent` is those of its cells that are within
// the tree's bounds.
void kinNodeCollapse(const KinCellTree *tree, KinCellNode *node, uint32_t height, const KinBlock *extent);
