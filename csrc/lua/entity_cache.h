// A Lua table in which a stage keeps a value for each of some entities, by id. The world takes an entry out when its
// entity may be gone, so Lua can tell that an entity is alive without a call into C.
#pragma once

#include "lua/world.h"

// core.entityCacheOf(world): the table, which is made the first time.
int kinLuaEntityCacheOf(lua_State *L);

// core.cacheEntity(world, id, value): puts an entry there, if the entity is alive.
int kinLuaCacheEntity(lua_State *L);

// These are for an entity that was destroyed, and for a restore or a load. They neither raise nor run a finalizer.
void kinEvictEntity(const KinCall *call, KinId id);
void kinEvictAllEntities(const KinCall *call);
