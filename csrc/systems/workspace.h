// The working memory and the caches of the systems in one world. They are kept from tick to tick, so that a steady tick
// allocates nothing. None of this is state: no result depends on it.
#pragma once

#include "motion/context.h"
#include "space/cast.h"
#include "systems/free_space.h"
#include "systems/ground_cache.h"
#include "systems/shoved.h"

// What is cached about the solids of one index, for each row of one store of bodies.
typedef struct KinBodyCaches {
    const KinIndex *index;
    const KinStore *bodies;
    KIN_LIST(KinNeighbourCache) neighbours;
    KIN_LIST(KinFreeSpace) freeSpaces; // These lie apart from the neighbours, because most ticks read nothing else.
    KIN_LIST(KinGroundCache) grounds;
    uint32_t ticks;
    uint64_t renewedAt; // The index's version when the free spaces were last renewed.

    // An entity that is not in that store gets a neighbour cache the first time that system:move moves it.
    KIN_LIST(KinNeighbourCache) nonBodies;
    KinUintList nonBodyOfSlot; // a place in `nonBodies` plus one, or 0

    struct KinBodyCaches *next;
} KinBodyCaches;

// Zeroed, a workspace is ready.
typedef struct KinWorkspace {
    KinObstacles obstacles;     // round the body that is being moved
    KinObstacles castObstacles; // A broadphase may cast in the middle of a move, so casts have a list of their own.
    KinHits hits;
    KinSensors sensors;
    KinKeys verdicts; // what the filter of a move has said of each solid

    // These two are stacks. A caller's results stay where they are while it hands them to a game, which may call again.
    KinHits reportedHits;
    KinCastHits castHits;
    KinKeys castOrder, ignored;

    KinShovedBodies shoved;
    KinPushFrames pushFrames;
    KinKeys riders, solidRiders, waiting, stacked, touches;
    KinKeys answer; // the ids from a game's broadphase
    KinKeys movers, squeezeChanges;
    KinDisplacements displacements;
    KinKeys foundPairs, knownPairs;
    KinBodyCaches *caches;
    bool forbidsCoasting; // Specs set it, to compare coasting with the full rules.
} KinWorkspace;

void kinWorkspaceFree(KinWorkspace *workspace, KinMemory *memory);

// Finds or makes the caches, with a neighbour cache for every row of `bodies`. Returns NULL when out of memory.
KinBodyCaches *kinCachesFor(KinWorkspace *workspace, const KinIndex *index, const KinStore *bodies);

// Finds or makes the neighbour cache of an entity that has no row in `bodies`. Returns NULL when out of memory.
KinNeighbourCache *kinNonBodyCache(KinBodyCaches *caches, KinId id);
