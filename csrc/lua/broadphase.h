// Calls a game's broadphase and the filter of a move, and reads whatever form of answer they give.
#pragma once

#include "lua/world.h"
#include "systems/move_now.h"

// Work that moves bodies, and may call back into the game.
typedef struct KinLuaJob {
    KinKinematics *system;         // Its broadphase is filled in for the time of the work.
    KinSurroundings *surroundings; // those that the work uses
    void (*work)(struct KinLuaJob *job);
    int ctx, asker,
        filter; // Stack indexes, the last two 0 for none. For the asker, see `newAsker` in engine/systems.lua.
} KinLuaJob;

// Pushes the runner that a job needs. It is made once, since LuaJIT allocates for each C function that is pushed.
void kinPushJobRunner(lua_State *L);

// Does the work with the world locked, and unlocks it whatever happens. Returns false, with the error on the stack,
// when something raised.
bool kinRunJob(const KinCall *call, KinLuaJob *job, int runner);

// Calls the filter of the job that is running.
KinMoveFilter kinAskFilter;
