// Joins the cells of a grid into few boxes, for drawing.
#pragma once

#include "space/grid/grid.h"

// Is given a block whose cells together have the shape of one box or slope, and the kind of its first cell.
// Returns false to stop.
typedef bool KinMergedVisitor(void *context, const KinBlock *block, uint8_t kind);

// Covers, once, each cell of the block that is not empty. Kinds that are not described count as one. No box spans two
// chunks unless they are of one kind, so an edit changes only the boxes near it. Returns false if it was stopped.
bool kinGridMerge(const KinGrid *grid, const KinBlock *block, KinMergedVisitor *visit, void *context);
