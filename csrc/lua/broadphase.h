// Calls a game's broadphase and the filter of a move, and reads whatever form of answer they give.
#pragma once

#include "lua/world.h"
#include "systems/move_now.h"

// Work that moves bodies, and may call back into the game.
typedef struct KinLuaJob {
    KinKinematics *system;         // Its broadphase is filled in for the time of the work.
    KinSurroundings *surroundings; // those that the work uses
    void (*work)(struct KinLuaJob *job);

    // These are stack indexes. All but the first may be 0 for none.
    int ctx, filter;
    int asker;   // See `newAsker` in engine/systems.lua.
    int handles; // The filter gets these in place of ids: see kinPushEntity.

    int askerParameters; // How many parameters `asker` declares. Arguments past those are not worth pushing.
} KinLuaJob;

// Pushes the runner that a job needs. It is made once, since LuaJIT allocates for each C function that is pushed.
void kinPushJobRunner(lua_State *L);

// Does the work with the world locked, and unlocks it whatever happens. Returns false, with the error on top of the
// stack, when something raised. The last two are the indexes of the runner and of what kinPushMessageHandler pushes.
bool kinRunJob(const KinCall *call, KinLuaJob *job, int runner, int messageHandler);

// Calls the filter of the job that is running.
KinMoveFilter kinAskFilter;
