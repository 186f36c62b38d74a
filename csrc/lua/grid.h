// Grids as Lua holds them.
#pragma once

#include "lua/world.h"

int kinLuaWorldSpawnGrid(lua_State *L);
int kinLuaWorldGetGrid(lua_State *L);

// core.gridBoxes(grid, block...): the cells of a block, merged, in a flat list. Each box takes seven numbers: its first
// cell, its size in cells, and its kind.
int kinLuaGridBoxes(lua_State *L);

// core.gridDigest(grid): a number that changes when a cell does.
int kinLuaGridDigest(lua_State *L);
