// The data of a search. docs/architecture.md tells how the parts work together.
#pragma once

#include "solver/distances.h"
#include "solver/fields.h"
#include "solver/findings.h"
#include "solver/frontier.h"

// What all the searches of one request have in common.
typedef struct KinShared {
    KinTask task;
    KinTree tree;
    KinFields fields;
    KinObjects objects;
    KinPickups pickups;
    KinDistances distances;
    KinFrontier frontier;
    KinFindings findings;
    uint64_t states; // How many have been kept.

    // The speed that the player's gentlest input gives it in one tick from rest. Each is negative until it is known.
    double groundSteering, airSteering;
    double leastGrip; // Of any ground that the player has stood on, and 1 at most.
} KinShared;

// States that differ by less than this are merged. Lengths are in the level's units.
typedef struct KinResolution {
    double air, ground; // The grain of the player's position, and that along fixed ground.
    double airWidth;    // The grain sideways in the air, which is at most `air`.
    double speed, verticalSpeed;
    double object;                  // The grain of the position of an object close by.
    uint32_t airTicks, groundTicks; // Between two changes of input.
    uint32_t gaugeSteps;
    uint32_t pickupSets; // How many are followed through one cell, when none includes another.
} KinResolution;

typedef enum KinPassKind {
    KIN_COARSE_PASS,
    KIN_FINE_PASS,    // It also keeps the fastest state in each place, and stays in range of the frontier.
    KIN_SPEED_PASS,   // It is fine, with a grain of speed that fits a player who steers slowly.
    KIN_COUNTER_PASS, // It is coarse, and tells apart the values of one counter, or of several together.
} KinPassKind;

typedef struct KinCounter {
    KinFieldName name;
    uint32_t values; // How many of them the pass has seen.
} KinCounter;

// One best-first search at one resolution, with some or all of the inputs.
typedef struct KinPass {
    KinPassKind kind;
    uint16_t number, extraInput;
    KinResolution resolution;
    KinQueue open;    // The nodes that are yet to be expanded. They are held.
    KinMap closed;    // From each key to the sets of pickups that have been there.
    KinMap records;   // Other numbers by key: how crowded a place is, and the best speed and time there.
    uint32_t anchors; // How many of the search's it has taken up.
    uint64_t ticks, maxTicks;
    bool hasWaited;

    // These are for a counter pass.
    KIN_LIST(KinCounter) counters;
    uint64_t latest;       // The digest of the facts and the values that it saw last for the first time.
    KinQueue frontRunners; // The held nodes that have that digest. They go first, to take a counter further.
} KinPass;

static inline bool kinPassIsFine(const KinPass *pass) {
    return pass->kind == KIN_FINE_PASS || pass->kind == KIN_SPEED_PASS;
}

// A counter may be a time limit, so a fine pass then prefers the sooner of two arrivals.
static inline bool kinPassIsRace(const KinShared *shared, const KinPass *pass) {
    return kinPassIsFine(pass) && shared->fields.counters.count > 0;
}

// A state in which the player is the first to stand at some site. Every pass of a search goes on from every anchor, so
// a fine pass begins where a coarse one got stuck, and a coarse one takes over once the fine one has got through.
typedef struct KinAnchor {
    uint32_t node;       // It is held.
    uint16_t extraInput; // Of the pass that found it.
    bool isStanding, isStill;
    uint64_t site, place; // The place is the site's cell alone, whatever the facts are.
    KinBox box;
} KinAnchor;

typedef enum KinPurpose {
    KIN_TO_REACH,   // It looks for the goal, and perhaps for the pickups after that.
    KIN_TO_EXPLORE, // It looks for every site.
    KIN_TO_ESCAPE,  // It looks for the goal, the end of the scene or a safe site.
} KinPurpose;

// Passes open in stages. A stage begins when all passes before it have run dry.
enum { KIN_COARSE_STAGE = 1, KIN_INPUTS_STAGE, KIN_FINE_STAGE };

typedef struct KinSearch {
    KinShared *shared;
    KinPurpose purpose;
    const KinMap *safeSites; // Only for an escape.
    int stage;
    KIN_LIST(KinPass) passes;
    KIN_LIST(KinAnchor) anchors;
    KinMap sites;
    bool isSolved;
    uint32_t solution;          // It is held.
    KIN_LIST(uint64_t) effects; // The digests of what the actions from one state have done so far.
} KinSearch;
