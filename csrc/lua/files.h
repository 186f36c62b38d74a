// What saving a file must ask of the operating system, and Lua's `io` and `os` cannot. No file can be read or
// written through it in a host that withholds `io`. types/files.lua describes the functions.
#pragma once

#include "lua/compat.h"

// Pushes the table `core.files`.
void kinPushFiles(lua_State *L);
