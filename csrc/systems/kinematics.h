// A kinematics system as it applies to one world: its settings, and the stores that its options name.
#pragma once

#include "motion/settings.h"
#include "systems/workspace.h"

// A game's own broadphase, which is asked for the solids that a body may meet in a place. It returns a tag whose
// members are the candidates, or else NULL, and then lists their ids in `first` of `ids`. It may write fields, but not
// add or remove anything. It may also jump out, and the call that finishes the tick is then still due.
typedef KinStore *KinBroadphase(void *game, KinId body, const KinPlace *place, KinKeys *ids);

typedef struct KinKinematics {
    const KinSettings *settings;
    KinSpace space;
    KinVectorStore velocity;
    KinStore *grounded;
    KinStore *staticTag, *dynamicTag, *moverTag; // Each may be NULL, as the system's options allow.
    bool reportsHits;                            // A tick then lists the hits that are new: see hit_events.h.
    KinWorkspace *workspace;
    KinBroadphase *broadphase; // NULL for the index of `staticTag`
    void *game;                // It is handed to the broadphase.
} KinKinematics;

static inline KinWorld *kinWorldOf(const KinKinematics *system) {
    return kinSpaceWorld(&system->space);
}

static inline KinMemory *kinMemoryOf(const KinKinematics *system) {
    return kinWorldMemory(kinWorldOf(system));
}

// The store whose order the bodies move in. Not all of its members need be bodies.
static inline KinStore *kinBodiesOf(const KinKinematics *system) {
    return system->space.dimensions == 2 ? system->grounded : system->dynamicTag;
}

// The number that identifies the system in ledgers.
static inline uint64_t kinSystemKey(const KinKinematics *system) {
    return (system->dynamicTag ? system->dynamicTag : system->grounded)->nameDigest;
}
