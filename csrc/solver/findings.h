// What a search notes for its report, apart from the solution.
#pragma once

#include "base/sort.h"
#include "solver/map.h"
#include "solver/tree.h"

// The cells that the player's centre has been in. They are in the game's own axes.
typedef struct KinArea {
    double size; // Of a cell.
    KinMap seen;
    KinKeys cells; // Each has its z and y in `first` and its x in `second`, counted from KIN_AREA_ORIGIN.
    KinKey last;
} KinArea;

enum { KIN_AREA_ORIGIN = 1 << 30 };

// Each node that is named here is held.
typedef struct KinFindings {
    KinArea area;
    uint32_t nearest; // By the way through the level, and of those in a straight line.
    double nearestDistance, nearestGap;

    // The classifier watches the routes to these, and they are replayed to expose state outside the world. They are the
    // first states with new facts or pickups, and then ever fewer of all states.
    KinUintList samples;
    uint32_t watchedSamples; // How many of them the classifier has watched.
    uint32_t newest;         // The last state that had new facts or pickups.
    KinMap facts;
    uint32_t pickupSets, kinds, kept, nextSample;
} KinFindings;

// The tree must have its start.
void kinFindingsOpen(const KinTask *task, KinTree *tree, KinFindings *findings);

void kinFindingsAddPlace(KinTask *task, KinFindings *findings, const double centre[3]);

// Whether the player is nearer to the goal than ever. If so, kinFindingsSetNearest is due. `distance` is by the way
// through the level.
bool kinFindingsIsNearest(const KinTask *task, KinFindings *findings, const KinPlayer *player, double distance);
void kinFindingsSetNearest(KinTask *task, KinTree *tree, KinFindings *findings, uint32_t node);

// Told of each state that is kept, with the digest of its facts.
void kinFindingsSample(KinTask *task, KinTree *tree, KinFindings *findings, uint32_t node, uint64_t facts);

// For a search that starts again.
void kinFindingsForgetSamples(KinTask *task, KinTree *tree, KinFindings *findings);

// It leaves the nodes to the tree.
void kinFindingsFree(KinHost *host, KinFindings *findings);
