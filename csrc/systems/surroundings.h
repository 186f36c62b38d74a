// Supplies the context that a system's bodies move in: which solids count for each, and where they are looked for.
#pragma once

#include "motion/context.h"
#include "systems/kinematics.h"

typedef struct KinSurroundings {
    KinMoveContext context; // It comes first, so that its callbacks can find the rest.
    const KinKinematics *system;
    KinIndex *staticIndex;     // That of `staticTag`. With a broadphase it is NULL, unless the game has asked for it.
    KinBodyCaches *caches;     // Those for the index that was last searched, or NULL.
    const KinLedger *squeezed; // The map of crushed bodies, or NULL.
    const KinStore *askedTag;  // The broadphase's last answer if that was a tag of fixed solids, all of which count,
    uint64_t askedVersion;     // and the version of its index then.
    KinId screenedBody;        // The context's screen and sensors are for this body alone.
    bool (*screen)(KinMoveContext *context);
    KinId body;   // The body that is being moved, or 0.
    uint32_t row; // Its row in kinBodiesOf, KIN_NO_ROW or KIN_NO_CACHE.
} KinSurroundings;

// These stand in for a row. The first is for an entity that is no body, whose neighbour cache is found by its id. The
// second asks for a search with no cache.
#define KIN_NO_ROW (UINT32_MAX - 1)
#define KIN_NO_CACHE UINT32_MAX

// Prepares for moves that take `dt` seconds. Like every call here that can fail, it returns false after noting a fault
// in the context.
bool kinSurroundingsInit(KinSurroundings *surroundings, const KinKinematics *system, double dt);

// Makes the context that of one body. `row` chooses its neighbour cache, and `heading` is its motion in this tick.
void kinSurroundingsFocus(KinSurroundings *surroundings, KinId body, uint32_t row, const double heading[3]);

// The same for any entity, whose row is looked up.
void kinSurroundingsFocusOn(KinSurroundings *surroundings, KinId body, const double heading[3]);

// The axes on which a mover had the body squeezed when its last tick ended.
static inline unsigned kinSqueezedAxesOf(const KinSurroundings *surroundings, KinId body) {
    return kinLedgerLookUp(surroundings->squeezed, body) & 7;
}

// The neighbour cache in this index for the body that is being moved. It is NULL when there is none to be had.
static inline KinNeighbourCache *kinSurroundingsCache(KinSurroundings *surroundings, const KinIndex *index) {
    if (surroundings->row == KIN_NO_CACHE) return NULL;
    if (KIN_UNLIKELY(!surroundings->caches || surroundings->caches->index != index)) {
        surroundings->caches = kinCachesFor(surroundings->system->workspace, index, kinBodiesOf(surroundings->system));
    }
    if (!surroundings->caches) return NULL;
    if (surroundings->row == KIN_NO_ROW) return kinNonBodyCache(surroundings->caches, surroundings->body);
    return &surroundings->caches->neighbours.items[surroundings->row];
}

// Whether the entity was among the movers when they last moved, and still can move.
bool kinHasMoverRole(const KinKinematics *system, KinId id);
