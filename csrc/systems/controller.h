// The stock controllers, which turn input into velocity: the platformer in 2D and the walker in 3D.
#pragma once

#include "systems/controller_stores.h"

// Finds the stores of the controller for 2 or 3 dimensions. Returns false when the world lacks any of them.
bool kinControllerFind(KinController *controller, const KinWorld *world, int dimensions);

// Drives every controlled body for `dt` seconds. It allocates nothing, and writes only the rows that change.
// Returns 0, or the body at which it stopped because the velocity would not be finite.
KinId kinControllerRun(const KinController *controller, double dt);
