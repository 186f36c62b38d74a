#include "lua/solver_tables.h"

#include "solver/search.h"

enum { MAX_ACTIONS = 1024 };

// These read a member of the table that is on top of the stack. A number that is left out is 0.

static double numberAt(const KinCall *call, const char *name, double low, double high) {
    lua_getfield(call->L, -1, name);
    double number = lua_tonumber(call->L, -1);
    if (!(number >= low && number <= high)) kinRaiseBadValue(call, -1, name, "a number in its range");
    lua_pop(call->L, 1);
    return number + 0;
}

static KinId idAt(const KinCall *call, const char *name) {
    return (KinId)numberAt(call, name, 0, (double)KIN_MAX_ID);
}

static bool flagAt(const KinCall *call, const char *name) {
    lua_getfield(call->L, -1, name);
    bool flag = lua_toboolean(call->L, -1);
    lua_pop(call->L, 1);
    return flag;
}

static KinBox boxAt(const KinCall *call, const char *name, int dimensions) {
    lua_getfield(call->L, -1, name);
    KinBox box = kinCheckBox(call, lua_gettop(call->L), dimensions, name);
    if (!kinBoxIsFinite(&box, dimensions)) kinRaise(call, "%s is too large", name);
    lua_pop(call->L, 1);
    return box;
}

// Calls `read` with each item of a list on top of the stack.
static void eachAt(KinLuaSolver *solver, const char *name, void read(KinLuaSolver *)) {
    lua_State *L = solver->call.L;
    lua_getfield(L, -1, name);
    kinCheckTable(&solver->call, -1, name);
    for (int item = 1; kinRawGetItem(L, -1, item) != LUA_TNIL; item++) {
        kinCheckTable(&solver->call, -1, name);
        read(solver);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
}

static void readAction(KinLuaSolver *solver) {
    const KinCall *call = &solver->call;
    KinTask *task = &solver->core.shared.task;
    double extraInput = numberAt(call, "extraInput", -1, MAX_ACTIONS);
    KinAction action = {
        .steering = (uint32_t)numberAt(call, "steering", 0, UINT32_MAX),
        .extraInput = extraInput < 0 ? KIN_ALL_INPUTS : (uint16_t)extraInput,
        .jumps = flagAt(call, "jumps"),
        .drops = flagAt(call, "drops"),
    };
    KIN_PUSH(&task->host, task->actions, action);
}

static void readStockInput(KinLuaSolver *solver) {
    const KinCall *call = &solver->call;
    KinSceneInput input = {numberAt(call, "x", -DBL_MAX, DBL_MAX), numberAt(call, "z", -DBL_MAX, DBL_MAX),
                           flagAt(call, "jump"), flagAt(call, "down")};
    KIN_PUSH(&solver->core.shared.task.host, solver->stockInputs, input);
}

static void readPlace(KinLuaSolver *solver) {
    KinTask *task = &solver->core.shared.task;
    KinGoalPlace place = {.id = idAt(&solver->call, "id")};
    if (!place.id) place.box = boxAt(&solver->call, "box", task->space.dimensions);
    if (!place.id || kinTaskBoxOf(task, place.id, &place.box)) KIN_PUSH(&task->host, task->places, place);
}

static void readPickup(KinLuaSolver *solver) {
    const KinCall *call = &solver->call;
    KinPickup pickup = {idAt(call, "id"), (uint32_t)numberAt(call, "kind", 0, UINT32_MAX), !flagAt(call, "object")};
    KIN_PUSH(&solver->core.shared.task.host, solver->core.shared.pickups.all, pickup);
}

static void readScene(const KinCall *call, KinTask *task) {
    int dimensions = (int)numberAt(call, "dimensions", 2, 3);
    lua_pushnil(call->L);
    KinSpaceChoice choice = kinCheckSpaceChoice(call, lua_gettop(call->L), dimensions);
    lua_pop(call->L, 1);
    task->space = kinCheckSpace(call, &choice);
    task->player = idAt(call, "player");
    task->obstacles = &call->world->workspace.castObstacles;
    task->startVerdict = flagAt(call, "hasWon") ? KIN_WON : flagAt(call, "hasDied") ? KIN_DEAD : KIN_PLAYING;
    task->dt = numberAt(call, "dt", DBL_MIN, DBL_MAX);
    task->gravity = numberAt(call, "gravity", 0, DBL_MAX);
    task->terminalVelocity = numberAt(call, "terminalVelocity", DBL_MIN, INFINITY);
    task->stepHeight = numberAt(call, "stepHeight", 0, DBL_MAX);
    task->tileSize = numberAt(call, "tileSize", 0x1p-256, 0x1p256);
    task->bounds = boxAt(call, "bounds", dimensions);
    for (int axis = 0; axis < dimensions; axis++) {
        if (!kinIsFinite(task->bounds.high[axis] - task->bounds.low[axis])) kinRaise(call, "the level is too large");
    }
    task->isStock = flagAt(call, "isStock");
}

void kinSolverReadRequest(KinLuaSolver *solver) {
    const KinCall *call = &solver->call;
    KinTask *task = &solver->core.shared.task;
    readScene(call, task);
    task->goalIsTouch = flagAt(call, "goalIsTouch");
    task->maxTicks = (uint64_t)kinMin(numberAt(call, "maxTicks", 1, DBL_MAX), 0x1p53);
    solver->core.maxMemory = numberAt(call, "maxMemory", 0, DBL_MAX);
    solver->deadline = numberAt(call, "deadline", -DBL_MAX, INFINITY);
    solver->core.findsSoftlocks = flagAt(call, "findsSoftlocks");
    solver->core.wantsPickups = flagAt(call, "wantsPickups");
    eachAt(solver, "actions", readAction);
    eachAt(solver, "places", readPlace);
    eachAt(solver, "pickups", readPickup);

    if (flagAt(call, "runs")) eachAt(solver, "inputs", readStockInput);
    uint32_t count = task->actions.count;
    if (count == 0 || count > MAX_ACTIONS || (solver->stockInputs.count > 0 && solver->stockInputs.count != count)) {
        kinRaise(call, "there must be from 1 to %d actions, and an input for each", MAX_ACTIONS);
    }
}

// These set a member of the table that is on top of the stack.

static void setNumber(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static void setInteger(lua_State *L, const char *name, uint64_t integer) {
    kinPushInteger(L, integer);
    lua_setfield(L, -2, name);
}

// Pops a value onto the end of the list below it.
static void append(lua_State *L) {
    lua_rawseti(L, -2, (int)kinRawLength(L, -2) + 1);
}

static void setNodes(lua_State *L, const char *name, const KinUintList *nodes) {
    lua_newtable(L);
    for (uint32_t number = 0; number < nodes->count; number++) {
        kinPushInteger(L, nodes->items[number]);
        append(L);
    }
    lua_setfield(L, -2, name);
}

static void setArea(lua_State *L, KinArea *area) {
    KinKeys *cells = &area->cells;
    kinKeysSort(cells);
    lua_newtable(L);
    for (uint32_t first = 0, end = 0; first < cells->count; first = end) {
        KinKey start = cells->items[first];
        while (end < cells->count && cells->items[end].first == start.first &&
               cells->items[end].second == start.second + (end - first)) {
            end++;
        }
        lua_createtable(L, 0, 4);
        setNumber(L, "x", (double)start.second - KIN_AREA_ORIGIN);
        setNumber(L, "y", (double)(uint32_t)start.first - KIN_AREA_ORIGIN);
        setNumber(L, "z", (double)(start.first >> 32) - KIN_AREA_ORIGIN);
        setNumber(L, "length", end - first);
        append(L);
    }
    lua_setfield(L, -2, "rows");
    setNumber(L, "cellSize", area->size);
}

static void setIgnored(const KinCall *call, const KinFields *fields) {
    lua_State *L = call->L;
    lua_newtable(L);
    for (KinFieldName name = {0}; name.store < fields->stores.count; name.store++) {
        kinCheckNotCollected(call, call->world);
        const KinSchema *schema = call->world->core.stores.items[name.store]->schema;
        for (name.field = 0; name.field < schema->fieldCount; name.field++) {
            if (kinFieldNotesOf(fields, name)->kind != KIN_COUNTER) continue;
            lua_pushfstring(L, "%s.%s", schema->name, schema->fields[name.field].name);
            append(L);
        }
        if (!fields->stores.items[name.store].spawnsOften) continue;
        lua_pushstring(L, schema->name);
        append(L);
    }
    lua_setfield(L, -2, "ignored");
}

static void setResolution(const KinCall *call, const KinSolver *solver) {
    lua_State *L = call->L;
    KinResolution resolution = kinSearchResolution(&solver->search);
    lua_newtable(L);
    setNumber(L, "position", resolution.air);
    setNumber(L, "groundPosition", resolution.ground);
    setNumber(L, "speed", resolution.speed);
    setInteger(L, "ticks", resolution.airTicks);
    setInteger(L, "groundTicks", resolution.groundTicks);
    setIgnored(call, &solver->shared.fields);
    lua_setfield(L, -2, "resolution");
}

void kinSolverPushFindings(KinLuaSolver *solver) {
    lua_State *L = solver->call.L;
    KinShared *shared = &solver->core.shared;
    lua_newtable(L);
    if (solver->core.search.isSolved) setInteger(L, "solution", solver->core.search.solution);
    setInteger(L, "nearest", shared->findings.nearest);
    if (shared->task.places.count > 0) setNumber(L, "gap", shared->findings.nearestGap);
    setNodes(L, "samples", &shared->findings.samples);
    setNodes(L, "softlocks", &solver->core.softlocks.found);
    setArea(L, &shared->findings.area);
    setResolution(&solver->call, &solver->core);
    setInteger(L, "peakMemory", solver->core.peakBytes);
    lua_pushboolean(L, shared->frontier.isGoalSealed);
    lua_setfield(L, -2, "isGoalSealed");

    lua_newtable(L);
    for (uint32_t number = 0; number < shared->pickups.all.count; number++) {
        if (shared->pickups.all.items[number].isReached) continue;
        kinPushInteger(L, number + 1);
        append(L);
    }
    lua_setfield(L, -2, "unreached");
}
