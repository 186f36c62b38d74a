// One call on a grid from Lua, and its arguments, whose number depends on the grid's dimensions.
#pragma once

#include "lua/world.h"
#include "space/grid/placed.h"

extern const KinLuaType kinGridHandleType;
extern const char *const kinCellNames[3];

// It names the entity, and so works again when a restore or a load brings that back.
typedef struct KinGridHandle {
    KinLuaWorld *world;
    KinId id;
} KinGridHandle;

// One call on a grid. `grid` lasts until the next Lua object is made.
typedef struct KinGridCall {
    KinCall call;
    KinId id;
    const KinGrid *grid;
    int dimensions;
    int next; // the argument to read next
} KinGridCall;

// The grid is the first argument. Raises when its entity is gone.
KinGridCall kinEnterGrid(lua_State *L, const char *name);

// Each of these reads the next arguments, or raises.
int64_t kinNextInteger(KinGridCall *method, const char *what);
uint8_t kinNextKind(KinGridCall *method, int least);

// Reads a cell within the grid, and if `hasSize` is set, how many cells the block has along each axis.
KinBlock kinNextBlock(KinGridCall *method, bool hasSize);

// Raises when there is another argument. A z that is given to a 2D grid would otherwise be taken for the kind.
void kinCheckNoMore(const KinGridCall *method);
