// How far some solids have just moved. A solid that is listed here counts as having been all along its way, so that a
// body finds it even when it has gone right past.
#pragma once

#include "ecs/store.h"

typedef struct KinDisplacement {
    KinId id;
    double shift[3]; // in the core's axes
} KinDisplacement;

// Zeroed, it is empty. Setting `list.count` to 0 empties it too.
typedef struct KinDisplacements {
    KIN_LIST(KinDisplacement) list;
    KinUintList placeOfSlot; // A place in the list, which only counts if that entry has the right id.
} KinDisplacements;

// Returns NULL when the solid is not listed.
static inline const KinDisplacement *kinDisplacementOf(const KinDisplacements *displacements, KinId id) {
    uint32_t place = kinLookUp(&displacements->placeOfSlot, kinSlotOf(id));
    bool isListed = place < displacements->list.count && displacements->list.items[place].id == id;
    return isListed ? &displacements->list.items[place] : NULL;
}

// Returns false when out of memory.
static inline bool kinDisplacementsAdd(KinMemory *memory, KinDisplacements *displacements, KinId id,
                                       const double shift[3]) {
    if (!KIN_RESERVE(memory, displacements->list, displacements->list.count + 1) ||
        !KIN_RESERVE(memory, displacements->placeOfSlot, kinSlotOf(id) + 1)) {
        return false;
    }
    displacements->placeOfSlot.items[kinSlotOf(id)] = displacements->list.count;
    displacements->list.items[displacements->list.count++] = (KinDisplacement){id, {shift[0], shift[1], shift[2]}};
    return true;
}
