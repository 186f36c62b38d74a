// Keys for what goes on round the player: movers, enemies, bullets and a game's gauges.
//
// Each is paired with the player's zone on its own, and most only from close by. So five lifts cost five times what one
// does, not its fifth power, and a lift costs next to nothing at the other end of the level.
#pragma once

#include "solver/state.h"
#include "solver/view.h"

// Takes a key, and returns whether it was new.
typedef bool KinClaim(void *context, uint64_t key);

// Offers `claim` the keys of the world as it is now, and sets `isNew` and `isEventful` accordingly.
void kinClaimSurroundings(const KinShared *shared, const KinResolution *resolution, const KinView *view,
                          KinClaim *claim, void *context, KinNovelty *novelty);

// One digest of all that the player has changed for good: objects that were left somewhere else, and gauges.
uint64_t kinDigestSurroundings(const KinShared *shared);
