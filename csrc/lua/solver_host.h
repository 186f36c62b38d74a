// The solver as Lua holds it, and the callbacks through which it plays a scene.
#pragma once

#include "lua/plain.h"
#include "lua/scene_run.h"
#include "solver/solver.h"

typedef struct KinLuaSolver {
    KinSolver core;
    KinCall call; // The one that is under way.
    bool isBusy;  // It stays set after an error, which leaves the search half done.

    double deadline; // In seconds of processor time, as os.clock counts them.

    // These are for a scene that is stepped in C. Otherwise the lists are empty.
    KinScene scene;
    KIN_LIST(KinSceneInput) stockInputs; // By action.
    KinUintList order;                   // Each is a KinSceneSystem, or KIN_SCENE_SYSTEM_COUNT for one of the game's.
    KinStore *statuses;

    KinWriter encoded; // The last value that was digested.
    KinPlainEncoder encoder;
} KinLuaSolver;

// The stack of every call. types/solver_core.lua describes the request.
enum { KIN_SOLVER_SELF = 1, KIN_SOLVER_ARGUMENT, KIN_SOLVER_WORLD, KIN_SOLVER_REQUEST };

// Gives the solver's task its memory.
void kinSolverHostOpen(KinLuaSolver *solver);

// Pushes what the callbacks need during one call. The request must be on top of the stack.
void kinSolverHostBegin(KinLuaSolver *solver);

void kinSolverHostFree(KinLuaSolver *solver);
