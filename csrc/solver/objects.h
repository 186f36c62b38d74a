// The entities other than the player that move: movers, bodies, bullets, and whatever a game moves or resizes by
// writing to it, such as a door that is put out of the way.
#pragma once

#include "solver/task.h"

typedef struct KinObject {
    KinId id;
    KinBox travel;    // Round every place where it has been seen.
    bool isMover;     // It has the mover tag.
    bool isClockwork; // It moves whatever the player does.
} KinObject;

// An entity of the start.
typedef struct KinOrigin {
    KinId id;
    KinBox box;
    bool isListed, isPickup;
} KinOrigin;

typedef struct KinObjects {
    KIN_LIST(KinOrigin) origins; // By slot.
    KIN_LIST(KinObject) moving;  // The entities of the start that have a velocity, or were ever seen to move.

    // These two are about the last scan.
    KIN_LIST(KinId) spawned; // The entities with a position that were not there at the start.
    uint64_t destroyed;      // A digest of those of the start that are gone, apart from pickups.
} KinObjects;

// The world must be at its start.
void kinObjectsOpen(KinTask *task, KinObjects *objects);

// Catches up with the world as it is now. `isUntouched` says that the player has done nothing since the start.
void kinObjectsScan(KinTask *task, KinObjects *objects, bool isUntouched);

// The box that an entity had at the start, or NULL when it had none.
const KinBox *kinObjectsStartOf(const KinObjects *objects, KinId id);

// Whether an object that now has this box is not as it was at the start.
bool kinObjectIsDisplaced(const KinObjects *objects, const KinObject *object, const KinBox *box);

void kinObjectsFree(KinHost *host, KinObjects *objects);
