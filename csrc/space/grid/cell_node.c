#include "space/grid/cell_node.h"

#include <string.h>

#define ALL_CHILDREN UINT64_MAX

static size_t sizeOf(const KinCellTree *tree, uint32_t height) {
    return height ? sizeof(KinCellBranch) : sizeof(KinCellHeader) + tree->chunkSize;
}

KinCellNode kinNodeCreate(const KinCellTree *tree, uint32_t height) {
    KinCellNode node = (KinCellNode)kinAllocateZeroed(tree->memory, sizeOf(tree, height));
    if (!node) return 0;
    kinNodeHeader(node)->owners = 1;
    if (height) kinNodeBranch(node)->owned = ALL_CHILDREN;
    return node;
}

// A branch lends to one copy at a time, and any further copy owns all its children.
static void shareChildren(KinCellBranch *original, KinCellBranch *copy) {
    copy->borrower = NULL;
    if (original->borrower) {
        copy->lender = NULL;
        copy->owned = ALL_CHILDREN;
        for (int child = 0; child < KIN_CELL_BRANCHES; child++) kinNodeShare(copy->children[child]);
    } else {
        copy->lender = original;
        copy->owned = 0;
        original->borrower = copy;
    }
}

KinCellNode kinNodeCopy(const KinCellTree *tree, KinCellNode node, uint32_t height) {
    KinCellHeader *copy = kinResize(tree->memory, NULL, 0, sizeOf(tree, height));
    if (!copy) return 0;
    memcpy(copy, kinNodeHeader(node), sizeOf(tree, height));
    *copy = (KinCellHeader){.owners = 1};
    if (height) shareChildren(kinNodeBranch(node), (KinCellBranch *)copy);
    return (KinCellNode)copy;
}

KinCellNode *kinNodeOwnChild(KinCellNode branch, uint32_t number) {
    KinCellBranch *owner = kinNodeBranch(branch);
    if (!(owner->owned >> number & 1)) kinNodeShare(owner->children[number]);
    owner->owned |= (uint64_t)1 << number;
    return &owner->children[number];
}

// The borrower inherits the children that it has been borrowing, and the rest are released.
static void releaseChildren(const KinCellTree *tree, const KinCellBranch *branch, uint32_t height) {
    uint64_t unwanted = branch->owned;
    if (branch->lender) branch->lender->borrower = branch->borrower;
    if (branch->borrower) {
        unwanted &= branch->borrower->owned;
        branch->borrower->owned |= branch->owned;
        branch->borrower->lender = branch->lender;
    }
    for (; unwanted; unwanted &= unwanted - 1) {
        kinNodeRelease(tree, branch->children[kinLowestBit(unwanted)], height - 1);
    }
}

void kinNodeRelease(const KinCellTree *tree, KinCellNode node, uint32_t height) {
    if (kinNodeIsKind(node) || --kinNodeHeader(node)->owners > 0) return;
    if (height) releaseChildren(tree, kinNodeBranch(node), height);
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
