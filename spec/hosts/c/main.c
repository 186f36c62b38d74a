// Checks kinematics.h from a C host, with no file of the library within reach. It prints each check that fails.
#include <kinematics.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void check(int holds, const char *what) {
    if (!holds) failures += printf("failed: %s\n", what) > 0;
}

#define CHECK(condition) check(condition, #condition)

// Returns a world in which the entities with x = 1, 3 and 4 are left, and the last two are marked; then the second's
// id.
static const char setUp[] =
    "package.path, package.cpath = '', ''\n"
    "for name in pairs(package.preload) do if name:find('^kinematics%.[a-z]+$') and name ~= 'kinematics.busted' and\n"
    "  name ~= 'kinematics.init' then require(name) end end\n"
    "local K, Picture = require('kinematics'), require('kinematics.picture')\n"
    "assert(K.version == '" KINEMATICS_VERSION "')\n"
    "local scene = require('kinematics.scene').new(assert(require('kinematics.level').parse('P.G\\n###')))\n"
    "assert(Picture.html(Picture.newTrace(scene)):find('followLink'))\n"
    "local _, message = pcall(function() K.newScheduler(1) end)\n"
    "assert(message:find('^%[string'), message)\n"
    "local Stats = K.defineComponent('stats', { 'x', { 'hp', 'integer' }, { 'up', 'boolean' }, { 'name', 'string' } "
    "})\n"
    "local Marked, world, ids = K.defineTag('marked'), K.newWorld(), {}\n"
    "world:registerComponent(Stats)\n"
    "world:registerTag(Marked)\n"
    "for x = 1, 4 do ids[x] = world:spawn { [Stats] = { x = x, hp = -x, up = x == 4 }, [Marked] = x > 1 } end\n"
    "world:destroyEntity(ids[2])\n"
    "return world, ids[3]\n";

static ptrdiff_t readOne(lua_State *L, int world, const char *component, const char *field) {
    double values[4];
    return kinematics_read(L, world, &(kinematics_column){component, field, values}, 1, NULL, 4);
}

static void checkReading(lua_State *L) {
    double x[3] = {0}, hp[3] = {0}, up[3] = {0};
    uint64_t ids[3] = {0};
    const kinematics_column columns[] = {
        {"stats", "x", x}, {"stats", "hp", hp}, {"stats", "up", up}, {"marked", NULL, NULL}};

    CHECK(kinematics_read(L, 1, columns, 3, NULL, 0) == 3 && x[0] == 0);
    CHECK(kinematics_read(L, -2, columns, 3, NULL, 2) == 3 && x[0] == 1 && x[1] == 3 && x[2] == 0);
    CHECK(kinematics_read(L, 1, columns, 4, ids, 3) == 2);
    CHECK(x[0] == 3 && x[1] == 4 && hp[0] == -3 && up[0] == 0 && up[1] == 1);
    CHECK(ids[0] == (uint64_t)lua_tonumber(L, 2));

    CHECK(readOne(L, 2, "stats", "x") == KINEMATICS_NOT_A_WORLD);
    CHECK(readOne(L, 3, "stats", "x") == KINEMATICS_NOT_A_WORLD);
    CHECK(readOne(L, 1, "position", "x") == KINEMATICS_NO_SUCH_COMPONENT);
    CHECK(readOne(L, 1, "stats", "y") == KINEMATICS_NO_SUCH_FIELD);
    CHECK(readOne(L, 1, "stats", "name") == KINEMATICS_NOT_NUMERIC);
    CHECK(readOne(L, 1, NULL, "x") == KINEMATICS_BAD_COLUMNS);
    CHECK(kinematics_read(L, 1, columns, 0, NULL, 0) == KINEMATICS_BAD_COLUMNS);
    CHECK(strstr(kinematics_error_message(KINEMATICS_NO_SUCH_FIELD), "field") != NULL);
    CHECK(lua_gettop(L) == 2);
}

int main(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    kinematics_preload(L);
    CHECK(lua_gettop(L) == 0);
    if (luaL_dostring(L, setUp)) check(0, lua_tostring(L, -1));
    else checkReading(L);
    lua_close(L);
    return failures > 0;
}
