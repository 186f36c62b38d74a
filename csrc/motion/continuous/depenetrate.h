// Gets a body out of the solids that it starts inside.
#pragma once

#include "motion/continuous/sweep.h"

// A box with no width would only touch the solids on either side of a seam, and fall through it. So a thin box is made
// a few billionths of a unit wider on each side, or taller on top, which leaves its feet exact. Returns whether it was.
bool kinInflateThinBox(KinPlace *place, int dimensions);

// Backs an inflated body off each face that it is in only by what it gained.
void kinMakeRoomForInflation(KinSweep *sweep);

// Takes the shortest move along one axis that frees the body. A body that is inside a fixed solid was put there, and
// may go through anything to get out. One that solid bodies have run into must cross no other solid. Returns false, and
// leaves the body where it is, when there is no such way.
bool kinDepenetrate(KinSweep *sweep);
