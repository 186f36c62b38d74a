#include "space/grid/cell_node.h"

static size_t sizeOf(const KinCellTree *tree, uint32_t height) {
    return sizeof(KinCellHeader) + (height ? KIN_CELL_BRANCHES * sizeof(KinCellNode) : tree->chunkSize);
}

KinCellNode kinNodeCreate(const KinCellTree *tree, uint32_t height) {
    KinCellHeader *header = kinAllocateZeroed(tree->memory, sizeOf(tree, height));
    if (header) header->owners = 1;
    return (KinCellNode)header;
}

void kinNodeRelease(const KinCellTree *tree, KinCellNode node, uint32_t height) {
    if (kinNodeIsKind(node) || --kinNodeHeader(node)->owners > 0) return;
    for (int child = 0; height > 0 && child < KIN_CELL_BRANCHES; child++) {
        kinNodeRelease(tree, kinNodeChildren(node)[child], height - 1);
    }
    kinFree(tree->memory, kinNodeHeader(node), sizeOf(tree, height));
}

static bool isChunkOfOneKind(const KinCellTree *tree, const uint8_t *cells, const KinBlock *extent) {
    KIN_EACH_ROW(*extent, y, z) {
        const uint8_t *row = cells + kinPlaceInNode(tree->chunkBits, 0, y, z);
        for (uint32_t x = 0; x < extent->high[0] - extent->low[0]; x++) {
            if (row[x] != cells[0]) return false;
        }
    }
    return true;
}

static bool isBranchOfOneKind(const KinCellTree *tree, const KinCellNode *nodes, uint32_t height,
                              const KinBlock *extent) {
    if (!kinNodeIsKind(nodes[0])) return false;
    for (KinChildren children = kinChildrenIn(tree, height, extent); kinChildrenNext(&children);) {
        if (nodes[children.number] != nodes[0]) return false;
    }
    return true;
}

void kinNodeCollapse(const KinCellTree *tree, KinCellNode *node, uint32_t height, const KinBlock *extent) {
    bool isOfOneKind = height ? isBranchOfOneKind(tree, kinNodeChildren(*node), height, extent)
                              : isChunkOfOneKind(tree, kinNodeCells(*node), extent);
    if (!isOfOneKind) return;
    KinCellNode kind = height ? kinNodeChildren(*node)[0] : kinNodeCells(*node)[0];
    kinNodeRelease(tree, *node, height);
    *node = kind;
}
