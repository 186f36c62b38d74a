// Quick ways into a 3D box, { center = { x, y, z }, half = { x, y, z } }. A broadphase is handed one three times a tick
// for each body, and mostly hands it straight on to `index:query`.
//
// They take on only plain tables of numbers, and cannot raise or run a script. When one returns false, the caller goes
// the usual way, which has all the errors.
#pragma once

#include "lua/layout.h"
#include "space/space.h"

// The first three are the axes.
enum { KIN_CENTER_NAME = 3, KIN_HALF_NAME, KIN_BOX_NAMES };

// Pushes those names, in order.
void kinPushBoxNames(lua_State *L);

void kinOpenBoxTables(lua_State *L);

// The state's own names of a box, which last as long as it does; or NULL where its layout is not known.
KinRawName *kinRawBoxNames(lua_State *L);

// A box that is handed out again and again, with the two tables that belong in it.
typedef struct KinReusedBox {
    KinRawName *names;
    const KinRawTable *table, *center, *half;
} KinReusedBox;

// Where a vector of a box keeps its numbers. Spelt out, because compilers leave the loop rolled.
typedef struct KinRawVector {
    const KinRawTable *table;
    KinRawValue *x, *y, *z;
} KinRawVector;

KIN_INLINE bool kinRawFindVector(const KinRawTable *box, KinRawName *names, int name, KinRawVector *vector) {
    const KinRawValue *table = kinRawFind(box, &names[name], KIN_TABLE_TAG);
    if (!table) return false;
    vector->table = table->object;
    vector->x = kinRawFind(vector->table, &names[KIN_X], KIN_FLOAT_TAG);
    vector->y = kinRawFind(vector->table, &names[KIN_Y], KIN_FLOAT_TAG);
    vector->z = kinRawFind(vector->table, &names[KIN_Z], KIN_FLOAT_TAG);
    return vector->x && vector->y && vector->z;
}

// The numbers are as the script left them: they may be negative, or not finite.
KIN_INLINE bool kinRawReadVector(const KinRawTable *box, KinRawName *names, int name, double numbers[3]) {
    KinRawVector vector;
    if (!kinRawFindVector(box, names, name, &vector)) return false;
    numbers[KIN_X] = vector.x->number;
    numbers[KIN_Y] = vector.y->number;
    numbers[KIN_Z] = vector.z->number;
    return true;
}

KIN_INLINE bool kinRawRefillVector(const KinReusedBox *box, int name, const KinRawTable *own, const double numbers[3]) {
    KinRawVector vector;
    if (!kinRawFindVector(box->table, box->names, name, &vector) || vector.table != own) return false;
    vector.x->number = kinMirror(numbers[KIN_X], KIN_X, 3);
    vector.y->number = kinMirror(numbers[KIN_Y], KIN_Y, 3);
    vector.z->number = kinMirror(numbers[KIN_Z], KIN_Z, 3);
    return true;
}

// Fails when a script has taken anything out of the box, or put another kind of value or a table of its own there.
KIN_INLINE bool kinRawRefillBox(const KinReusedBox *box, const KinPlace *place) {
    return kinRawRefillVector(box, KIN_CENTER_NAME, box->center, place->at) &&
           kinRawRefillVector(box, KIN_HALF_NAME, box->half, place->above);
}
