// Plain data as bytes: booleans, numbers, strings, and tables of those. Equal data gives equal bytes.
#pragma once

#include "base/bytes.h"
#include "base/sort.h"
#include "lua/compat.h"

typedef struct KinPlainEncoder {
    KinWriter *writer;
    KinKeys entries;  // of the tables being written
    bool byValueOnly; // 1.0 is written as 1, as a Lua without integers must
} KinPlainEncoder;

// Writes the value on top of the stack. Returns NULL, or what is not plain about it. Runs no finalizer.
const char *kinPlainEncode(lua_State *L, KinPlainEncoder *encoder);

// Pushes the value. Returns false, with the stack in any state, for bytes that kinPlainEncode cannot have written.
bool kinPlainDecode(lua_State *L, KinReader *reader);
