// Components and tags as scripts define them. A definition belongs to no world.
#pragma once

#include "lua/call.h"

// Its user value is a table, which keeps alive what a script gave: the name at 0, field n's name at n, and its default
// at -n when that is a Lua value.
typedef struct KinLuaDefinition {
    const KinSchema *schema;
} KinLuaDefinition;

typedef enum KinWanted { KIN_WANT_COMPONENT, KIN_WANT_TAG, KIN_WANT_EITHER } KinWanted;

// NULL when the value is no definition.
const KinSchema *kinTestDefinition(lua_State *L, int index);
const KinSchema *kinCheckDefinition(const KinCall *call, int index, KinWanted wanted, const char *what);

static inline const char *kinKindOf(const KinSchema *schema) {
    return schema->isTag ? "tag" : "component";
}

// Pushes a definition for a schema that lasts as long as the process.
void kinPushBuiltIn(lua_State *L, const KinSchema *schema);

int kinLuaDefineComponent(lua_State *L);
int kinLuaDefineTag(lua_State *L);

// core.describe(value): "component" or "tag" and the list of its fields' names, or nothing for any other value.
int kinLuaDescribe(lua_State *L);
