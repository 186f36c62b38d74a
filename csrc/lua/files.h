// What saving a file must ask of the operating system, and Lua's `io` and `os` cannot. Nothing here opens or writes a
// file, so a host that withholds those libraries gives nothing away. types/files.lua describes the functions.
#pragma once

#include "lua/compat.h"

// Pushes the table `core.files`.
void kinPushFiles(lua_State *L);
