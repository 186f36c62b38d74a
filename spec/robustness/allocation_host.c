// Runs a script again and again, each time in a new Lua state, and refuses each of its allocations in turn.
//
//   allocation_host SCRIPT
//
// The script is given a function, `attempt(f, ...)`. That is pcall, and only inside it are allocations counted and
// refused. It returns whether one was refused, and then what pcall does. The script returns a text that must be the
// same in every run, or nothing when the failure has rightly changed the outcome.
//
// With KINEMATICS_ALLOCATION_STRIDE=N in the environment, only every Nth allocation is refused.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Comes before each block, to check the size that it is later said to have.
typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

typedef struct Run {
    long victim;     // the allocation to refuse, or 0
    bool staysEmpty; // refuse the rest of that attempt's too, so that even the error message cannot be made
    bool attempting, refused;
    long allocations, blocks;
    size_t retrySize;
    char outcome[64];
} Run;

static _Noreturn void fail(const Run *run, const char *problem) {
    (void)fprintf(stderr, "refusing allocation %ld%s: %s\n", run->victim, run->staysEmpty ? " and later ones" : "",
                  problem);
    _Exit(EXIT_FAILURE);
}

// Lua 5.4 answers a refusal by collecting garbage and asking again, so that second request is refused as well.
static bool refuses(Run *run, size_t size) {
    if (!run->attempting) return false;
    if (run->refused) {
        bool isRetry = size == run->retrySize;
        run->retrySize = 0;
        return isRetry || run->staysEmpty;
    }
    run->refused = ++run->allocations == run->victim;
    run->retrySize = size;
    return run->refused;
}

static void *allocate(void *context, void *block, size_t oldSize, size_t newSize) {
    Run *run = context;
    Header *header = block ? (Header *)block - 1 : NULL;
    if (header && header->size != oldSize) fail(run, "a block was handed back with the wrong size");
    if (newSize == 0) {
        run->blocks -= header != NULL;
        free(header);
        return NULL;
    }
    if ((!header || newSize > oldSize) && refuses(run, newSize)) return NULL;
    run->blocks += header == NULL;
    Header *resized = realloc(header, sizeof *header + newSize);
    if (!resized) fail(run, "the machine itself is out of memory");
    resized->size = newSize;
    return resized + 1;
}

static int attempt(lua_State *L) {
    Run *run = lua_touserdata(L, lua_upvalueindex(1));
    run->attempting = true;
    bool ok = lua_pcall(L, lua_gettop(L) - 1, 1, 0) == 0;
    lua_pushboolean(L, run->refused);
    lua_pushboolean(L, ok);
    lua_pushvalue(L, 1);
    run->attempting = run->refused = false;
    return 3;
}

static Run play(const char *script, long victim, bool staysEmpty) {
    Run run = {.victim = victim, .staysEmpty = staysEmpty};
    lua_State *L = lua_newstate(allocate, &run);
    if (!L) fail(&run, "this Lua takes no allocator");
    luaL_openlibs(L);
    if (luaL_loadfile(L, script) != 0) fail(&run, lua_tostring(L, -1));
    lua_pushlightuserdata(L, &run);
    lua_pushcclosure(L, attempt, 1);
    if (lua_pcall(L, 1, 1, 0) != 0) fail(&run, lua_tostring(L, -1));
    if (lua_isstring(L, -1)) (void)snprintf(run.outcome, sizeof run.outcome, "%s", lua_tostring(L, -1));
    lua_close(L);
    if (run.blocks != 0) fail(&run, "memory was leaked");
    return run;
}

int main(int count, char **arguments) {
    const char *setting = getenv("KINEMATICS_ALLOCATION_STRIDE"); // NOLINT(concurrency-mt-unsafe): there is one thread.
    long stride = setting ? strtol(setting, NULL, 10) : 1, refused = 0;
    if (count != 2 || stride < 1) {
        (void)fputs("usage: [KINEMATICS_ALLOCATION_STRIDE=N] allocation_host SCRIPT\n", stderr);
        return 2;
    }
    Run clean = play(arguments[1], 0, false);
    if (clean.allocations == 0 || !clean.outcome[0]) fail(&clean, "the script attempts nothing, or returns nothing");
    for (long victim = 1; victim <= clean.allocations; victim += stride, refused++) {
        for (int staysEmpty = 0; staysEmpty < 2; staysEmpty++) {
            Run run = play(arguments[1], victim, staysEmpty);
            if (run.outcome[0] && strcmp(run.outcome, clean.outcome) != 0) fail(&run, "the outcome is another");
        }
    }
    return printf("Refused %ld of %ld allocations, alone and with all that follow.\n", refused, clean.allocations) < 0;
}
