// What a grid's cells are: their size, and the meaning of each kind. It never changes, so all the versions of a grid
// share it. Lengths are in the game's units and axes, so in 2D y points down.
#pragma once

#include "base/bytes.h"
#include "ecs/schema.h"

enum { KIN_CELL_KINDS = 256, KIN_KIND_SLOPE_FIELDS = 5, KIN_KIND_SURFACE_FIELDS = 3 };

// What a kind does not have is zero.
typedef struct KinCellKind {
    bool isSolid, isOneWay, hasSlope, hasSurface, hasCategory;
    uint32_t category;
    double offset[3], size[3];                // Its box, from the cell's lowest corner.
    KinCell slope[KIN_KIND_SLOPE_FIELDS];     // The fields of a 3D slope. Those of a 2D one begin at the second.
    KinCell surface[KIN_KIND_SURFACE_FIELDS]; // The fields of a surface.
} KinCellKind;

typedef struct KinCellKinds {
    uint64_t owners;
    uint64_t digest;
    int dimensions;
    double cellSize[3];  // 1 along z in 2D
    double perUnit[3];   // The cells in one unit.
    uint32_t categories; // All the bits that some kind has.
    bool hasSlopes;

    uint32_t count;
    uint8_t placeOf[KIN_CELL_KINDS]; // in `list`, whose first item is a whole solid cell
    KinCellKind list[];
} KinCellKinds;

// A whole solid cell, which is what a kind is unless it is described.
KinCellKind kinWholeCell(const double cellSize[3]);

// `described` has an item for each kind, of which that for 0 is not read. Returns a copy with one owner, or else NULL
// with the problem filled in, or left as it was when out of memory.
KinCellKinds *kinCellKindsCreate(KinMemory *memory, int dimensions, const double cellSize[3],
                                 const KinCellKind described[KIN_CELL_KINDS], KinProblem *problem);
void kinCellKindsRelease(KinMemory *memory, KinCellKinds *kinds);

static inline const KinCellKind *kinCellKindOf(const KinCellKinds *kinds, uint8_t kind) {
    return &kinds->list[kinds->placeOf[kind]];
}

void kinCellKindsSave(const KinCellKinds *kinds, KinWriter *writer);

// Returns what kinCellKindsCreate does.
KinCellKinds *kinCellKindsLoad(KinMemory *memory, KinReader *reader, KinProblem *problem);
