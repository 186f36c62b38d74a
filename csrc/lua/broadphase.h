// Calls a game's broadphase closure, and reads whatever form of answer it gives.
#pragma once

#include "lua/world.h"

// Work that moves bodies, and may call back into the game.
typedef struct KinLuaJob {
    KinKinematics *system;         // Its broadphase is filled in for the time of the work.
    KinSurroundings *surroundings; // those that the work uses
    void (*work)(struct KinLuaJob *job);
    int runner, asker, ctx; // Stack indexes. For the asker, see `newAsker` in engine/systems.lua.
} KinLuaJob;

// Pushes the runner that a job needs. It is made once, since LuaJIT allocates for each C function that is pushed.
void kinPushJobRunner(lua_State *L);

// Does the work with the world locked, and unlocks it whatever happens. Returns false, with the error on the stack,
// when something raised.
bool kinRunJob(const KinCall *call, KinLuaJob *job);
