// Finds the bodies that stand on a carrier.
#pragma once

#include "systems/surroundings.h"

// Appends to `riders`, with ids in `payload`, the system's bodies that stand on this solid and are not moving up off
// it. It leaves the context focused on some other body. Returns false after a fault.
bool kinFindRiders(KinSurroundings *surroundings, KinId carrier, KinKeys *riders);

// Whether the body, which the context must be focused on, stands on one of the system's crates: see kinIsCrate.
bool kinStandsOnCrate(KinSurroundings *surroundings, const KinBody *body);
