#include "lua/accounts.h"

#include "lua/call.h"

// One for each Lua state. It has no finalizer, so it outlasts every world even while the state closes.
typedef struct Accounts {
    lua_Alloc allocate;
    void *context;
    size_t bytes;
    size_t unreported;
    size_t lowest; // since the last full collection
} Accounts;

enum { KIB = 1024, WORTH_A_STEP = 32 * KIB, WORTH_A_CYCLE = 16 * KIB * KIB };

static const char accountsKey = 0;

static void *reallocate(void *context, void *block, size_t oldSize, size_t newSize) {
    Accounts *accounts = context;
    void *resized = accounts->allocate(accounts->context, block, oldSize, newSize);
    if (!resized && newSize > 0) return NULL;
    accounts->bytes += newSize - oldSize;
    if (newSize > oldSize) accounts->unreported += newSize - oldSize;
    if (accounts->bytes < accounts->lowest) accounts->lowest = accounts->bytes;
    return resized;
}

KinMemory kinAccountsOpen(lua_State *L) {
    Accounts *accounts = kinFindSingleton(L, &accountsKey);
    if (!accounts) {
        accounts = kinNewBareUserdata(L, sizeof *accounts);
        *accounts = (Accounts){0};
        accounts->allocate = lua_getallocf(L, &accounts->context);
        accounts = kinKeepSingleton(L, &accountsKey);
    }
    return (KinMemory){.reallocate = reallocate, .context = accounts};
}

void kinAccountsSettle(lua_State *L, const KinMemory *memory) {
    Accounts *accounts = memory->context;
    if (accounts->unreported < WORTH_A_STEP) return;
    size_t unreported = accounts->unreported;
    accounts->unreported = 0;
    // A script that stopped the collector meant it, and inside a finalizer the collector cannot run.
    if (lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;

    // Steps alone never free an old world in generational mode, which only sees Lua's own heap grow.
    size_t heap = (size_t)lua_gc(L, LUA_GCCOUNT, 0) * KIB;
    if (accounts->bytes / 2 > accounts->lowest + heap + WORTH_A_CYCLE) {
        lua_gc(L, LUA_GCCOLLECT, 0);
        accounts->lowest = accounts->bytes;
    } else {
        kinCollectorStep(L, unreported);
    }
}
