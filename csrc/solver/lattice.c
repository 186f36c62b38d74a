#include "solver/lattice.h"

bool kinLatticeInit(KinLattice *lattice, const KinBox *box, int dimensions, double size, uint32_t margin,
                    uint32_t maxCells) {
    *lattice = (KinLattice){.low[KIN_Z] = -size / 2, .size = size, .cells = 1};
    for (int axis = 0; axis < 3; axis++) {
        double count = 1;
        if (axis < dimensions) {
            count = kinMax(1, ceil((box->high[axis] - box->low[axis]) / size)) + 2.0 * margin;
            lattice->low[axis] = box->low[axis] - margin * size;
        }
        if (!(count * lattice->cells <= maxCells)) return false;
        lattice->counts[axis] = (uint32_t)count;
        lattice->strides[axis] = lattice->cells;
        lattice->cells *= lattice->counts[axis];
    }
    return true;
}

static uint32_t coordinateOf(const KinLattice *lattice, double value, int axis) {
    return (uint32_t)kinMin(kinMax((value - lattice->low[axis]) / lattice->size, 0), lattice->counts[axis] - 1);
}

uint32_t kinLatticeCellAt(const KinLattice *lattice, const double point[3]) {
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++) cell += coordinateOf(lattice, point[axis], axis) * lattice->strides[axis];
    return cell;
}

KinBox kinLatticeBoxOf(const KinLattice *lattice, uint32_t cell) {
    KinBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = lattice->low[axis] + kinLatticeCoordinate(lattice, cell, axis) * lattice->size;
        box.high[axis] = box.low[axis] + lattice->size;
    }
    return box;
}

KinCellRange kinLatticeRange(const KinLattice *lattice, const KinBox *box) {
    KinCellRange range;
    for (int axis = 0; axis < 3; axis++) {
        range.first[axis] = range.next[axis] = coordinateOf(lattice, box->low[axis], axis);
        range.last[axis] = coordinateOf(lattice, kinMax(box->low[axis], box->high[axis]), axis);
    }
    return range;
}

bool kinLatticeNext(const KinLattice *lattice, KinCellRange *range, uint32_t *cell) {
    if (range->next[KIN_Z] > range->last[KIN_Z]) return false;
    *cell = 0;
    for (int axis = 0; axis < 3; axis++) *cell += range->next[axis] * lattice->strides[axis];
    for (int axis = 0; ++range->next[axis] > range->last[axis] && axis < KIN_Z; axis++) {
        range->next[axis] = range->first[axis];
    }
    return true;
}
