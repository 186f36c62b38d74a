// A host that runs its game in Lua and draws it from C. It needs no file on disk.
#include <kinematics.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

// Returns the world, and a function that plays one tick.
static const char game[] = "local Level, Scene = require('kinematics.level'), require('kinematics.scene')\n"
                           "local scene = Scene.new(assert(Level.parse('P.....#\\n#######')))\n"
                           "return scene.world, function() scene:step { x = 1 } end\n";

enum { WORLD = 1, TICK, MAX_BODIES = 256 };

// A real host would fill a vertex buffer here. This and the next return a message if they fail, or else NULL.
static const char *draw(lua_State *L) {
    double x[MAX_BODIES], y[MAX_BODIES], w[MAX_BODIES], h[MAX_BODIES];
    const kinematics_column columns[] = {
        {"grounded", NULL, NULL}, // only bodies have this
        {"position", "x", x},     {"position", "y", y}, {"shape-aabb", "w", w}, {"shape-aabb", "h", h},
    };
    ptrdiff_t count = kinematics_read(L, WORLD, columns, sizeof columns / sizeof columns[0], NULL, MAX_BODIES);
    if (count < 0) return kinematics_error_message(count);
    for (ptrdiff_t body = 0; body < count && body < MAX_BODIES; body++)
        printf("%g x %g at (%g, %g)\n", w[body], h[body], x[body], y[body]);
    return NULL;
}

static const char *play(lua_State *L) {
    if (luaL_dostring(L, game)) return lua_tostring(L, -1);
    for (int tick = 0; tick < 120; tick++) {
        lua_pushvalue(L, TICK);
        if (lua_pcall(L, 0, 0, 0) != 0) return lua_tostring(L, -1);
    }
    return draw(L);
}

int main(void) {
    lua_State *L = luaL_newstate();
    if (!L) return EXIT_FAILURE;
    luaL_openlibs(L);
    kinematics_preload(L);

    const char *problem = play(L);
    if (problem) (void)fprintf(stderr, "host: %s\n", problem);
    lua_close(L);
    return problem ? EXIT_FAILURE : EXIT_SUCCESS;
}
