// A world as Lua holds it.
//
// A world and all its objects (stores, queries, indexes, snapshots) share one table as their user value: the anchors.
// It holds the world, its stores and the values of its fields, so the collector sees every path, cycles included.
//
// A finalizer can bring back a world that has been finalized, or is about to be. So finalizing frees only what a
// world holds, and leaves it and its stores valid and empty.
#pragma once

#include "ecs/write.h"
#include "lua/accounts.h"
#include "lua/definition.h"
#include "systems/surroundings.h"

struct KinLuaWorld {
    KinWorld core; // It comes first, so that a store can find the rest.
    KinHeap heap;
    KinWorkspace workspace;
    KIN_LIST(KinCell) pending;    // Checked values that are about to be written.
    KIN_LIST(KinComponent) parts; // The parts of a spawn. Their fields are in `pending`, one after another.
    // Every id that may have an entry in the entity cache. This member's address is that table's key in the anchors.
    KIN_LIST(KinId) cachedIds;
    KinSurroundings *moving; // It is set while bodies are being moved with callbacks, and locks the world.
    bool isInFilter;         // The last of those callbacks was the filter of a move, and not a broadphase.
    bool collected;
};

extern const KinLuaType kinWorldType;

static inline void kinCheckNotCollected(const KinCall *call, const KinLuaWorld *world) {
    if (KIN_UNLIKELY(world->collected)) kinRaise(call, "the world has been garbage-collected");
}

// Starts a call on any object of this world, which is at `anchor`.
static inline void kinEnterWorld(KinCall *call, KinLuaWorld *world, int anchor) {
    call->world = world;
    call->anchor = anchor;
    kinCheckNotCollected(call, world);
}

KinCall kinWorldMethod(lua_State *L, const char *name);

// Pushes a zeroed userdata that belongs to the call's world.
void *kinNewWorldObject(const KinCall *call, size_t size, const KinLuaType *type, const luaL_Reg *methods,
                        lua_CFunction collect);

// Raises when a broadphase or a filter is running. `action` completes "a broadphase cannot ... the world".
void kinCheckUnlocked(const KinCall *call, const char *action);

// Takes the values that no field or snapshot has any more out of the anchors.
void kinDropUnusedValues(const KinCall *call);

// The last thing that a call does after changing the world: drops unused values, and lets the collector run.
void kinFinishChange(const KinCall *call);

_Noreturn void kinRaiseNotRegistered(const KinCall *call, const KinSchema *schema);

// The store for a definition. Raises when there is none.
static inline KinStore *kinCheckRegistered(const KinCall *call, const KinSchema *schema) {
    KinStore *store = kinWorldStoreOf(&call->world->core, schema);
    if (!store) kinRaiseNotRegistered(call, schema);
    return store;
}

// After a step, frees a world that was finalized during it.
void kinReleaseIfCollected(KinLuaWorld *world);

// `parts` is the absolute index of a table such as world:spawn takes. The first swaps it for a plain copy whose values
// are plain too. The second reads it into the world's `parts`, which last until a Lua object is made.
void kinMakePlainParts(const KinCall *call, int parts);
void kinCheckParts(const KinCall *call, int parts);

int kinLuaNewWorld(lua_State *L);
