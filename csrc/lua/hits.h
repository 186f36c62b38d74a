// Hits as Lua tables: for `onHit`, for the list that `system:move` returns, and for `index:castAll`.
//
// Making or filling a table can run a finalizer that calls in again, so these take their hits by value, or by their
// places in one of the workspace's stacks.
#pragma once

#include "lua/world.h"

// Calls the function at `handler` with the ctx and the table at `table`, for each of the world's reported hits from
// `first` on, and takes those off the stack. It passes over a hit whose body, solid or cell a handler has removed.
void kinDeliverHits(const KinCall *call, uint32_t first, int dimensions, int handler, int ctx, int table);

// Pushes a list of the reported hits from `first` on, and takes those off the stack. `handles` is as for kinPushEntity.
// `out` is the index of a list to reuse, or 0. Tables that such a list no longer needs wait in the list at `spares`, so
// that none becomes garbage.
void kinPushHitList(const KinCall *call, uint32_t first, int dimensions, int handles, int out, int spares);

// The same for the world's cast hits, in a new list.
void kinPushCastHitList(const KinCall *call, uint32_t first, int dimensions);
