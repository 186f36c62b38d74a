// Turns the cells of a grid into obstacles.
#pragma once

#include "space/grid/placed.h"
#include "space/obstacle.h"
#include "space/proxy.h"

// Which of a grid's cells to gather.
typedef struct KinCellSearch {
    const KinProxy *proxy;
    uint64_t rank;
    const double *shift; // How far the grid has just moved, or NULL. Cells then count all along that way.
    const KinBox *box;
    const KinPath *path;    // Where in the box to look, or NULL.
    const KinBox *decisive; // See KinSolidSet.
    KinFilter filter;
    bool isUnordered, leavesSlopesUncut, wantsOnlyBoxes;
} KinCellSearch;

// Appends an obstacle for each solid cell that meets the box, in order of part. Returns false when out of memory, which
// is also what more than two million cells count as.
bool kinGatherCells(const KinWorld *world, const KinCellSearch *search, KinObstacles *obstacles);
