#include "lua/kinematics_move.h"

#include <string.h>

#include "lua/hits.h"
#include "lua/kinematics_run.h"
#include "lua/query.h"
#include "lua/tables.h"

// The stack, once the arguments have been laid out. The options follow the last axis of the motion.
enum { CTX = 1, ID, DX, HANDLES = DX + 4, FILTER, OUT, WORLD };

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
static void readOptions(const KinCall *call, int options) {
    lua_State *L = call->L;
    if (lua_isnil(L, options)) return;
    kinCheckTable(call, options, "options");
    kinMakePlainOptions(call, options, (const char *const[]){"filter", "out", NULL});
    for (lua_pushnil(L); lua_next(L, options);) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(name, "filter") == 0) {
            if (!lua_isfunction(L, -1)) kinRaiseBadValue(call, -1, "option filter", "a function");
            lua_replace(L, FILTER);
        } else if (strcmp(name, "out") == 0) {
            kinCheckOutList(call, -1, "option out");
            lua_replace(L, OUT);
        } else {
            kinRaise(call, "unknown option %s (the options are filter, out)", kinDescribe(L, -2));
        }
    }
}

// `handles` is HANDLES, or 0 when the script wants ids.
static int move(lua_State *L, const char *name, KinLuaKinematics *options, int handles) {
    static const char *const names[3] = {"dx", "dy", "dz"};
    int dimensions = options->space.dimensions;
    KinCall call = {.L = L, .name = name};
    lua_settop(L, OUT);

    MoveJob job;
    job.job = (KinLuaJob){.surroundings = &job.move.surroundings, .work = runMove, .ctx = CTX, .handles = handles};
    job.motion[KIN_Z] = 0;
    kinCheckTable(&call, CTX, "ctx");
    job.id = kinCheckId(&call, ID, "id");
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        job.motion[axis] = kinMirror(kinCheckFinite(&call, DX + axis, names[axis]), axis, dimensions);
    }
    readOptions(&call, DX + dimensions);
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

    kinPushHitList(&call, firstHit, dimensions, handles, lua_isnil(L, OUT) ? 0 : OUT, KIN_SPARE_HITS);
    kinFinishChange(&call);
    return 1;
}

int kinLuaMove(lua_State *L) {
    KinLuaKinematics *options = lua_touserdata(L, KIN_RUN_SETTINGS);
    if (lua_rawequal(L, 1, KIN_RUN_SYSTEM)) lua_remove(L, 1);
    lua_settop(L, DX + options->space.dimensions);
    return move(L, "system:move", options, 0);
}

static int moveThing(lua_State *L) {
    luaL_argcheck(L, lua_gettop(L) == HANDLES, HANDLES, "the handles must come last");
    return move(L, "thing:move", lua_touserdata(L, KIN_RUN_SETTINGS), HANDLES);
}

int kinLuaNewThingMove(lua_State *L) {
    luaL_argcheck(L, lua_tocfunction(L, 1) == kinLuaMove, 1, "a system's move expected");
    for (int upvalue = 1; upvalue <= KIN_KINEMATICS_UPVALUES; upvalue++) lua_getupvalue(L, 1, upvalue);
    lua_pushcclosure(L, moveThing, KIN_KINEMATICS_UPVALUES);
    return 1;
}
