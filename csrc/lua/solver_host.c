#include "lua/solver_host.h"

#include "lua/fields.h"
#include "systems/scene_schemas.h"

enum { STEP = KIN_SOLVER_REQUEST + 1, INPUTS, IS_GOAL, RUNS, PLAYING, WON };

// A finalizer that runs in a callback may be that of the world, if an earlier one had brought it back.
static void callBack(const KinCall *call, int arguments) {
    lua_call(call->L, arguments, 1);
    kinCheckNotCollected(call, call->world);
}

static KinVerdict stepInLua(void *context, uint32_t action) {
    const KinCall *call = &((KinLuaSolver *)context)->call;
    lua_State *L = call->L;
    lua_pushvalue(L, STEP);
    lua_rawgeti(L, INPUTS, (int)action + 1);
    callBack(call, 1);
    KinVerdict verdict = lua_rawequal(L, -1, PLAYING) ? KIN_PLAYING : lua_rawequal(L, -1, WON) ? KIN_WON : KIN_DEAD;
    lua_pop(L, 1);
    return verdict;
}

static KinVerdict stepInC(void *context, uint32_t action) {
    KinLuaSolver *solver = context;
    KinVerdict verdict = KIN_DEAD;
    KinFault fault = kinSceneStep(&solver->scene, &solver->stockInputs.items[action], &verdict);
    if (fault == KIN_OUT_OF_MEMORY) kinRaiseOutOfMemory(&solver->call);
    if (fault) kinRaise(&solver->call, "a position or a velocity in the scene would overflow");
    if (verdict != KIN_WON) return verdict;

    // The solution is compared with a replay, so it needs the status that scene:step would have written.
    KinStore *statuses = kinCheckRegistered(&solver->call, &kinSceneSchemas[KIN_SCENE_STATUS]);
    KinId player = solver->core.shared.task.player;
    KinCell won = {.bits = kinNewReference(&solver->call, WON)};
    if (kinStoreGet(statuses, player)) kinStoreWrite(statuses, player, 0, 1, &won);
    return verdict;
}

static bool isGoal(void *context) {
    const KinCall *call = &((KinLuaSolver *)context)->call;
    lua_pushvalue(call->L, IS_GOAL);
    callBack(call, 0);
    bool isMet = lua_toboolean(call->L, -1);
    lua_pop(call->L, 1);
    return isMet;
}

// Each write makes a new reference, so it is the value that counts. Its encoding has its type in it.
static KinFieldValue readReference(void *context, KinCell reference) {
    KinLuaSolver *solver = context;
    lua_State *L = solver->call.L;
    if (!reference.bits) return (KinFieldValue){0};
    kinPushField(&solver->call, KIN_ANY, reference);
    KinFieldValue value = {.isNumber = lua_type(L, -1) == LUA_TNUMBER, .isTable = lua_istable(L, -1)};
    if (value.isNumber) value.number = lua_tonumber(L, -1);

    solver->encoded.bytes.count = 0;
    const char *flaw = kinPlainEncode(L, &solver->encoder);
    if (solver->encoded.failed) kinRaiseOutOfMemory(&solver->call);
    if (flaw) kinRaise(&solver->call, "a field of the scene is not plain data: it holds %s", flaw);
    value.digest = kinDigestBytes(0, solver->encoded.bytes.items, solver->encoded.bytes.count);
    lua_pop(L, 1);
    return value;
}

static void outOfMemory(void *context) {
    kinRaiseOutOfMemory(&((KinLuaSolver *)context)->call);
}

void kinSolverHostBegin(KinLuaSolver *solver) {
    lua_State *L = solver->call.L;
    lua_getfield(L, KIN_SOLVER_REQUEST, "step");
    lua_getfield(L, KIN_SOLVER_REQUEST, "inputs");
    lua_getfield(L, KIN_SOLVER_REQUEST, "isGoal");
    lua_getfield(L, KIN_SOLVER_REQUEST, "runs");
    lua_pushliteral(L, "playing");
    lua_pushliteral(L, "won");
    kinCheckTable(&solver->call, INPUTS, "inputs");

    bool stepsInC = solver->stockInputs.count > 0;
    if (stepsInC) solver->scene = kinCheckScene(&solver->call, RUNS);
    KinHost *host = &solver->core.shared.task.host;
    host->step = stepsInC ? stepInC : stepInLua;
    host->isGoal = lua_isnil(L, IS_GOAL) ? NULL : isGoal;
}

void kinSolverHostOpen(KinLuaSolver *solver) {
    KinHost *host = &solver->core.shared.task.host;
    *host =
        (KinHost){kinAccountsOpen(solver->call.L), solver, .readReference = readReference, .outOfMemory = outOfMemory};
    solver->encoded.memory = &host->memory;
    solver->encoder = (KinPlainEncoder){.writer = &solver->encoded, .byValueOnly = true};
}

void kinSolverHostFree(KinLuaSolver *solver) {
    KinMemory *memory = &solver->core.shared.task.host.memory;
    KIN_FREE_LIST(memory, solver->stockInputs);
    KIN_FREE_LIST(memory, solver->encoded.bytes);
    KIN_FREE_LIST(memory, solver->encoder.entries);
}
