// Strict C11 hides POSIX.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "lua/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <windows.h>

#include "lua/windows.h"
#else
#include <unistd.h>
#endif

static int pushString(lua_State *L, const char *text) {
    lua_pushstring(L, text);
    return 1;
}

#ifdef _WIN32

enum { LONGEST_PATH = 1024 };

static int realPath(lua_State *L) {
    wchar_t full[LONGEST_PATH];
    return _wfullpath(full, kinCheckWidePath(L, 1), LONGEST_PATH) ? kinPushWide(L, full) : kinPushErrno(L, errno);
}

static int kindOf(lua_State *L) {
    wchar_t full[LONGEST_PATH];
    if (!_wfullpath(full, kinCheckWidePath(L, 1), LONGEST_PATH)) return kinPushErrno(L, errno);
    // The full names of NUL, CON and named pipes begin like this, in whichever folder they are asked for.
    if (wcsncmp(full, L"\\\\.\\", 4) == 0) return pushString(L, "stream");
    DWORD attributes = GetFileAttributesW(full);
    if (attributes == INVALID_FILE_ATTRIBUTES) return pushString(L, "nothing");
    return pushString(L, attributes & FILE_ATTRIBUTE_DIRECTORY ? "folder" : "file");
}

static int readLink(lua_State *L) {
    const wchar_t *path = kinCheckWidePath(L, 1);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    if (search == INVALID_HANDLE_VALUE) return 0;
    FindClose(search);
    if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || entry.dwReserved0 != IO_REPARSE_TAG_SYMLINK)
        return 0;

    HANDLE file = CreateFileW(path, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return 0;
    wchar_t target[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, target, LONGEST_PATH, 0);
    CloseHandle(file);
    return length > 0 && length < LONGEST_PATH ? kinPushWide(L, target) : 0;
}

// A new file takes its permissions from its folder.
static int copyPermissions(lua_State *L) {
    return luaL_fileresult(L, true, NULL);
}

static void addWindows(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, "_LOADED");
    lua_getfield(L, -1, "io");
    bool hasIo = lua_istable(L, -1);
    lua_pop(L, 2);
    if (!hasIo) return;
    kinPushWindows(L);
    lua_setfield(L, -2, "windows");
}

#else

// Returns nil, the message for `errno`, and its number.
static int pushFailure(lua_State *L) {
    return luaL_fileresult(L, false, NULL);
}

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
#ifdef _WIN32
    addWindows(L);
#endif
}
