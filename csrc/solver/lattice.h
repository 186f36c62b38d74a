// A box divided into equal cubes, or squares in 2D. Cells are numbered along x, then y, then z.
#pragma once

#include "space/box.h"

#include <stdint.h>

typedef struct KinLattice {
    double low[3], size;
    uint32_t counts[3], strides[3], cells;
} KinLattice;

// Covers `box` and `margin` more cells on every side. Returns false when that takes more than `maxCells`.
bool kinLatticeInit(KinLattice *lattice, const KinBox *box, int dimensions, double size, uint32_t margin,
                    uint32_t maxCells);

// The cell at a point, or else the nearest.
uint32_t kinLatticeCellAt(const KinLattice *lattice, const double point[3]);

static inline uint32_t kinLatticeCoordinate(const KinLattice *lattice, uint32_t cell, int axis) {
    return cell / lattice->strides[axis] % lattice->counts[axis];
}

KinBox kinLatticeBoxOf(const KinLattice *lattice, uint32_t cell);

// A loop over the cells that a box meets, or else the nearest ones.
typedef struct KinCellRange {
    uint32_t first[3], last[3], next[3];
} KinCellRange;

KinCellRange kinLatticeRange(const KinLattice *lattice, const KinBox *box);

// Returns false at the end.
bool kinLatticeNext(const KinLattice *lattice, KinCellRange *range, uint32_t *cell);
