// Boxes and vectors as scripts write them, and the overlap helpers.
#pragma once

#include "lua/world.h"

KIN_INLINE KinBox kinRectangle(double x, double y, double width, double height) {
    KinPlace place = {.at = {x, kinMirror(y, KIN_Y, 2), 0}};
    kinPlaceResize(&place, width, height, 0, 2);
    return kinPlaceBox(&place);
}

// Four arguments from `index` on: x, y, w and h.
KIN_INLINE KinBox kinCheckRectangle(const KinCall *call, int index) {
    double x = kinCheckFinite(call, index, "x"), y = kinCheckFinite(call, index + 1, "y");
    double width = kinCheckSize(call, index + 2, "w"), height = kinCheckSize(call, index + 3, "h");
    return kinRectangle(x, y, width, height);
}

// These two read tables as a script would, metamethods and all, so a view or a vector object will do.
// A box is { x, y, w, h } in 2D and { center, half } in 3D.
KinBox kinCheckBox(const KinCall *call, int index, int dimensions, const char *what);
void kinCheckVector(const KinCall *call, int index, int dimensions, const char *what, double vector[3]);

// Which fields of a component are the numbers with these names. Raises when one is missing.
void kinCheckVectorFields(const KinCall *call, const KinSchema *schema, const char *const names[3], int dimensions,
                          const char *what, uint8_t fields[3]);

// A position component, as an option or an argument gives it: nil means the built-in one.
typedef struct KinSpaceChoice {
    int dimensions;
    const KinSchema *position;
    uint8_t fields[3];
} KinSpaceChoice;

KinSpaceChoice kinCheckSpaceChoice(const KinCall *call, int index, int dimensions);

// Raises when the world lacks the position or the shape.
KinSpace kinCheckSpace(const KinCall *call, const KinSpaceChoice *choice);

int kinLuaAabbVsAabb(lua_State *L);
int kinLuaAabb3VsAabb3(lua_State *L);
int kinLuaAabbVsAabbSwept(lua_State *L);
int kinLuaAabb3VsAabb3Swept(lua_State *L);
