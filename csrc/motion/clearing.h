// Finds the clearing that a body is in: see coast.h.
#pragma once

#include "motion/step.h"

// Within the furthest clearing, the clearance is many times the tolerance, and what is flush is well within it.
#define KIN_FURTHEST_CLEARING 0x1p24
#define KIN_CLEARANCE 0x1p-20
#define KIN_FLUSH 1e-10

// Whether the clearing's piece of floor is well under a box, both before and after its motion. "Well" is by more than
// `depth`: were the box to sink in by more, push-out in 3D would take the piece's edge for the shallowest way out.
KIN_INLINE bool kinIsWellUnder(const KinClearing *clearing, const KinBox *box, const double motion[3], double depth,
                               int dimensions) {
    double least = INFINITY;
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        double overlap =
            kinMin(box->high[axis] - clearing->pieceLow[axis / 2], clearing->pieceHigh[axis / 2] - box->low[axis]);
        least = axis == KIN_X ? overlap - fabs(motion[axis]) : kinMin(least, overlap - fabs(motion[axis]));
    }
    return least > depth;
}

// Gives this row's body a clearing round its next motion. Returns false when there is none.
bool kinClearingFind(const KinStep *step, uint32_t row);
