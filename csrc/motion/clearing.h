// Finds the clearing that a body is in: see coast.h.
#pragma once

#include "motion/step.h"

// Within the furthest clearing, the clearance is many times the tolerance, and what is flush is well within it.
#define KIN_FURTHEST_CLEARING 0x1p24
#define KIN_CLEARANCE 0x1p-20
#define KIN_FLUSH 1e-10

// Gives this row's body a clearing round its next motion. Returns false when there is none.
bool kinClearingFind(const KinStep *step, uint32_t row);
