#include "lua/solver_host.h"

#include <time.h>

#include "lua/fields.h"
#include "systems/scene_schemas.h"

enum { STEP = KIN_SOLVER_REQUEST + 1, INPUTS, IS_GOAL, RUNS, ORDER, CTX, CTX_INPUT, PLAYING, WON, DEAD };

// A finalizer that runs in a callback may be that of the world, if an earlier one had brought it back.
static void callBack(const KinCall *call, int arguments, int results) {
    lua_call(call->L, arguments, results);
    kinCheckNotCollected(call, call->world);
}

static KinVerdict popStatus(lua_State *L) {
    KinVerdict verdict = lua_rawequal(L, -1, PLAYING) ? KIN_PLAYING : lua_rawequal(L, -1, WON) ? KIN_WON : KIN_DEAD;
    lua_pop(L, 1);
    return verdict;
}

static KinVerdict stepInLua(const KinCall *call, uint32_t action) {
    lua_pushvalue(call->L, STEP);
    lua_rawgeti(call->L, INPUTS, (int)action + 1);
    callBack(call, 1, 1);
    return popStatus(call->L);
}

static void setContextInput(const KinCall *call, uint32_t action) {
    lua_State *L = call->L;
    lua_rawgeti(L, INPUTS, (int)action + 1);
    kinCheckTable(call, -1, "each input");
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, CTX_INPUT);
    }
    lua_pop(L, 1);
}

// A game may set it in any tick, for slow motion.
static double readTimeStep(const KinCall *call) {
    lua_getfield(call->L, CTX, "dt");
    double dt = kinCheckSize(call, -1, "ctx.dt");
    lua_pop(call->L, 1);
    kinCheckNotCollected(call, call->world);
    return dt;
}

static KinVerdict runStockSystem(KinLuaSolver *solver, KinSceneSystem system, bool isAlone) {
    const KinCall *call = &solver->call;
    KinId player = solver->scene.rules.player;
    bool readsTimeStep = !isAlone && (system == KIN_CONTROLLER_SYSTEM || system == KIN_KINEMATICS_SYSTEM);
    double dt = readsTimeStep ? readTimeStep(call) : solver->scene.routes.dt;
    if (system == KIN_RULES_SYSTEM && !kinStoreGet(solver->statuses, player)) return KIN_DEAD;

    KinVerdict verdict = KIN_PLAYING;
    KinFault fault = kinSceneRun(&solver->scene, system, dt, &verdict);
    if (fault == KIN_OUT_OF_MEMORY) kinRaiseOutOfMemory(call);
    if (fault) kinRaise(call, "a position or a velocity in the scene would overflow");
    if (verdict == KIN_WON || (verdict == KIN_DEAD && !isAlone)) {
        KinCell status = {.bits = kinNewReference(call, PLAYING + (int)verdict)};
        kinStoreWrite(solver->statuses, player, 0, 1, &status);
    }
    return verdict;
}

// Does what scene:step does, but enters Lua only for the game's own systems.
static KinVerdict stepInC(KinLuaSolver *solver, uint32_t action) {
    const KinCall *call = &solver->call;
    const KinTask *task = &solver->core.shared.task;
    bool isAlone = task->isStock && !task->host.isGoal; // Nothing but the stock systems sees the scene.
    if (!isAlone) setContextInput(call, action);
    kinSceneHold(&solver->scene, &solver->stockInputs.items[action]);
    KinVerdict verdict = KIN_PLAYING;
    for (uint32_t number = 0; number < solver->order.count; number++) {
        if (solver->order.items[number] < KIN_SCENE_SYSTEM_COUNT) {
            verdict = runStockSystem(solver, (KinSceneSystem)solver->order.items[number], isAlone);
            continue;
        }
        lua_rawgeti(call->L, ORDER, (int)number + 1);
        lua_pushvalue(call->L, CTX);
        callBack(call, 1, 0);
    }

    const KinCell *status = kinStoreGet(solver->statuses, solver->scene.rules.player);
    if (!status) return KIN_DEAD;
    kinSceneHold(&solver->scene, &(KinSceneInput){0});
    if (isAlone) return verdict;
    kinPushField(call, KIN_STRING, status[0]);
    return popStatus(call->L);
}

// When the time is up, the budget of ticks ends where it is, which stops every loop of the search.
static KinVerdict step(void *context, uint32_t action) {
    enum { TICKS_BETWEEN_LOOKS = 64 };
    KinLuaSolver *solver = context;
    KinTask *task = &solver->core.shared.task;
    bool isLookDue = solver->deadline < INFINITY && task->ticks % TICKS_BETWEEN_LOOKS == 0;
    if (isLookDue && (double)clock() / CLOCKS_PER_SEC >= solver->deadline) task->maxTicks = task->ticks;
    return solver->stockInputs.count > 0 ? stepInC(solver, action) : stepInLua(&solver->call, action);
}

static bool isGoal(void *context) {
    const KinCall *call = &((KinLuaSolver *)context)->call;
    lua_pushvalue(call->L, IS_GOAL);
    callBack(call, 0, 1);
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

static void findSystems(KinLuaSolver *solver) {
    const KinCall *call = &solver->call;
    lua_State *L = call->L;
    solver->scene = kinCheckScene(call, RUNS);
    solver->statuses = kinCheckRegistered(call, &kinSceneSchemas[KIN_SCENE_STATUS]);
    for (int table = ORDER; table <= CTX_INPUT; table++) kinCheckTable(call, table, "each part of the scene");
    for (solver->order.count = 0; kinRawGetItem(L, ORDER, (int)solver->order.count + 1) != LUA_TNIL; lua_pop(L, 1)) {
        uint32_t system = 0;
        for (; system < KIN_SCENE_SYSTEM_COUNT; system++) {
            lua_rawgeti(L, RUNS, (int)system + 1);
            bool isSame = lua_rawequal(L, -1, -2);
            lua_pop(L, 1);
            if (isSame) break;
        }
        KIN_PUSH(&solver->core.shared.task.host, solver->order, system);
    }
    lua_pop(L, 1);
}

void kinSolverHostBegin(KinLuaSolver *solver) {
    static const char *const members[] = {"step", "inputs", "isGoal", "runs", "order", "ctx", "ctxInput"};
    lua_State *L = solver->call.L;
    luaL_checkstack(L, DEAD + LUA_MINSTACK, NULL);
    for (int index = STEP; index <= CTX_INPUT; index++) lua_getfield(L, KIN_SOLVER_REQUEST, members[index - STEP]);
    lua_pushliteral(L, "playing");
    lua_pushliteral(L, "won");
    lua_pushliteral(L, "dead");
    kinCheckTable(&solver->call, INPUTS, "inputs");

    if (solver->stockInputs.count > 0) findSystems(solver);
    solver->core.shared.task.host.isGoal = lua_isnil(L, IS_GOAL) ? NULL : isGoal;
}

void kinSolverHostOpen(KinLuaSolver *solver) {
    KinHost *host = &solver->core.shared.task.host;
    *host = (KinHost){kinAccountsOpen(solver->call.L), solver, step, .readReference = readReference,
                      .outOfMemory = outOfMemory};
    solver->encoded.memory = &host->memory;
    solver->encoder = (KinPlainEncoder){.writer = &solver->encoded, .byValueOnly = true};
}

void kinSolverHostFree(KinLuaSolver *solver) {
    KinMemory *memory = &solver->core.shared.task.host.memory;
    KIN_FREE_LIST(memory, solver->stockInputs);
    KIN_FREE_LIST(memory, solver->order);
    KIN_FREE_LIST(memory, solver->encoded.bytes);
    KIN_FREE_LIST(memory, solver->encoder.entries);
}
