// A state as one pass sees it. keys.h fills it in.
#pragma once

#include "solver/task.h"

typedef struct KinView {
    // The caller fills in these.
    KinPlayer player;
    uint32_t pickups, time;

    uint64_t facts;
    uint64_t base;       // The facts, and in a counter pass the counters' values too.
    uint64_t cell;       // The base, and the player's place, speed and stance at the resolution of the pass.
    uint64_t zone;       // The same more coarsely. It is 0 in a scene where nothing else goes on.
    uint64_t spot;       // The cell without the speed.
    bool isInCoyoteTime; // It has just left the ground, and every tick counts.
    bool mayStartJump;   // It is on the ground, or has coyote time left, however much.
    bool isRising;
    bool isStanding; // It could stay here: it is on the ground, or at rest with nothing pulling it down.
} KinView;

// What a pass made of a state.
typedef struct KinNovelty {
    bool isNew;
    bool hasOwnCell, isEventful; // As in a node.
    bool isFrontRunner;
} KinNovelty;
