#include "lua/layout.h"

enum { MAX_NODE_BITS = 4, SAMPLE_NODE_BITS = 2, SAMPLE_NODES = 1 << SAMPLE_NODE_BITS, SAMPLE_ITEMS = 3 };

KinLayoutValue *kinLayoutSearch(const KinLayoutTable *table, KinLayoutName *name, int tag) {
    if (table->nodeBits > MAX_NODE_BITS) return NULL;
    for (unsigned node = 0; node < 1u << table->nodeBits; node++) {
        if (!kinLayoutNodeIs(&table->nodes[node], name, tag)) continue;
        name->node = node;
        return &table->nodes[node].value;
    }
    return NULL;
}

// Follows no pointer. In a new table the last free node is just past the end, which shows how large a node is.
static bool isNewSample(const KinLayoutTable *table) {
    return table->type == LUA_TTABLE && table->nodeBits == SAMPLE_NODE_BITS && table->arrayLimit == SAMPLE_ITEMS &&
           table->metatable == table &&
           (uintptr_t)table->lastFree - (uintptr_t)table->nodes == SAMPLE_NODES * sizeof(KinLayoutNode);
}

// Pops a value into a field of the table below it, and returns what that field holds if it has this tag.
static const KinLayoutValue *storeAndFind(lua_State *L, const char *field, int tag) {
    lua_setfield(L, -2, field);
    lua_pushstring(L, field);
    KinLayoutName name = {lua_topointer(L, -1), 0};
    lua_pop(L, 1);
    return kinLayoutFind(lua_topointer(L, -1), &name, tag);
}

static bool keepsValues(lua_State *L) {
    const lua_Number number = -0.1;
    lua_pushnumber(L, number);
    const KinLayoutValue *value = storeAndFind(L, "number", KIN_FLOAT_TAG);
    if (!value || value->number != number) return false;

    lua_pushvalue(L, -1);
    value = storeAndFind(L, "table", KIN_TABLE_TAG);
    return value && value->object == lua_topointer(L, -1);
}

bool kinLayoutIsKnown(lua_State *L) {
    if (!KIN_MAY_READ_LAYOUT) return false;
    lua_createtable(L, SAMPLE_ITEMS, SAMPLE_NODES);
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    bool isKnown = isNewSample(lua_topointer(L, -1)) && keepsValues(L);
    lua_pop(L, 1);
    return isKnown;
}
