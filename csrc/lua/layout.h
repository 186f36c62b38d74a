// How Lua 5.4 lays out a table, so that a field can be reached without the C API, which takes three calls for each.
//
// The layout is private to Lua, though it is the same in every 5.4 so far. Three things make it safe to lean on:
//
// - It is used only where kinLayoutIsKnown has seen it hold. Everywhere else the C API gives the same results.
// - The only write is of a float over a float, which neither the table nor the collector needs to hear of.
// - No pointer to a node is kept across a call into Lua.
#pragma once

#include "base/compiler.h"
#include "lua/compat.h"

// A tag is a type, its variant, and whether the collector owns the value.
enum {
    KIN_FLOAT_TAG = LUA_TNUMBER | 0x10,
    KIN_NAME_TAG = LUA_TSTRING | 0x40, // a short string: there is only ever one with the same text
    KIN_TABLE_TAG = LUA_TTABLE | 0x40,
};

// These three are `Value`, `Node` and the start of `Table` in Lua's lobject.h.
typedef union KIN_MAY_ALIAS KinLayoutValue {
    const void *object;
    lua_Number number;
    lua_Integer integer; // only for its size
} KinLayoutValue;

typedef struct KIN_MAY_ALIAS KinLayoutNode {
    KinLayoutValue value;
    uint8_t valueTag, keyTag;
    int nextInChain;
    KinLayoutValue key;
} KinLayoutNode;

// What lua_topointer gives for a table.
typedef struct KIN_MAY_ALIAS KinLayoutTable {
    const void *nextObject;
    uint8_t type, colour, flags, nodeBits;
    unsigned arrayLimit;
    const void *array;
    KinLayoutNode *nodes; // two to the power of `nodeBits`
    const KinLayoutNode *lastFree;
    const void *metatable;
} KinLayoutTable;

// Builds a table through the C API, and tells whether all of it is where these structures say.
bool kinLayoutIsKnown(lua_State *L);

// The name of a field, and the node that it was last found in. Tables that were built alike have it in the same one.
typedef struct KinLayoutName {
    const void *string; // lua_topointer's; something else must keep it alive
    unsigned node;
} KinLayoutName;

KIN_INLINE bool kinLayoutNodeIs(const KinLayoutNode *node, const KinLayoutName *name, int tag) {
    return node->valueTag == tag && node->keyTag == KIN_NAME_TAG && node->key.object == name->string;
}

KIN_SELDOM_CALLED KinLayoutValue *kinLayoutSearch(const KinLayoutTable *table, KinLayoutName *name, int tag);

// The value of a field, if it has this tag. Otherwise NULL, as in a table that is too large to look through.
KIN_INLINE KinLayoutValue *kinLayoutFind(const KinLayoutTable *table, KinLayoutName *name, int tag) {
    if (name->node >= 1u << table->nodeBits) return kinLayoutSearch(table, name, tag);
    KinLayoutNode *node = &table->nodes[name->node];
    return kinLayoutNodeIs(node, name, tag) ? &node->value : kinLayoutSearch(table, name, tag);
}
