// Solids that move by their velocity. They all go first, and their moves are kept in the world. Each body then answers
// to those moves at the start of its own tick, whichever system it belongs to.
#pragma once

#include "motion/step.h"

// Moves the step's movers, all or none, and finds out what moves this system's bodies still have to answer to.
bool kinMoversAdvance(KinStep *step, uint64_t system);

// Whether this solid is a mover, and if so how far it went.
bool kinMoverShift(const KinStep *step, KinId solid, double shift[3]);
