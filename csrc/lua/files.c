#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): strict C11 hides POSIX
#include "lua/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

static int pushString(lua_State *L, const char *text) {
    lua_pushstring(L, text);
    return 1;
}

// Returns nil, the message for `errno`, and its number.
static int pushFailure(lua_State *L) {
    return luaL_fileresult(L, false, NULL);
}

#ifdef _WIN32

static int realPath(lua_State *L) {
    char full[MAX_PATH];
    return _fullpath(full, luaL_checkstring(L, 1), sizeof full) ? pushString(L, full) : pushFailure(L);
}

static int kindOf(lua_State *L) {
    char full[MAX_PATH];
    if (!_fullpath(full, luaL_checkstring(L, 1), sizeof full)) return pushFailure(L);
    // The full names of NUL, CON and named pipes begin like this, in whichever folder they are asked for.
    if (strncmp(full, "\\\\.\\", 4) == 0) return pushString(L, "stream");
    DWORD attributes = GetFileAttributesA(full);
    if (attributes == INVALID_FILE_ATTRIBUTES) return pushString(L, "nothing");
    return pushString(L, attributes & FILE_ATTRIBUTE_DIRECTORY ? "folder" : "file");
}

static int readLink(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(path, &entry);
    if (search == INVALID_HANDLE_VALUE) return 0;
    FindClose(search);
    if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || entry.dwReserved0 != IO_REPARSE_TAG_SYMLINK)
        return 0;

    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return 0;
    char target[MAX_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, target, sizeof target, 0);
    CloseHandle(file);
    return length > 0 && length < sizeof target ? pushString(L, target) : 0;
}

// A new file takes its permissions from its folder.
static int copyPermissions(lua_State *L) {
    return luaL_fileresult(L, true, NULL);
}

#else

static int realPath(lua_State *L) {
    char real[PATH_MAX];
    return realpath(luaL_checkstring(L, 1), real) ? pushString(L, real) : pushFailure(L);
}

static int kindOf(lua_State *L) {
    struct stat status;
    if (stat(luaL_checkstring(L, 1), &status) != 0) return errno == ENOENT ? pushString(L, "nothing") : pushFailure(L);
    return pushString(L, S_ISREG(status.st_mode) ? "file" : S_ISDIR(status.st_mode) ? "folder" : "stream");
}

static int readLink(lua_State *L) {
    char target[PATH_MAX];
    ssize_t length = readlink(luaL_checkstring(L, 1), target, sizeof target);
    if (length < 0) return 0;
    lua_pushlstring(L, target, (size_t)length);
    return 1;
}

static int copyPermissions(lua_State *L) {
    struct stat status;
    FILE **handle = luaL_checkudata(L, 2, "FILE*"); // in both Luas, a file's userdata begins with its stream
    luaL_argcheck(L, !kinIsClosedFile(handle), 2, "the file is closed");
    int file = fileno(*handle);
    if (stat(luaL_checkstring(L, 1), &status) != 0) return pushFailure(L);
    // Only root may give a file away, and only a member may give it to a group. What the old group was allowed must
    // not pass to another.
    bool keptGroup = fchown(file, status.st_uid, status.st_gid) == 0 || fchown(file, (uid_t)-1, status.st_gid) == 0;
    mode_t mode = status.st_mode & (keptGroup ? 0777 : 0707);
    if (!keptGroup) mode |= (mode & 07) << 3;
    return luaL_fileresult(L, fchmod(file, mode) == 0, NULL);
}

#endif

void kinPushFiles(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"realPath", realPath}, {"kindOf", kindOf}, {"readLink", readLink}, {"copyPermissions", copyPermissions},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
}
