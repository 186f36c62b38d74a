#include "lua/windows.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

wchar_t *kinCheckWidePath(lua_State *L, int index) {
    const char *path = luaL_checkstring(L, index);
    UINT encoding = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
    int count = MultiByteToWideChar(encoding, 0, path, -1, NULL, 0);
    wchar_t *wide = kinNewBareUserdata(L, ((size_t)count + 1) * sizeof *wide);
    wide[MultiByteToWideChar(encoding, 0, path, -1, wide, count)] = 0;
    return wide;
}

int kinPushWide(lua_State *L, const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = kinNewBareUserdata(L, (size_t)size + 1);
    bytes[WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL)] = 0;
    lua_pushstring(L, bytes);
    lua_remove(L, -2);
    return 1;
}

int kinPushErrno(lua_State *L, int error) {
    lua_pushnil(L);
    lua_pushstring(L, strerror(error));
    return 2;
}

static int pushOutcome(lua_State *L, bool succeeded, int error) {
    if (!succeeded) return kinPushErrno(L, error);
    lua_pushboolean(L, true);
    return 1;
}

// Nothing may raise while a file is open, so the room is made first.
static int readFile(lua_State *L) {
    double limit = luaL_checknumber(L, 2);
    const wchar_t *path = kinCheckWidePath(L, 1);
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExW(path, GetFileExInfoStandard, &status)) return kinPushErrno(L, ENOENT);
    if (status.nFileSizeHigh > 0 || status.nFileSizeLow > limit) return 0;
    char *bytes = kinNewBareUserdata(L, status.nFileSizeLow);

    FILE *file = _wfopen(path, L"rb");
    if (!file) return kinPushErrno(L, errno);
    size_t size = fread(bytes, 1, status.nFileSizeLow, file);
    int error = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (error) return kinPushErrno(L, error);
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int writeFile(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 2, &size);
    FILE *file = _wfopen(kinCheckWidePath(L, 1), L"wb");
    if (!file) return kinPushErrno(L, errno);
    bool written = fwrite(text, 1, size, file) == size;
    bool closed = fclose(file) == 0;
    return pushOutcome(L, written && closed, errno);
}

static int renameFile(lua_State *L) {
    luaL_checkstring(L, 2);
    const wchar_t *from = kinCheckWidePath(L, 1), *to = kinCheckWidePath(L, 2);
    return pushOutcome(L, MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING), EACCES);
}

static int removeFile(lua_State *L) {
    bool removed = _wremove(kinCheckWidePath(L, 1)) == 0;
    return pushOutcome(L, removed, errno);
}

static int foldCase(lua_State *L) {
    wchar_t *path = kinCheckWidePath(L, 1);
    int count = (int)wcslen(path);
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, path, count, path, count);
    return kinPushWide(L, path);
}

// This and the next leave a handle or a block behind if Lua runs out of memory, which ends the command that uses them.
static int listMatches(lua_State *L) {
    const wchar_t *pattern = kinCheckWidePath(L, 1);
    lua_newtable(L);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return 1;
    int count = 0;
    do {
        kinPushWide(L, entry.cFileName);
        lua_rawseti(L, -2, ++count);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 1;
}

static int listArguments(lua_State *L) {
    lua_newtable(L);
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int word = 0; words && word < count; word++) {
        kinPushWide(L, words[word]);
        lua_rawseti(L, -2, word + 1);
    }
    LocalFree(words);
    return 1;
}

static int useBinaryOutput(lua_State *L) {
    (void)L;
    (void)_setmode(_fileno(stdout), _O_BINARY);
    return 0;
}

void kinPushWindows(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read", readFile},
        {"write", writeFile},
        {"rename", renameFile},
        {"remove", removeFile},
        {"foldCase", foldCase},
        {"matches", listMatches},
        {"arguments", listArguments},
        {"useBinaryOutput", useBinaryOutput},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
}

#endif
