// The steps of one pass.
//
// From a state, each action is held for as long as it leads to new states, which are kept along the way. A leap or a
// run-up is held to its end even through states that were seen, so that merging never shortens a jump.
#pragma once

#include "solver/state.h"

// Makes a held node the search's first anchor. The search must have a pass.
void kinPassAnchorStart(KinSearch *search, uint32_t node);

// Queues an anchor that another pass found, if it is new to this one.
void kinPassTakeAnchor(KinSearch *search, KinPass *pass, uint32_t node);

// Tries every action from a node.
void kinPassExpand(KinSearch *search, KinPass *pass, uint32_t node);
