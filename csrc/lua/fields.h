// Lua values to cells and back, with the checks that every write shares.
#pragma once

#include "lua/world.h"

static inline bool kinTypeTakesNil(KinType type) {
    return type == KIN_ENTITY || kinIsReference(type);
}

// Completes "must be ...".
const char *kinExpected(const KinField *field);

// Whether the field takes this value. For a reference, the cell is left 0.
bool kinToCell(lua_State *L, int index, const KinField *field, KinCell *cell);

// Keeps a value in the anchors for as long as some cell has the reference. Nil gives 0.
uint32_t kinNewReference(const KinCall *call, int index);

// These make references, which kinFinishChange frees again unless they were written by then.
KinCell kinCheckField(const KinCall *call, const KinSchema *schema, uint32_t field, int index);
void kinCheckComponent(const KinCall *call, const KinStore *store, int index, KinCell *fields);

// Whether a write to this store can make a slope cut away more than its shape has.
static inline bool kinIsSlopeOrShape(const KinStore *store) {
    KinRole role = store->schema->role;
    return role == KIN_SLOPE || role == KIN_SHAPE || role == KIN_SLOPE_3D || role == KIN_SHAPE_3D;
}

// Raises when a slope cuts away more than its shape has. Either may be NULL.
void kinCheckSlope(const KinCall *call, int dimensions, const KinCell *slope, const KinCell *shape);

// Raises unless these values, from field `first` on, may be written to this entity now.
void kinCheckWrite(const KinCall *call, const KinStore *store, KinId id, uint32_t first, uint32_t count,
                   const KinCell *values);

// The number of the field whose name is at `index`. Raises when there is none.
uint32_t kinCheckFieldName(const KinCall *call, const KinSchema *schema, int index);

// Runs no finalizer.
void kinPushField(const KinCall *call, KinType type, KinCell cell);

// Interns the strings that kinPushField may need.
void kinOpenFields(lua_State *L);
