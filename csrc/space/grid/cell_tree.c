#include "space/grid/cell_tree.h"

#include <string.h>

KinCellTree kinCellTreeOf(KinMemory *memory, int dimensions, const uint32_t size[3]) {
    KinCellTree tree = {.memory = memory,
                        .bounds.high = {size[0], size[1], size[2]},
                        .dimensions = dimensions,
                        .chunkBits = kinChunkBits(dimensions),
                        .branchBits = kinBranchBits(dimensions)};
    tree.chunkSize = 1u << (tree.chunkBits * (uint32_t)dimensions);
    while (((size[0] - 1) | (size[1] - 1) | (size[2] - 1)) >> kinNodeBits(&tree, tree.height)) tree.height++;
    return tree;
}

KinCellTree kinCellTreeShare(const KinCellTree *tree) {
    kinNodeShare(tree->root);
    return *tree;
}

void kinCellTreeRelease(KinCellTree *tree) {
    kinNodeRelease(tree, tree->root, tree->height);
    tree->root = 0;
}

// The number of the child that has this cell, in a branch at this height.
static uint32_t childWith(const KinCellTree *tree, uint32_t height, const uint32_t cell[3]) {
    uint32_t bits = kinNodeBits(tree, height - 1);
    return kinPlaceInNode(tree->branchBits, cell[0] >> bits, cell[1] >> bits, cell[2] >> bits);
}

uint8_t kinCellTreeGet(const KinCellTree *tree, const uint32_t cell[3]) {
    uint32_t x = cell[0], y = cell[1], z = cell[2];
    if (tree->dimensions == 2) return kinLeafGet(kinLeafAt(tree, x, y, 0, 2), x, y, 0, 2);
    return kinLeafGet(kinLeafAt(tree, x, y, z, 3), x, y, z, 3);
}

// Reading -------------------------------------------------------------------------------------------------------------

static bool visitNode(const KinCellTree *tree, KinCellNode node, uint32_t height, const KinBlock *block,
                      KinCellVisitor *visitor) {
    // Most blocks are small, and go down several branches in one piece.
    uint32_t differing = 0;
    for (int axis = 0; axis < 3; axis++) differing |= block->low[axis] ^ (block->high[axis] - 1);
    for (; height > 0 && !kinNodeIsKind(node) && differing >> kinNodeBits(tree, height - 1) == 0; height--) {
        node = kinNodeChildren(node)[childWith(tree, height, block->low)];
    }
    if (node == 0 || (visitor->wants && !visitor->wants(visitor, block))) return true;

    if (kinNodeIsKind(node)) return visitor->visit(visitor, &(KinPatch){*block, &(uint8_t){(uint8_t)node}, 0, 0});
    if (height == 0) {
        uint32_t bits = tree->chunkBits;
        return visitor->visit(visitor, &(KinPatch){*block, kinNodeCells(node), bits, (1u << bits) - 1});
    }
    for (KinChildren children = kinChildrenIn(tree, height, block); kinChildrenNext(&children);) {
        if (!visitNode(tree, kinNodeChildren(node)[children.number], height - 1, &children.block, visitor))
            return false;
    }
    return true;
}

bool kinCellTreeVisit(const KinCellTree *tree, const KinBlock *block, KinCellVisitor *visitor) {
    return kinBlockVolume(block) == 0 || visitNode(tree, tree->root, tree->height, block, visitor);
}

// Where a cell is among the bytes of a block.
static size_t offsetIn(const KinBlock *block, uint32_t x, uint32_t y, uint32_t z) {
    size_t row = (size_t)(z - block->low[2]) * (block->high[1] - block->low[1]) + (y - block->low[1]);
    return row * (block->high[0] - block->low[0]) + (x - block->low[0]);
}

typedef struct Copier {
    KinCellVisitor visitor;
    const KinBlock *block;
    uint8_t *bytes;
} Copier;

static bool copyPatch(KinCellVisitor *visitor, const KinPatch *patch) {
    const Copier *copier = (Copier *)visitor;
    KIN_EACH_ROW(patch->block, y, z) {
        uint8_t *next = copier->bytes + offsetIn(copier->block, patch->block.low[0], y, z);
        for (uint32_t x = patch->block.low[0]; x < patch->block.high[0]; x++) *next++ = kinPatchGet(patch, x, y, z);
    }
    return true;
}

void kinCellTreeRead(const KinCellTree *tree, const KinBlock *block, uint8_t *bytes) {
    memset(bytes, 0, (size_t)kinBlockVolume(block));
    kinCellTreeVisit(tree, block, &(Copier){{copyPatch, NULL}, block, bytes}.visitor);
}

// Editing -------------------------------------------------------------------------------------------------------------

// The cells, within the bounds, of the node at this height that has this cell.
static KinBlock extentOf(const KinCellTree *tree, uint32_t height, const uint32_t cell[3]) {
    uint32_t bits = kinNodeBits(tree, height);
    KinBlock extent;
    for (int axis = 0; axis < 3; axis++) {
        extent.low[axis] = cell[axis] >> bits << bits;
        uint32_t end = extent.low[axis] + (1u << bits);
        extent.high[axis] = end < tree->bounds.high[axis] ? end : tree->bounds.high[axis];
    }
    return extent;
}

static void writeCells(const KinCellTree *tree, KinCellNode chunk, const KinBlock *block, const KinCellEdit *edit) {
    uint32_t x = block->low[0], width = block->high[0] - x;
    KIN_EACH_ROW(*block, y, z) {
        uint8_t *row = kinNodeCells(chunk) + kinPlaceInNode(tree->chunkBits, x, y, z);
        if (edit->bytes) memcpy(row, edit->bytes + offsetIn(&edit->block, x, y, z), width);
        else memset(row, edit->kind, width);
    }
}

// Makes a chunk or a branch that is all of this kind, for the node that has this cell. Returns 0 when out of memory.
static KinCellNode split(const KinCellTree *tree, uint8_t kind, uint32_t height, const uint32_t cell[3]) {
    KinCellNode node = kinNodeCreate(tree, height);
    if (!node) return 0;
    KinBlock extent = extentOf(tree, height, cell);
    if (height == 0) {
        writeCells(tree, node, &extent, &(KinCellEdit){.kind = kind});
        return node;
    }
    for (KinChildren children = kinChildrenIn(tree, height, &extent); kinChildrenNext(&children);) {
        kinNodeChildren(node)[children.number] = kind;
    }
    return node;
}

// Makes sure that the node with this cell is a chunk or a branch that no other tree has. Returns false when out of
// memory.
static bool makeWritable(const KinCellTree *tree, KinCellNode *node, uint32_t height, const uint32_t cell[3]) {
    KinCellNode old = *node;
    if (kinNodeIsPrivate(old, height)) {
        kinNodeHeader(old)->digest = 0;
        return true;
    }
    KinCellNode copy = kinNodeIsKind(old) ? split(tree, (uint8_t)old, height, cell) : kinNodeCopy(tree, old, height);
    if (!copy) return false;
    kinNodeRelease(tree, old, height);
    *node = copy;
    return true;
}

// Digging changes one cell at a time. That needs no blocks on the way down, and can only fail before it writes.
static bool editCell(const KinCellTree *tree, KinCellNode *node, uint32_t height, const uint32_t cell[3],
                     uint8_t kind) {
    if (!makeWritable(tree, node, height, cell)) return false;
    bool isDone = true;
    if (height == 0) {
        kinNodeCells(*node)[kinPlaceInNode(tree->chunkBits, cell[0], cell[1], cell[2])] = kind;
    } else {
        KinCellNode *child = kinNodeOwnChild(*node, childWith(tree, height, cell));
        isDone = editCell(tree, child, height - 1, cell, kind);
        if (!kinNodeIsKind(*child)) return isDone;
    }
    KinBlock extent = extentOf(tree, height, cell);
    kinNodeCollapse(tree, node, height, &extent);
    return isDone;
}

// `block` is the node's share of the edit.
static bool editNode(const KinCellTree *tree, KinCellNode *node, uint32_t height, const KinBlock *block,
                     const KinCellEdit *edit) {
    KinBlock extent = extentOf(tree, height, block->low);
    if (!edit->bytes && (*node == edit->kind || kinBlockVolume(block) == kinBlockVolume(&extent))) {
        kinNodeRelease(tree, *node, height);
        *node = edit->kind;
        return true;
    }
    if (!makeWritable(tree, node, height, block->low)) return false;
    bool isDone = true;
    if (height == 0) {
        writeCells(tree, *node, block, edit);
    } else {
        for (KinChildren children = kinChildrenIn(tree, height, block); isDone && kinChildrenNext(&children);) {
            isDone = editNode(tree, kinNodeOwnChild(*node, children.number), height - 1, &children.block, edit);
        }
    }
    kinNodeCollapse(tree, node, height, &extent);
    return isDone;
}

bool kinCellTreeEdit(KinCellTree *tree, const KinCellEdit *edit) {
    uint64_t volume = kinBlockVolume(&edit->block);
    if (volume == 0) return true;
    if (volume == 1) {
        return editCell(tree, &tree->root, tree->height, edit->block.low, edit->bytes ? edit->bytes[0] : edit->kind);
    }
    // A larger edit is made to a copy, which a failure drops.
    KinCellTree copy = kinCellTreeShare(tree);
    bool isDone = editNode(&copy, &copy.root, copy.height, &edit->block, edit);
    kinCellTreeRelease(isDone ? tree : &copy);
    if (isDone) *tree = copy;
    return isDone;
}
