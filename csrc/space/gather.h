// Gathers the obstacles in a box. Sweeps, push-out, coasting and casts all learn about solids through this one call, so
// a new kind of solid is added here: in `addObstacles`, which turns one solid into the obstacles that it has in a box.
#pragma once

#include "space/displacement.h"
#include "space/grid/placed.h"
#include "space/neighbour_cache.h"
#include "space/obstacle.h"

// Which solids count, and where to look for them. Members that are left zero have no effect, but for the first two.
typedef struct KinSolidSet {
    const KinSpace *space;
    KinFilter filter;

    // The candidates are the ids in `first` of this list, in that order, or without a list the members of the index.
    // With both, they are those of the list that are in the index, which must then be up to date.
    const KinKeys *list;
    KinIndex *index;

    const KinStore *requiredTag;
    KinId ignored;
    const KinKeys *alsoIgnored; // sorted, with ids in `first`

    // Solids are also found along these moves, where the index has been told of them: see kinIndexCoverMove.
    const KinDisplacements *displacements;

    const KinPath *path;    // Cells of a grid that are in the box, but not on this way through it, may be left out.
    const KinBox *decisive; // Once a cell that is not one-way lies well within this, the rest of its grid may be too.

    KinNeighbourCache *cache;
    double heading[3]; // How far the box moves in a tick, which tells the cache where to look ahead.

    bool isUnordered;       // The caller does not need the obstacles in order, which saves sorting them.
    bool leavesSlopesUncut; // A slope's obstacle is its whole box.
    bool leavesOutMoving;   // Only the fixed half of an index counts: see space/index.h.

    // The caller reads only the `box` and `features` of each obstacle, and does not mind a few that only nearly meet
    // the box, nor one box for a row of a 2D grid's cells. It needs `isUnordered` and `leavesOutMoving`.
    bool wantsOnlyBoxes;
} KinSolidSet;

// Replaces `obstacles` with all that meet the box, touching included, in order of rank and then of part. A slope counts
// by its uncut box. Returns false, and leaves none, when out of memory.
bool kinGather(const KinSolidSet *solids, const KinBox *box, KinObstacles *obstacles);

// Whether it is sure that no solid in the moving half of the index has an obstacle in the box. The index must be up to
// date.
bool kinIsClearOfMoving(const KinSolidSet *solids, const KinBox *box);

// Leaves in the index's `found` the solids whose whole boxes overlap this one, in order of rank. It is for questions
// about entities, whatever their shapes and filters. A grid counts by its cells: see space/grid/overlap.h. `cache` may
// be NULL. Returns false when out of memory.
bool kinFindOverlapping(KinIndex *index, const KinBox *box, KinNeighbourCache *cache, const double heading[3]);
