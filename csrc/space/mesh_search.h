// Turns the triangles of a mesh into obstacles.
#pragma once

#include "space/grid/placed.h"
#include "space/obstacle.h"
#include "space/space.h"

// Replaces the last of the obstacles, which is the box round a whole mesh, by one for each triangle whose own box meets
// `box`, in order of part. With a `path`, those that are not along it may be left out. Returns false when out of
// memory.
bool kinSplitIntoTriangles(const KinSpace *space, const KinBox *box, const KinPath *path, KinObstacles *obstacles);
