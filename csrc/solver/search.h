// One search from one state: its passes, and the order in which they take turns.
#pragma once

#include "solver/state.h"

// Starts at a held node. The search must be zeroed or cleared, apart from `shared`, `purpose` and `safeSites`.
void kinSearchBegin(KinSearch *search, uint32_t node);

// Does one small piece of work. Returns false, and does none, when all the passes that are open have run dry.
bool kinSearchAdvance(KinSearch *search);

// Opens the passes of the next stage. Returns false when there is none.
bool kinSearchWiden(KinSearch *search);

// The resolution of the last stage that was opened. A pass that gave up before it ran dry does not count.
KinResolution kinSearchResolution(const KinSearch *search);

// Releases the search's nodes and frees its memory. It keeps its solution, which stays held.
void kinSearchClear(KinSearch *search);
