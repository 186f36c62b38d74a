// Quick ways into a 3D box, { center = { x, y, z }, half = { x, y, z } }. A broadphase is handed one three times a tick
// for each body, and mostly hands it straight on to `index:query`.
//
// They take on only plain tables of floats, and cannot raise or run a script. When one returns false, the caller goes
// the usual way, which has all the errors.
#pragma once

#include "lua/layout.h"
#include "space/space.h"

// The first three are the axes.
enum { KIN_CENTER_NAME = 3, KIN_HALF_NAME, KIN_BOX_NAMES };

// Pushes those names, in order.
void kinPushBoxNames(lua_State *L);

// Checks the layout, and makes the state's names if it is known.
void kinOpenBoxTables(lua_State *L);

// Those names, which last as long as the state; or NULL where the layout is not known.
KinLayoutName *kinBoxTableNames(lua_State *L);

// A box that is handed out again and again, with the two tables that belong in it.
typedef struct KinReusedBox {
    KinLayoutName *names;
    const KinLayoutTable *table, *center, *half;
} KinReusedBox;

// Where a vector of a box keeps its numbers. Spelt out, because compilers leave the loop rolled.
typedef struct KinVectorTable {
    const KinLayoutTable *table;
    KinLayoutValue *x, *y, *z;
} KinVectorTable;

KIN_INLINE bool kinBoxTableFind(const KinLayoutTable *box, KinLayoutName *names, int name, KinVectorTable *vector) {
    const KinLayoutValue *table = kinLayoutFind(box, &names[name], KIN_TABLE_TAG);
    if (!table) return false;
    vector->table = table->object;
    vector->x = kinLayoutFind(vector->table, &names[KIN_X], KIN_FLOAT_TAG);
    vector->y = kinLayoutFind(vector->table, &names[KIN_Y], KIN_FLOAT_TAG);
    vector->z = kinLayoutFind(vector->table, &names[KIN_Z], KIN_FLOAT_TAG);
    return vector->x && vector->y && vector->z;
}

// The numbers are as the script left them: they may be negative, or not finite.
KIN_INLINE bool kinBoxTableRead(const KinLayoutTable *box, KinLayoutName *names, int name, double numbers[3]) {
    KinVectorTable vector;
    if (!kinBoxTableFind(box, names, name, &vector)) return false;
    numbers[KIN_X] = vector.x->number;
    numbers[KIN_Y] = vector.y->number;
    numbers[KIN_Z] = vector.z->number;
    return true;
}

KIN_INLINE bool kinBoxTableRefillVector(const KinReusedBox *box, int name, const KinLayoutTable *own,
                                        const double numbers[3]) {
    KinVectorTable vector;
    if (!kinBoxTableFind(box->table, box->names, name, &vector) || vector.table != own) return false;
    vector.x->number = numbers[KIN_X] + 0; // never a negative zero
    vector.y->number = numbers[KIN_Y] + 0;
    vector.z->number = numbers[KIN_Z] + 0;
    return true;
}

// Fails when a script has taken anything out of the box, or put another kind of value or a table of its own there.
// The box may then be half filled.
KIN_INLINE bool kinBoxTableRefill(const KinReusedBox *box, const KinPlace *place) {
    return kinBoxTableRefillVector(box, KIN_CENTER_NAME, box->center, place->at) &&
           kinBoxTableRefillVector(box, KIN_HALF_NAME, box->half, place->above);
}
