// Turns the state that the world is in into keys, which are 64-bit digests of whole numbers. A state is new to a pass
// when it claims a key that no earlier state has claimed. Otherwise it is merged: the pass does not go on from it.
#pragma once

#include "solver/state.h"
#include "solver/view.h"

// Fills in the rest of a view.
void kinViewComplete(KinShared *shared, KinPass *pass, KinView *view);

KinNovelty kinViewClaim(KinSearch *search, KinPass *pass, const KinView *view);

// The anchor that a state would be, apart from its node.
KinAnchor kinViewAnchor(const KinSearch *search, const KinPass *pass, const KinView *view);

// Returns whether the state is the first at the anchor's site.
bool kinViewClaimSite(KinSearch *search, const KinView *view, const KinAnchor *anchor);
