// The library's Lua files, inside a C host. scripts/cmake/embed.cmake writes the file that lists them and calls this.
#pragma once

#include <stddef.h>

struct lua_State;

typedef struct KinEmbeddedFile {
    const char *module;    // as `require` knows it; NULL ends the list
    const char *chunkName; // as errors show it
    const unsigned char *text;
    size_t size; // in bytes
} KinEmbeddedFile;

// Gives `package.preload` the C module, and a loader for each file. A file is compiled only when it is required.
void kinPreload(struct lua_State *L, const KinEmbeddedFile *files);
