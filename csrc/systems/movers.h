// Movers are solids that move by their velocity. They all move before any body does, and their moves are kept in the
// world. Each body is then carried or pushed at the start of its own move, whichever system it belongs to.
#pragma once

#include "systems/surroundings.h"

// Moves the system's movers, all or none. It then tells the context how far all movers went, unless this system has
// applied those moves before. `squeezed` is set to the map of crushed bodies, or to NULL in a world without movers.
// Returns false after a fault.
bool kinMoversAdvance(KinSurroundings *surroundings, KinLedger **squeezed);
