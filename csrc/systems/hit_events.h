// Picks out the hits of a tick that are new: those on a side of a body that met no solid in the tick before.
#pragma once

#include "systems/kinematics.h"

// `touching` is the system's ledger of that kind.
static inline bool kinFeetWereTouching(const KinLedger *touching, KinId body) {
    return kinLedgerLookUp(touching, body) >> KIN_BOTTOM & 1;
}

// Notes that a body's feet are still on the ground, for one that coasts and so has no hit to say so.
// Returns false when out of memory.
static inline bool kinKeepFeetTouching(const KinKinematics *system, KinId body) {
    return kinKeysAdd(kinMemoryOf(system), &system->workspace->touches, (KinKey){body, UINT64_MAX, 1u << KIN_BOTTOM});
}

// Appends the new ones among the workspace's hits to its `reportedHits`, in order of body and then as they were met,
// and remembers for the next tick which sides are touching. With `keepsOld`, sides that touched before still count.
// Returns false, having changed nothing, when out of memory.
bool kinReportNewHits(const KinKinematics *system, KinLedger *touching, bool keepsOld);

// Appends a hit to a list, unless it is among those from `first` on: a body can meet one solid twice in a move.
// The room must have been reserved.
void kinAddDistinctHit(KinHits *hits, uint32_t first, const KinHit *hit);
