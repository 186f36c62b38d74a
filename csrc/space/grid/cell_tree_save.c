#include "space/grid/cell_tree_save.h"

#include "base/digest.h"

enum { ONE_KIND, MIXED };

static uint64_t digestNode(const KinCellTree *tree, KinCellNode node, uint32_t height) {
    if (kinNodeIsKind(node)) return node;
    KinCellHeader *header = kinNodeHeader(node);
    if (header->digest) return header->digest;
    uint64_t digest = height ? 0 : kinDigestBytes(0, kinNodeCells(node), tree->chunkSize);
    for (int child = 0; height > 0 && child < KIN_CELL_BRANCHES; child++) {
        digest = kinDigestWord(digest, digestNode(tree, kinNodeChildren(node)[child], height - 1));
    }
    return header->digest = digest;
}

uint64_t kinCellTreeDigest(const KinCellTree *tree) {
    return digestNode(tree, tree->root, tree->height);
}

static void saveNode(const KinCellTree *tree, KinCellNode node, uint32_t height, const KinBlock *extent,
                     KinWriter *writer) {
    kinWriteNumber(writer, kinNodeIsKind(node) ? ONE_KIND : MIXED, 1);
    if (kinNodeIsKind(node)) {
        kinWriteNumber(writer, node, 1);
    } else if (height == 0) {
        KIN_EACH_ROW(*extent, y, z) {
            const uint8_t *row = kinNodeCells(node) + kinPlaceInNode(tree->chunkBits, 0, y, z);
            kinWriteBytes(writer, row, extent->high[0] - extent->low[0]);
        }
    } else {
        for (KinChildren children = kinChildrenIn(tree, height, extent); kinChildrenNext(&children);) {
            saveNode(tree, kinNodeChildren(node)[children.number], height - 1, &children.block, writer);
        }
    }
}

void kinCellTreeSave(const KinCellTree *tree, KinWriter *writer) {
    saveNode(tree, tree->root, tree->height, &tree->bounds, writer);
}

static bool loadNode(const KinCellTree *tree, KinCellNode *node, uint32_t height, const KinBlock *extent,
                     KinReader *reader) {
    uint64_t form = kinReadNumber(reader, 1);
    reader->failed |= form > MIXED;
    if (form != MIXED) {
        *node = (KinCellNode)kinReadNumber(reader, 1);
        return true;
    }
    *node = kinNodeCreate(tree, height);
    if (!*node) return false;
    if (height == 0) {
        KIN_EACH_ROW(*extent, y, z) {
            KinReader row = kinReadBytes(reader, extent->high[0] - extent->low[0]);
            memcpy(kinNodeCells(*node) + kinPlaceInNode(tree->chunkBits, 0, y, z), row.next, row.left);
        }
    } else {
        for (KinChildren children = kinChildrenIn(tree, height, extent); kinChildrenNext(&children);) {
            if (!loadNode(tree, &kinNodeChildren(*node)[children.number], height - 1, &children.block, reader)) {
                return false;
            }
        }
    }
    kinNodeCollapse(tree, node, height, extent);
    return true;
}

bool kinCellTreeLoad(KinCellTree *tree, KinReader *reader) {
    return loadNode(tree, &tree->root, tree->height, &tree->bounds, reader);
}
