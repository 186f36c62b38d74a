#include "motion/clearing.h"

#include "motion/body.h"
#include "motion/movers.h"

// With more solids than this nearby, making a clearing costs more than it saves.
enum { MAX_SOLIDS = 96 };

// The tiles of a floor are marked on a square map.
enum { MAP_SIDE = 24, MAP_MIDDLE = 12 };

typedef struct Nearby {
    KinBox boxes[MAX_SOLIDS];
    bool canBeFloor[MAX_SOLIDS];
    uint32_t count;
} Nearby;

// As far ahead as is likely to be of use. In 3D a longer look finds many more solids.
KIN_INLINE KinBox regionAhead(const KinBody *body, const KinBox *path, const double motion[3], int dimensions) {
    const double ticks = dimensions == 2 ? 64 : 32, sizes = dimensions == 2 ? 8 : 4;
    KinBox region = *path;
    for (int axis = 0; axis < dimensions; axis++) {
        double size = body->place.below[axis] + body->place.above[axis];
        double ahead = kinMax(kinMin(motion[axis] * ticks, sizes * size), -sizes * size);
        double below = -kinMin(ahead, 0), above = kinMax(ahead, 0);
        if (axis == KIN_Y) {
            bool isAirborne = !body->onGround || motion[KIN_Y] > 0;
            below = isAirborne ? sizes * size / 2 : 0;
            above = isAirborne ? kinMin(above, below) : 0;
        }
        region.low[axis] = kinMax(region.low[axis] - below - size / 8, -KIN_FURTHEST_CLEARING);
        region.high[axis] = kinMin(region.high[axis] + above + size / 8, KIN_FURTHEST_CLEARING);
    }
    return region;
}

// A mover counts as everywhere that it may have been in this tick.
KIN_INLINE bool listNearby(const KinStep *step, const KinBox *region, Nearby *nearby, int dimensions) {
    KinIndex *index = step->index;
    KinBox searched = kinBoxGrown(*region, KIN_CLEARANCE + step->longestShift, dimensions);
    if (!kinGridSearch(&index->grid, &searched, &index->found) || index->found.count > MAX_SOLIDS) return false;
    nearby->count = index->found.count;
    for (uint32_t at = 0; at < nearby->count; at++) {
        uint32_t place = index->found.items[at];
        double shift[3];
        nearby->canBeFloor[at] = kinIndexReadPlace(index, place, dimensions, &nearby->boxes[at]);
        if (step->hasMovers && kinMoverShift(step, index->solids.items[kinGridItemAt(&index->grid, place)].id, shift)) {
            nearby->boxes[at] = kinBoxGrown(nearby->boxes[at], KIN_CLEARANCE + step->longestShift, dimensions);
            nearby->canBeFloor[at] = false;
        }
    }
    return true;
}

// Seen from above, how far apart two boxes are on the axis where that is most. Negative when they overlap.
KIN_INLINE double distanceAcross(const KinBox *a, const KinBox *b, int dimensions) {
    double distance = kinMax(a->low[KIN_X] - b->high[KIN_X], b->low[KIN_X] - a->high[KIN_X]);
    if (dimensions == 2) return distance;
    return kinMax(distance, kinMax(a->low[KIN_Z] - b->high[KIN_Z], b->low[KIN_Z] - a->high[KIN_Z]));
}

// The floor is the highest top under the path.
KIN_INLINE double levelUnder(const Nearby *nearby, const KinBox *path, double feet, int dimensions) {
    double level = -INFINITY;
    for (uint32_t at = 0; at < nearby->count; at++) {
        const KinBox *box = &nearby->boxes[at];
        double tops[2] = {-INFINITY, box->high[KIN_Y]}; // chosen by index, since a branch would be a coin toss
        level = kinMax(level, tops[(distanceAcross(box, path, dimensions) < 0) & (tops[1] <= feet + KIN_CLEARANCE) &
                                   nearby->canBeFloor[at]]);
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
KIN_INLINE int tileOf(const KinClearing *clearing, const KinBox *piece, int axis, double perUnit) {
    double low = clearing->pieceLow[axis / 2], high = clearing->pieceHigh[axis / 2];
    int tile = (int)kinMax(kinMin((piece->low[axis] - low) * perUnit + MAP_MIDDLE + 0.5, MAP_SIDE - 1), 0);
    double offset = (tile - MAP_MIDDLE) * (high - low);
    double error = kinMax(fabs(piece->low[axis] - (low + offset)), fabs(piece->high[axis] - (high + offset)));
    return error <= KIN_FLUSH ? tile : -1;
}

// Grows the piece over its neighbours of the same size, along x and then z, as far as they leave no gap.
KIN_INLINE void joinTiles(KinClearing *clearing, const KinBox *first, const KinBox *const *pieces, uint32_t count,
                          int dimensions) {
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        clearing->pieceLow[axis / 2] = first ? first->low[axis] : INFINITY;
        clearing->pieceHigh[axis / 2] = first ? first->high[axis] : -INFINITY;
    }
    double width = clearing->pieceHigh[0] - clearing->pieceLow[0];
    double depth = dimensions == 3 ? clearing->pieceHigh[1] - clearing->pieceLow[1] : width;
    clearing->tileSize = kinMin(width, depth);
    if (!(clearing->tileSize > KIN_CLEARANCE)) return;

    uint32_t map[MAP_SIDE] = {0};
    for (uint32_t at = 0; at < count; at++) {
        int x = tileOf(clearing, pieces[at], KIN_X, 1 / width);
        int z = dimensions == 3 ? tileOf(clearing, pieces[at], KIN_Z, 1 / depth) : MAP_MIDDLE;
        if ((x | z) >= 0) map[z] |= 1u << x;
    }
    uint32_t gaps = ~(map[MAP_MIDDLE] | 1u << MAP_MIDDLE);
    int right = MAP_MIDDLE + kinLowestBit(gaps >> MAP_MIDDLE) - 1, back = MAP_MIDDLE, front = MAP_MIDDLE;
    int left = kinHighestBit((gaps << 1 | 1) & ((2u << MAP_MIDDLE) - 1));
    clearing->pieceLow[0] += (left - MAP_MIDDLE) * width;
    clearing->pieceHigh[0] += (right - MAP_MIDDLE) * width;
    if (dimensions == 2) return;

    uint32_t run = (2u << right) - (1u << left);
    while (back > 0 && (map[back - 1] & run) == run) back--;
    while (front < MAP_SIDE - 1 && (map[front + 1] & run) == run) front++;
    clearing->pieceLow[1] += (back - MAP_MIDDLE) * depth;
    clearing->pieceHigh[1] += (front - MAP_MIDDLE) * depth;
}

// Shrinks the room on this axis to leave the solid out, if the path is to one side of it there.
KIN_INLINE bool cut(KinBox *room, const KinBox *path, const KinBox *solid, int axis) {
    if (solid->high[axis] <= path->low[axis] + KIN_FLUSH) room->low[axis] = kinMax(room->low[axis], solid->high[axis]);
    else if (solid->low[axis] >= path->high[axis] - KIN_FLUSH)
        room->high[axis] = kinMin(room->high[axis], solid->low[axis]);
    else return false;
    return true;
}

// What is right above or below the path is cut off first: floors and ceilings are wide, so that rules out the most.
KIN_INLINE bool carve(KinClearing *clearing, const Nearby *nearby, const KinBox *path, KinBox room, int dimensions) {
    const KinBox *pieces[MAX_SOLIDS], *obstacles[MAX_SOLIDS];
    uint32_t pieceCount = 0, obstacleCount = 0;
    for (uint32_t at = 0; at < nearby->count; at++) {
        const KinBox *box = &nearby->boxes[at];
        bool isFloor = nearby->canBeFloor[at] & (box->high[KIN_Y] == clearing->level);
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
    joinTiles(clearing, mostUnder(path, pieces, pieceCount, dimensions), pieces, pieceCount, dimensions);
    clearing->room = room;
    return true;
}

KIN_INLINE bool find(const KinStep *step, uint32_t row, int dimensions) {
    KinBody body;
    double motion[3];
    if (!kinBodyLoad(step, row, dimensions, &body) || !kinIndexCatchUp(step->index)) return false;
    kinBodyAccelerate(step, &body, dimensions, motion);
    KinClearing *clearing = &step->vicinities->clearings.items[row];
    KinBox box = kinPlaceBox(&body.place), path = kinBoxSwept(box, motion, dimensions);
    if (!kinBoxIsFinite(&path, dimensions)) return false;

    // Solids that changed elsewhere leave it as it is, unless a mover can have come through.
    uint64_t changes = step->index->changeCount - clearing->changeCount;
    if (changes > 0) {
        KinBox surroundings = kinBoxGrown(clearing->room, KIN_CLEARANCE + step->longestShift, dimensions);
        if (!kinIndexUnchangedSince(step->index, clearing->changeCount, &surroundings))
            clearing->room = (KinBox){{0}, {0}};
        clearing->changeCount = step->index->changeCount;
        if (kinBoxContains(&clearing->room, &path, dimensions)) return true;
    }

    // While many solids change, nothing would last until the next tick.
    KinBox region = regionAhead(&body, &path, changes > KIN_RECENT_CHANGES ? (const double[3]){0} : motion, dimensions);
    Nearby nearby;
    KinClearing found = *clearing;
    if (!listNearby(step, &region, &nearby, dimensions)) return false;
    found.level = levelUnder(&nearby, &path, box.low[KIN_Y], dimensions);
    if (!carve(&found, &nearby, &path, region, dimensions)) return false;
    *clearing = found;
    return true;
}

bool kinClearingFind(const KinStep *step, uint32_t row) {
    return step->space.dimensions == 2 ? find(step, row, 2) : find(step, row, 3);
}
