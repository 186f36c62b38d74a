// Component stores and tags as Lua holds them.
#pragma once

#include "lua/world.h"

// The anchors have it at its own address, its definition at the schema's, and its views' metatable at `defaults`.
typedef struct KinLuaStore {
    KinStore core;
    KinCell defaults[];
} KinLuaStore;

extern const KinLuaType kinStoreType, kinTagType;

// Registers the definition at this index, and pushes its store.
void kinNewStore(const KinCall *call, int definition);

void kinPushStore(const KinCall *call, const KinStore *store);

// Pushes the metatable for the store at this absolute index. With KIN_SHARES_METHODS, it is the same for all stores.
void kinPushStoreMetatable(lua_State *L, int store);

const KinCell *kinDefaultsOf(const KinStore *store);

static inline KinLuaWorld *kinOwnerOf(const KinStore *store) {
    return (KinLuaWorld *)store->world;
}

// Pushes all of a member's fields. Runs no finalizer.
void kinPushFields(const KinCall *call, const KinStore *store, const KinCell *fields);
