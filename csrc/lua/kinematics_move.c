#include "lua/kinematics_move.h"

#include <string.h>

#include "lua/query.h"
#include "lua/tables.h"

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

// Sets the job's filter, and returns the stack index of the `out` list, or 0. The loop leaves each key and value on the
// stack, where the move uses them. Each name is accepted only once, which bounds how far the stack grows.
KIN_INLINE int readOptions(const KinCall *call, int options, KinLuaJob *job) {
    lua_State *L = call->L;
    if (lua_isnil(L, options)) return 0;
    kinCheckTable(call, options, "options");
    kinMakePlainOptions(call, options, (const char *const[]){"filter", "out", NULL});
    int out = 0;
    lua_pushnil(L);
    for (int key = options + 1; lua_next(L, options); lua_pushvalue(L, key), key += 2) {
        const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
        if (!job->filter && strcmp(name, "filter") == 0) {
            job->filter = key + 1;
            if (!lua_isfunction(L, job->filter)) kinRaiseBadValue(call, job->filter, "option filter", "a function");
        } else if (!out && strcmp(name, "out") == 0) {
            out = key + 1;
            kinCheckOutList(call, out, "option out");
        } else {
            kinRaise(call, "unknown option %s (the options are filter, out)", kinDescribe(L, key));
        }
    }
    return out;
}

void kinMoveEntity(KinCall *call, KinId id, int motion, int ctx, int handles) {
    static const char *const names[3] = {"dx", "dy", "dz"};
    lua_State *L = call->L;
    KinLuaKinematics *options = lua_touserdata(L, KIN_RUN_SETTINGS);
    int dimensions = options->space.dimensions;
    lua_settop(L, motion + dimensions);

    MoveJob job;
    job.job = (KinLuaJob){.surroundings = &job.move.surroundings, .work = runMove, .ctx = ctx, .handles = handles};
    job.id = id;
    job.motion[KIN_Z] = 0;
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        job.motion[axis] = kinMirror(kinCheckFinite(call, motion + axis, names[axis]), axis, dimensions);
    }
    int out = readOptions(call, motion + dimensions, &job.job);
    job.job.asker = kinPrepareAsker(L, options);
    if (call->world) {
        kinCheckNotCollected(call, call->world);
    } else {
        lua_getfield(L, ctx, "world");
        int world = lua_gettop(L);
        kinEnterWorld(call, kinCheckObject(call, world, &kinWorldType, "ctx.world"), world);
    }
    kinCheckUnlocked(call, "move anything in");

    KinKinematics system;
    kinApplyToWorld(call, options, &system);
    uint32_t firstHit = system.workspace->reportedHits.count;
    job.job.system = &system;
    bool finished = kinDoJob(call, options, &job.job);
    kinMoveNowFinish(&system);
    kinReleaseIfCollected(call->world);
    if (!finished) lua_error(L);
    if (job.move.surroundings.context.fault) kinRaiseFault(call, &job.move.surroundings.context, "the move");
    kinCheckNotCollected(call, call->world);

    KinHitStyle style = {.dimensions = dimensions, .keys = KIN_HIT_KEYS, .handles = handles};
    kinPushHitList(call, firstHit, style, out, KIN_SPARE_HITS);
    kinFinishChange(call);
}

int kinLuaMove(lua_State *L) {
    enum { CTX = 1, ID, DX };
    KinCall call = {.L = L, .name = "system:move"};
    if (lua_rawequal(L, 1, KIN_RUN_SYSTEM)) lua_remove(L, 1);
    kinCheckTable(&call, CTX, "ctx");
    kinMoveEntity(&call, kinCheckId(&call, ID, "id"), DX, CTX, 0);
    return 1;
}
