// One request to the solver: a search for the goal or for softlocks, within a budget, that can be run a slice at a
// time. It plays the world that it is given, and leaves it in any state.
#pragma once

#include "solver/classifier.h"
#include "solver/softlocks.h"

typedef enum KinSolverStatus {
    KIN_SOLVER_PAUSED,
    KIN_SOLVER_DONE,      // It has all that it was after.
    KIN_SOLVER_EXHAUSTED, // It has run dry.
    KIN_SOLVER_OUT_OF_TICKS,
    KIN_SOLVER_OUT_OF_MEMORY,
} KinSolverStatus;

// The caller zeroes it and keeps it in place. It fills in `shared.task` as task.h says, the list of
// `shared.pickups`, and the members down to `maxMemory`.
typedef struct KinSolver {
    KinShared shared;
    bool findsSoftlocks; // Otherwise it looks for the goal.
    bool wantsPickups;   // It goes on after the goal until every pickup is reached.
    double maxMemory;    // In bytes.

    KinSearch search;
    KinSoftlocks softlocks;
    bool isCheckingAnchors;
    KinClassifier classifier;
    size_t nextClassification; // The fields are classified again when there are this many sets of facts.
    bool wasSolved;            // These two are from when the search was last aimed.
    uint32_t unreached;
    KinUintList route;
    KinBoxes targets;
    size_t worldBytes, peakBytes; // The first is what the world held before the search.
} KinSolver;

// Studies the level and starts the search. Returns false unless the world is that of a scene.
bool kinSolverOpen(KinSolver *solver);

// Searches until the count of ticks has reached `pauseAt`, or there is an answer.
KinSolverStatus kinSolverRun(KinSolver *solver, uint64_t pauseAt);

// The bytes that the search holds now, with its snapshots.
size_t kinSolverBytes(const KinSolver *solver);

// It may be called at any time, and more than once.
void kinSolverFree(KinSolver *solver);
