// The `run` functions of the built-in systems. The Lua factories check the options that are plain values, and hand
// over the table: core.newKinematicsRun(factoryName, dimensions, system, options), and likewise newTriggerRun.
#pragma once

#include "lua/geometry.h"

enum { KIN_FACTORY_NAME = 1, KIN_FACTORY_DIMENSIONS, KIN_FACTORY_SYSTEM, KIN_FACTORY_OPTIONS };

// The upvalues that every `run` begins with. The table keeps the definitions and closures of the options alive.
#define KIN_RUN_SETTINGS lua_upvalueindex(1)
#define KIN_RUN_SYSTEM lua_upvalueindex(2)
#define KIN_RUN_NAME lua_upvalueindex(3)
#define KIN_RUN_KEPT lua_upvalueindex(4)
enum { KIN_RUN_UPVALUES = 4 };

typedef struct KinFactory {
    KinCall call;
    int dimensions;
    int kept;
} KinFactory;

// Pushes those upvalues, and returns the zeroed settings.
void *kinFactoryBegin(lua_State *L, size_t size, KinFactory *factory);

// Pushes an option, and keeps it alive.
void kinFactoryPush(const KinFactory *factory, const char *name);

// NULL for an option that was left out.
const KinSchema *kinFactoryDefinition(const KinFactory *factory, const char *name, KinWanted wanted);
double kinFactoryNumber(const KinFactory *factory, const char *name, double fallback);
bool kinFactoryFlag(const KinFactory *factory, const char *name);
KinSpaceChoice kinFactorySpace(const KinFactory *factory);

// Leaves just ctx and ctx.world on the stack, and gives ctx.dt unless `dt` is NULL.
enum { KIN_RUN_CTX = 1, KIN_RUN_WORLD };
KinCall kinRunBegin(lua_State *L, double *dt);

// The settings of the `run` function at `index`. The caller has checked which kind of `run` it is.
const void *kinSettingsOfRun(lua_State *L, int index);

// `cause` completes "... is too large".
_Noreturn void kinRaiseVelocityOverflow(const KinCall *call, KinId id, const char *cause);

// Applies the system of the kinematics `run` at `index` to the call's world.
// Returns false for any other value, and for a system that calls into Lua.
bool kinKinematicsOfRun(const KinCall *call, int index, KinKinematics *system);

int kinLuaNewKinematicsRun(lua_State *L);
int kinLuaNewTriggerRun(lua_State *L);
