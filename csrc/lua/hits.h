// Hits as Lua tables: for `onHit`, for the list that `system:move` returns, and for `index:castAll`.
//
// Making or filling a table can run a finalizer that calls in again, so these take their hits by value, or by their
// places in one of the workspace's stacks.
#pragma once

#include "lua/world.h"

// A function that gives hits keeps the names of their fields as upvalues, since Lua would otherwise look up the string
// for every field that is written. This pushes them.
enum { KIN_HIT_KEY_COUNT = 13 };
void kinPushHitKeys(lua_State *L);

typedef struct KinHitStyle {
    int dimensions;
    int keys;    // The number of the upvalue with the first of those names.
    int handles; // See kinPushEntity.
} KinHitStyle;

// Calls the function at `handler` with the ctx and the table at `table`, for each of the world's reported hits from
// `first` on, and takes those off the stack. It passes over a hit whose body, solid or cell a handler has removed.
void kinDeliverHits(const KinCall *call, uint32_t first, KinHitStyle style, int handler, int ctx, int table);

// Pushes a list of the reported hits from `first` on, and takes those off the stack.
// `out` is the index of a list to reuse, or 0. Tables that such a list no longer needs wait in the list at `spares`, so
// that none becomes garbage.
void kinPushHitList(const KinCall *call, uint32_t first, KinHitStyle style, int out, int spares);

// The same for the world's cast hits, in a new list.
void kinPushCastHitList(const KinCall *call, uint32_t first, KinHitStyle style);
