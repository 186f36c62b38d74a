// A cell tree as bytes, and as a digest. docs/saves.md describes both.
#pragma once

#include "base/bytes.h"
#include "space/grid/cell_tree.h"

// Nodes keep their digests, so this only reads the chunks that have changed since it was last called.
uint64_t kinCellTreeDigest(const KinCellTree *tree);

void kinCellTreeSave(const KinCellTree *tree, KinWriter *writer);

// Fills an empty tree. It makes a node only for bytes that it has read, whatever the tree's bounds. Bad bytes make the
// reader fail. Returns false when out of memory.
bool kinCellTreeLoad(KinCellTree *tree, KinReader *reader);
