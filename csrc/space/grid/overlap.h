// Whether something overlaps the cells of a grid. Every cell that is not empty counts, solid or not, and by the box of
// its kind, as an entity counts by its whole box in a query or a trigger.
#pragma once

#include "space/grid/placed.h"

// Tells whether the box of a cell is the one that is looked for.
typedef bool KinCellTest(const void *context, const KinBox *cell);

// Whether the test passes some cell. It is given at least all those that the path's box touches on its way.
// `box` is that of the grid's entity.
bool kinGridHasCell(const KinGrid *grid, const KinBox *box, const KinPath *path, KinCellTest *test,
                    const void *context);

// Whether some cell overlaps `other`.
bool kinGridOverlaps(const KinGrid *grid, const KinBox *box, const KinBox *other);
