#include "lua/solver.h"

#include "lua/solver_tables.h"

static const KinLuaType solverType = {"kinematics.internal.Solver", "a solver"};

// The user value is a list of these.
enum { KEPT_WORLD = 1, KEPT_REQUEST };

// Until `finish`, the solver refuses any other call, which a game's system or a finalizer might make.
static KinLuaSolver *begin(lua_State *L) {
    KinCall call = {L, "the solver", NULL, 0};
    KinLuaSolver *solver = kinCheckSelf(&call, &solverType);
    if (solver->isBusy) kinRaise(&call, "it is running, closed, or was stopped by an error");
    lua_settop(L, KIN_SOLVER_ARGUMENT);
    kinPushUserValue(L, KIN_SOLVER_SELF);
    lua_rawgeti(L, -1, KEPT_WORLD);
    lua_rawgeti(L, -2, KEPT_REQUEST);
    lua_remove(L, -3);
    kinEnterWorld(&call, lua_touserdata(L, KIN_SOLVER_WORLD), KIN_SOLVER_WORLD);
    kinCheckUnlocked(&call, "search");
    solver->call = call;
    solver->isBusy = true;
    return solver;
}

static void finish(KinLuaSolver *solver) {
    KinCall call = solver->call;
    solver->isBusy = false;
    kinFinishChange(&call);
}

static void release(KinLuaSolver *solver) {
    solver->isBusy = true;
    kinSolverFree(&solver->core);
    kinSolverHostFree(solver);
}

static int solverCollect(lua_State *L) {
    release(lua_touserdata(L, 1));
    return 0;
}

static int solverClose(lua_State *L) {
    KinLuaSolver *solver = begin(L);
    release(solver);
    kinFinishChange(&solver->call);
    return 0;
}

static int solverRun(lua_State *L) {
    static const char *const statuses[] = {"paused", "done", "exhausted", "ticks", "memory"};
    KinLuaSolver *solver = begin(L);
    uint64_t pauseAt = (uint64_t)kinMin(kinCheckSize(&solver->call, KIN_SOLVER_ARGUMENT, "pauseAt"), 0x1p53);
    kinSolverHostBegin(solver);
    kinCheckNotCollected(&solver->call, solver->call.world);
    KinSolverStatus status = kinSolverRun(&solver->core, pauseAt);

    lua_pushstring(L, statuses[status]);
    kinPushInteger(L, solver->core.search.stage);
    kinPushInteger(L, solver->core.shared.task.ticks);
    kinPushInteger(L, solver->core.shared.states);
    kinPushInteger(L, kinSolverBytes(&solver->core));
    lua_pushboolean(L, solver->core.search.isSolved);
    finish(solver);
    return 6;
}

static int solverFindings(lua_State *L) {
    KinLuaSolver *solver = begin(L);
    kinSolverPushFindings(solver);
    finish(solver);
    return 1;
}

static int solverVisit(lua_State *L) {
    KinLuaSolver *solver = begin(L);
    KinShared *shared = &solver->core.shared;
    double node = kinCheckSize(&solver->call, KIN_SOLVER_ARGUMENT, "node");
    const KinSnapshot *snapshot = node < shared->tree.count ? shared->tree.items[(uint32_t)node].snapshot : NULL;
    if (!snapshot) kinRaiseBadValue(&solver->call, KIN_SOLVER_ARGUMENT, "node", "one of the findings");
    kinSnapshotRestore(snapshot);

    KinUintList *route = &solver->core.route;
    kinTreeRoute(&shared->task.host, &shared->tree, (uint32_t)node, route);
    lua_createtable(L, (int)route->count, 0);
    for (uint32_t tick = 0; tick < route->count; tick++) {
        kinPushInteger(L, route->items[tick] + 1);
        lua_rawseti(L, -2, (int)tick + 1);
    }
    finish(solver);
    return 1;
}

static const luaL_Reg solverMethods[] = {
    {"run", solverRun}, {"findings", solverFindings}, {"visit", solverVisit}, {"close", solverClose}, {NULL, NULL},
};

int kinLuaNewSolver(lua_State *L) {
    KinCall call = kinWorldMethod(L, "newSolver");
    kinCheckTable(&call, 2, "request");
    kinNewObject(L, sizeof(KinLuaSolver), &solverType, solverMethods, solverCollect);
    lua_createtable(L, 2, 0);
    for (int kept = KEPT_WORLD; kept <= KEPT_REQUEST; kept++) {
        lua_pushvalue(L, kept);
        lua_rawseti(L, -2, kept);
    }
    kinSetUserValue(L, -2);
    lua_replace(L, KIN_SOLVER_SELF);

    KinLuaSolver *solver = begin(L);
    kinSolverHostOpen(solver);
    kinSolverReadRequest(solver);
    kinSolverHostBegin(solver);
    kinCheckNotCollected(&call, call.world);
    if (!kinSolverOpen(&solver->core)) kinRaise(&solver->call, "the scene's player has no position or no shape");
    finish(solver);
    lua_settop(L, KIN_SOLVER_SELF);
    return 1;
}
