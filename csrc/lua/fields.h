// Lua values to cells and back, with the checks that every write shares.
#pragma once

#include "lua/world.h"

static inline bool kinTypeTakesNil(KinType type) {
    return type == KIN_ENTITY || kinIsReference(type);
}

// Whether the field takes this value. For a reference, the cell is left 0.
bool kinToCell(lua_State *L, int index, const KinField *field, KinCell *cell);

// Keeps a value in the anchors for as long as some cell has the reference. Nil gives 0.
uint32_t kinNewReference(const KinCall *call, int index);

// These make references, which kinFinishChange frees again unless they were written by then.
KinCell kinCheckField(const KinCall *call, const KinSchema *schema, uint32_t field, int index);
void kinCheckComponent(const KinCall *call, const KinStore *store, int index, KinCell *fields);

// Raises when a callback of a move tries to write what is being moved.
void kinCheckNotMoving(const KinCall *call, const KinStore *store, KinId id);

// Writes `count` fields, from `first` on, of a component that the entity has, or raises and writes none.
void kinWriteFields(const KinCall *call, KinStore *store, KinId id, uint32_t first, uint32_t count,
                    const KinCell *values);

// The number of the field whose name is at `index`. Raises when there is none.
uint32_t kinCheckFieldName(const KinCall *call, const KinSchema *schema, int index);

// Runs no finalizer.
void kinPushField(const KinCall *call, KinType type, KinCell cell);

// Interns the strings that kinPushField may need.
void kinOpenFields(lua_State *L);
