// What a kinematics system's `run` and `move` share. Both are closures over the same upvalues.
#pragma once

#include "lua/broadphase.h"
#include "lua/hits.h"
#include "lua/system.h"

// The system's options, at KIN_RUN_SETTINGS.
typedef struct KinLuaKinematics {
    KinSettings settings;
    KinSpaceChoice space;
    const KinSchema *velocity, *staticTag, *dynamicTag, *moverTag;
    uint8_t velocityFields[3];
    int askerParameters; // See KinLuaJob.
    bool hasBroadphase, reportsHits;
    bool askerInUse; // by a call on another world, further up the stack
} KinLuaKinematics;

#define KIN_JOB_RUNNER lua_upvalueindex(KIN_RUN_UPVALUES + 1)
#define KIN_ASKER lua_upvalueindex(KIN_RUN_UPVALUES + 2)
#define KIN_ON_HIT lua_upvalueindex(KIN_RUN_UPVALUES + 3)
#define KIN_HIT_TABLE lua_upvalueindex(KIN_RUN_UPVALUES + 4)
#define KIN_SPARE_HITS lua_upvalueindex(KIN_RUN_UPVALUES + 5)
#define KIN_MESSAGE_HANDLER lua_upvalueindex(KIN_RUN_UPVALUES + 6)
enum { KIN_HIT_KEYS = KIN_RUN_UPVALUES + 7, KIN_KINEMATICS_UPVALUES = KIN_HIT_KEYS - 1 + KIN_HIT_KEY_COUNT };

// The system's `run`.
int kinLuaTick(lua_State *L);

// The stack index of the function that asks the system's broadphase, or 0. It may run any script.
int kinPrepareAsker(lua_State *L, const KinLuaKinematics *options);

// Fills in the system for the call's world. Raises when that lacks a store which the system needs.
void kinApplyToWorld(const KinCall *call, const KinLuaKinematics *options, KinKinematics *system);

// Does a job of the system. Returns false, with the error on the stack, when a callback raised.
bool kinDoJob(const KinCall *call, KinLuaKinematics *options, KinLuaJob *job);

// `motion` names what made a position overflow.
_Noreturn void kinRaiseFault(const KinCall *call, const KinMoveContext *context, const char *motion);
