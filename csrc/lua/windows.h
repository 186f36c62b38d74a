// Names on Windows, which are UTF-16. Lua's `io`, `os` and `arg` know only the code page, so they cannot spell them
// all. Here a path from Lua is UTF-8 if it can be, and in the code page otherwise. One that goes to Lua is always
// UTF-8.
#pragma once

#include <stddef.h>

#include "lua/compat.h"

#ifdef _WIN32

// Pushes the path at `index` as a userdata of UTF-16, and returns that.
wchar_t *kinCheckWidePath(lua_State *L, int index);

// Pushes the text as UTF-8, and returns 1.
int kinPushWide(lua_State *L, const wchar_t *text);

// Pushes nil and the message for this value of `errno`, and returns 2. Lua may use another C library than this module
// does, so luaL_fileresult would not see it.
int kinPushErrno(lua_State *L, int error);

// Pushes the table `core.files.windows`. types/files.lua describes it.
void kinPushWindows(lua_State *L);

#endif
