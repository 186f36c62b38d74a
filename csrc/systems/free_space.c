#include "systems/free_space.h"

// With more obstacles than this nearby, finding the free space costs more than it saves.
enum { MAX_OBSTACLES = 96 };

// The tiles of a floor are marked on a square map.
enum { MAP_SIDE = 24, MAP_MIDDLE = 12 };

// Looks as far ahead as is likely to be of use. In 3D that is less far, because it finds many more solids.
KIN_INLINE KinBox regionAhead(const KinBox *box, const KinBox *path, const double motion[3], bool isAirborne,
                              int dimensions) {
    bool flat = dimensions == 2;
    const double ticks = flat ? 128 : 32, sizesAhead = flat ? 14 : 4, sizesUpAndDown = flat ? 4 : 2;
    KinBox region = *path;
    for (int axis = 0; axis < dimensions; axis++) {
        double size = box->high[axis] - box->low[axis];
        double ahead = kinMax(kinMin(motion[axis] * ticks, sizesAhead * size), -sizesAhead * size);
        double below = -kinMin(ahead, 0), above = kinMax(ahead, 0);
        if (axis == KIN_Y) {
            below = isAirborne ? sizesUpAndDown * size : 0;
            // In 2D, room for a jump that may never come costs less than a search when it does.
            above = flat ? sizesUpAndDown * size : kinMax(kinMin(above, below), size);
        }
        region.low[axis] = kinMax(region.low[axis] - below - size / 8, -KIN_FREE_SPACE_LIMIT);
        region.high[axis] = kinMin(region.high[axis] + above + size / 8, KIN_FREE_SPACE_LIMIT);
    }
    return region;
}

// Only a plain box can be the floor, so a body on any other kind of solid takes the full rules.
KIN_INLINE bool canBeFloor(const KinObstacle *obstacle) {
    return obstacle->features == 0;
}

// Seen from above, how far apart two boxes are on the axis where that is most. Negative when they overlap.
KIN_INLINE double distanceAcross(const KinBox *a, const KinBox *b, int dimensions) {
    double distance = kinMax(a->low[KIN_X] - b->high[KIN_X], b->low[KIN_X] - a->high[KIN_X]);
    if (dimensions == 2) return distance;
    return kinMax(distance, kinMax(a->low[KIN_Z] - b->high[KIN_Z], b->low[KIN_Z] - a->high[KIN_Z]));
}

// The floor is the highest top under the path.
KIN_INLINE double levelUnder(const KinObstacles *nearby, const KinBox *path, double feet, int dimensions) {
    double level = -INFINITY;
    for (uint32_t at = 0; at < nearby->count; at++) {
        const KinBox *box = &nearby->items[at].box;
        // The top is chosen by an index, because a branch here could not be predicted.
        double tops[2] = {-INFINITY, box->high[KIN_Y]};
        level = kinMax(level, tops[(distanceAcross(box, path, dimensions) < 0) & (tops[1] <= feet + KIN_CLEARANCE) &
                                   (int)canBeFloor(&nearby->items[at])]);
    }
    return level;
}

// The piece of floor to start from, or NULL.
KIN_INLINE const KinBox *mostUnder(const KinBox *path, const KinBox *const *pieces, uint32_t count, int dimensions) {
    const KinBox *best = NULL;
    double nearest = INFINITY;
    for (uint32_t at = 0; at < count; at++) {
        const KinBox *piece = pieces[at];
        double distance = distanceAcross(piece, path, dimensions);
        best = distance < nearest ? piece : best;
        nearest = kinMin(nearest, distance);
    }
    return best;
}

// Which tile from the first piece on this is along one axis, counted from the middle of the map; or -1 if it is none.
KIN_INLINE int tileOf(const KinFreeSpace *space, const KinBox *piece, int axis, double perUnit) {
    double low = space->pieceLow[axis / 2], high = space->pieceHigh[axis / 2];
    int tile = (int)kinMax(kinMin((piece->low[axis] - low) * perUnit + MAP_MIDDLE + 0.5, MAP_SIDE - 1), 0);
    double offset = (tile - MAP_MIDDLE) * (high - low);
    double error = kinMax(fabs(piece->low[axis] - (low + offset)), fabs(piece->high[axis] - (high + offset)));
    return error <= KIN_FLUSH ? tile : -1;
}

// Grows the piece over its neighbours of the same size, along x and then z, as far as they leave no gap.
KIN_INLINE void joinTiles(KinFreeSpace *space, const KinBox *first, const KinBox *const *pieces, uint32_t count,
                          int dimensions) {
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        space->pieceLow[axis / 2] = first ? first->low[axis] : INFINITY;
        space->pieceHigh[axis / 2] = first ? first->high[axis] : -INFINITY;
    }
    double width = space->pieceHigh[0] - space->pieceLow[0];
    double depth = dimensions == 3 ? space->pieceHigh[1] - space->pieceLow[1] : width;
    space->tileSize = kinMin(width, depth);
    if (!(space->tileSize > KIN_CLEARANCE)) return;

    uint32_t map[MAP_SIDE] = {0};
    for (uint32_t at = 0; at < count; at++) {
        int x = tileOf(space, pieces[at], KIN_X, 1 / width);
        int z = dimensions == 3 ? tileOf(space, pieces[at], KIN_Z, 1 / depth) : MAP_MIDDLE;
        if ((x | z) >= 0) map[z] |= 1u << x;
    }
    uint32_t gaps = ~(map[MAP_MIDDLE] | 1u << MAP_MIDDLE);
    int right = MAP_MIDDLE + kinLowestBit(gaps >> MAP_MIDDLE) - 1, back = MAP_MIDDLE, front = MAP_MIDDLE;
    int left = kinHighestBit((gaps << 1 | 1) & ((2u << MAP_MIDDLE) - 1));
    space->pieceLow[0] += (left - MAP_MIDDLE) * width;
    space->pieceHigh[0] += (right - MAP_MIDDLE) * width;
    if (dimensions == 2) return;

    uint32_t run = (2u << right) - (1u << left);
    while (back > 0 && (map[back - 1] & run) == run) back--;
    while (front < MAP_SIDE - 1 && (map[front + 1] & run) == run) front++;
    space->pieceLow[1] += (back - MAP_MIDDLE) * depth;
    space->pieceHigh[1] += (front - MAP_MIDDLE) * depth;
}

// Shrinks the room on this axis to leave the solid out, if the path is to one side of it there.
KIN_INLINE bool cut(KinBox *room, const KinBox *path, const KinBox *solid, int axis) {
    if (solid->high[axis] <= path->low[axis] + KIN_FLUSH) room->low[axis] = kinMax(room->low[axis], solid->high[axis]);
    else if (solid->low[axis] >= path->high[axis] - KIN_FLUSH)
        room->high[axis] = kinMin(room->high[axis], solid->low[axis]);
    else return false;
    return true;
}

// The sides of the room at which a solid lies right across the path, if that went on to there.
KIN_INLINE uint16_t wallsOf(const KinBox *room, const KinBox *path, const KinBox *const *solids, uint32_t count,
                            int dimensions) {
    unsigned walls = 0;
    for (uint32_t at = 0; at < count; at++) {
        for (int axis = 0; axis < dimensions; axis++) {
            unsigned sides = (unsigned)(solids[at]->high[axis] == room->low[axis]) << kinFaceToward(axis, -1) |
                             (unsigned)(solids[at]->low[axis] == room->high[axis]) << kinFaceToward(axis, 1);
            if (!sides) continue;
            KinBox lane = *path;
            lane.low[axis] = -INFINITY;
            lane.high[axis] = INFINITY;
            if (kinBoxReaches(solids[at], &lane, dimensions)) walls |= sides;
        }
    }
    return (uint16_t)walls;
}

// What is right above or below the path is cut off first: floors and ceilings are wide, so that rules out the most.
KIN_INLINE bool carve(KinFreeSpace *space, const KinObstacles *nearby, const KinBox *path, KinBox room,
                      int dimensions) {
    const KinBox *pieces[MAX_OBSTACLES], *obstacles[MAX_OBSTACLES];
    uint32_t pieceCount = 0, obstacleCount = 0;
    for (uint32_t at = 0; at < nearby->count; at++) {
        const KinBox *box = &nearby->items[at].box;
        bool isFloor = canBeFloor(&nearby->items[at]) & (box->high[KIN_Y] == space->level);
        pieces[pieceCount] = obstacles[obstacleCount] = box;
        pieceCount += isFloor;
        obstacleCount += !isFloor;
    }
    for (uint32_t at = 0; at < obstacleCount; at++) {
        bool isInLine = distanceAcross(obstacles[at], path, dimensions) < -KIN_FLUSH;
        if (isInLine && !cut(&room, path, obstacles[at], KIN_Y)) return false;
    }
    for (uint32_t at = 0; at < obstacleCount; at++) {
        const KinBox *solid = obstacles[at];
        if (!kinBoxReaches(solid, &room, dimensions)) continue;
        if (!cut(&room, path, solid, KIN_X) && (dimensions == 2 || !cut(&room, path, solid, KIN_Z))) return false;
    }
    joinTiles(space, mostUnder(path, pieces, pieceCount, dimensions), pieces, pieceCount, dimensions);
    space->room = room;
    space->walls = wallsOf(&room, path, obstacles, obstacleCount, dimensions);
    return true;
}

// A body that leaves its room through a wall is probably about to hit it, and then no search would find a free space.
KIN_INLINE bool headsIntoWall(const KinFreeSpace *space, const KinBox *box, const KinBox *path, int dimensions) {
    unsigned crossed = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        crossed |= (unsigned)(path->low[axis] < space->room.low[axis]) << kinFaceToward(axis, -1) |
                   (unsigned)(path->high[axis] > space->room.high[axis]) << kinFaceToward(axis, 1);
    }
    return (crossed & space->walls) && kinBoxContains(&space->room, box, dimensions);
}

// A change to solids somewhere else leaves a space as it is.
KIN_INLINE bool isUntouched(const KinFreeSpace *space, const KinIndex *index, int dimensions) {
    KinBox surroundings = kinBoxGrown(space->room, KIN_CLEARANCE, dimensions);
    return kinIndexIsUnchangedIn(index, &surroundings, space->version);
}

void kinFreeSpacesRenew(KinFreeSpace *spaces, uint32_t count, const KinIndex *index) {
    for (KinFreeSpace *space = spaces; space < spaces + count; space++) {
        if (isUntouched(space, index, 3)) space->version = index->version;
    }
}

KIN_INLINE bool find(KinFreeSpace *space, const KinSolidSet *solids, KinObstacles *nearby, const KinBox *box,
                     const double motion[3], bool isAirborne, int dimensions) {
    const KinIndex *index = solids->index;
    KinBox path = kinBoxSwept(*box, motion, dimensions);
    if (!kinBoxIsFinite(&path, dimensions)) return false;

    uint64_t changes = index->version - space->version;
    bool isSameBody = space->body == solids->ignored && space->category == solids->filter.category &&
                      space->mask == solids->filter.mask;
    if (changes > 0 || !isSameBody) {
        if (!isSameBody || !isUntouched(space, index, dimensions)) space->room = KIN_EMPTY_BOX;
        space->version = index->version;
        space->body = solids->ignored;
        space->category = (uint32_t)solids->filter.category;
        space->mask = (uint32_t)solids->filter.mask;
        if (kinBoxContains(&space->room, &path, dimensions)) return true;
    }

    if (headsIntoWall(space, box, &path, dimensions)) return false;

    // While many solids change, looking ahead is wasted, because the space will not last until the next tick.
    const double *heading = changes > KIN_RECENT_CHANGES ? (const double[3]){0} : motion;
    KinBox region = regionAhead(box, &path, heading, isAirborne, dimensions);
    KinBox searched = kinBoxGrown(region, KIN_CLEARANCE, dimensions);
    KinSolidSet fixed = {.space = solids->space,
                         .filter = solids->filter,
                         .index = solids->index,
                         .ignored = solids->ignored,
                         .isUnordered = true,
                         .leavesSlopesUncut = true,
                         .leavesOutMoving = true,
                         .wantsOnlyBoxes = true};
    if (!kinGather(&fixed, &searched, nearby) || nearby->count > MAX_OBSTACLES) return false;

    KinFreeSpace found = *space;
    found.level = levelUnder(nearby, &path, box->low[KIN_Y], dimensions);
    if (!carve(&found, nearby, &path, region, dimensions)) return false;
    *space = found;
    return true;
}

bool kinFreeSpaceFind(KinFreeSpace *space, const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box,
                      const double motion[3], bool isAirborne) {
    if (!kinIndexCatchUp(solids->index)) return false;
    return solids->space->dimensions == 2 ? find(space, solids, scratch, box, motion, isAirborne, 2)
                                          : find(space, solids, scratch, box, motion, isAirborne, 3);
}
