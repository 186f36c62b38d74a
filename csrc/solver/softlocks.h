// Finds the anchors of a search from which the player can neither win nor die.
//
// Each gets a search of its own. Most of those end after a few steps, at a site from which a way out is already known.
// One that runs dry has found a softlock, and all the sites that it came to are part of it.
#pragma once

#include "solver/state.h"

typedef struct KinSoftlocks {
    KinSearch escape;
    bool isEscaping;
    uint32_t treeCount;             // Before the escape began.
    uint32_t nextStill, nextMoving; // The next anchors to consider.
    KinMap safeSites, trappedSites, trappedPlaces;
    KinUintList found; // One held node for each softlock.
} KinSoftlocks;

// Does one small piece of work. Returns false, and does none, when every anchor that there is has been settled.
// The search that explores must not advance until then.
bool kinSoftlocksAdvance(KinSoftlocks *softlocks, const KinSearch *exploration);

// Forgets everything, and frees the memory.
void kinSoftlocksClear(KinShared *shared, KinSoftlocks *softlocks);
