// The tables that the solver takes and gives. types/solver_core.lua describes both.
#pragma once

#include "lua/solver_host.h"

// Fills in the solver from its request.
void kinSolverReadRequest(KinLuaSolver *solver);

void kinSolverPushFindings(KinLuaSolver *solver);
