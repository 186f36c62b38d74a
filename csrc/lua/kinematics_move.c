#include "lua/kinematics_move.h"

#include <string.h>

#include "lua/hits.h"
#include "lua/kinematics_run.h"
#include "lua/tables.h"

// The stack, once the arguments have been laid out. A 2D call has a nil in the place of dz.
enum { CTX = 1, ID, DX, OPTIONS = DX + 3, FILTER, OUT, WORLD };

typedef struct MoveJob {
    KinLuaJob job;
    KinMoveNow move;
    KinId id;
    double motion[3];
} MoveJob;

static void runMove(KinLuaJob *job) {
    MoveJob *moveJob = (MoveJob *)job;
    kinMoveNow(&moveJob->move, job->system, moveJob->id, moveJob->motion, job->filter ? kinAskFilter : NULL);
}

// Leaves the options at FILTER and OUT.
static void readOptions(const KinCall *call) {
    lua_State *L = call->L;
    if (lua_isnil(L, OPTIONS)) return;
    kinCheckTable(call, OPTIONS, "options");
    kinMakePlainOptions(call, OPTIONS, (const char *const[]){"filter", "out", NULL});
    for (lua_pushnil(L); lua_next(L, OPTIONS);) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(name, "filter") == 0) {
            if (!lua_isfunction(L, -1)) kinRaiseBadValue(call, -1, "option filter", "a function");
            lua_replace(L, FILTER);
        } else if (strcmp(name, "out") == 0) {
            kinCheckTable(call, -1, "option out");
            lua_replace(L, OUT);
        } else {
            kinRaise(call, "unknown option %s (the options are filter, out)", kinDescribe(L, -2));
        }
    }
}

int kinLuaMove(lua_State *L) {
    static const char *const names[3] = {"dx", "dy", "dz"};
    KinLuaKinematics *options = lua_touserdata(L, KIN_RUN_SETTINGS);
    int dimensions = options->space.dimensions;
    KinCall call = {.L = L, .name = "system:move"};
    if (lua_rawequal(L, 1, KIN_RUN_SYSTEM)) lua_remove(L, 1);
    lua_settop(L, DX + dimensions);
    if (dimensions == 2) {
        lua_pushnil(L);
        lua_insert(L, DX + 2);
    }
    lua_settop(L, OUT);

    MoveJob job = {.job = {.surroundings = &job.move.surroundings, .work = runMove, .ctx = CTX}};
    kinCheckTable(&call, CTX, "ctx");
    job.id = kinCheckId(&call, ID, "id");
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        job.motion[axis] = kinMirror(kinCheckFinite(&call, DX + axis, names[axis]), axis, dimensions);
    }
    readOptions(&call);
    job.job.filter = lua_isnil(L, FILTER) ? 0 : FILTER;
    lua_getfield(L, CTX, "world");
    job.job.asker = kinPrepareAsker(L, options);
    kinEnterWorld(&call, kinCheckObject(&call, WORLD, &kinWorldType, "ctx.world"), WORLD);
    kinCheckUnlocked(&call, "move anything in");

    KinKinematics system = kinApplyToWorld(&call, options);
    uint32_t firstHit = system.workspace->reportedHits.count;
    job.job.system = &system;
    bool finished = kinDoJob(&call, options, &job.job);
    kinMoveNowFinish(&system);
    kinReleaseIfCollected(call.world);
    if (!finished) return lua_error(L);
    if (job.move.surroundings.context.fault) kinRaiseFault(&call, &job.move.surroundings.context, "the move");
    kinCheckNotCollected(&call, call.world);

    kinPushHitList(&call, firstHit, dimensions, lua_isnil(L, OUT) ? 0 : OUT, KIN_SPARE_HITS);
    kinFinishChange(&call);
    return 1;
}
