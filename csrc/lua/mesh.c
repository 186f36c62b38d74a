#include "lua/mesh.h"

#include <string.h>

#include "lua/tables.h"
#include "lua/world.h"
#include "space/mesh.h"

static const KinLuaType meshType = {"kinematics.Mesh", "a mesh from newMesh"};

// It is one owner of its mesh, which is NULL once it has been finalized.
typedef struct Handle {
    KinMesh *mesh;
} Handle;

static int collect(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    if (handle->mesh) kinResourceRelease(&handle->mesh->resource);
    handle->mesh = NULL;
    return 0;
}

static KinMesh *meshOf(const KinCall *call, const Handle *handle) {
    if (!handle->mesh) kinRaise(call, "the mesh has been garbage-collected");
    return handle->mesh;
}

static int meshBounds(lua_State *L) {
    KinCall call = {.L = L, .name = "mesh:bounds"};
    const KinMesh *mesh = meshOf(&call, kinCheckSelf(&call, &meshType));
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, mesh->bounds.low[axis]);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, mesh->bounds.high[axis]);
    return 6;
}

static int meshRead(lua_State *L) {
    KinCall call = {.L = L, .name = "mesh:read"};
    const Handle *handle = kinCheckSelf(&call, &meshType);
    lua_createtable(L, (int)meshOf(&call, handle)->coordinates.count, 0);
    lua_createtable(L, (int)meshOf(&call, handle)->corners.count, 0);
    const KinMesh *mesh = meshOf(&call, handle);
    for (uint32_t at = 0; at < mesh->coordinates.count; at++) {
        lua_pushnumber(L, mesh->coordinates.items[at]);
        lua_rawseti(L, -3, (int)at + 1);
    }
    for (uint32_t at = 0; at < mesh->corners.count; at++) {
        kinPushInteger(L, mesh->corners.items[at] + 1);
        lua_rawseti(L, -2, (int)at + 1);
    }
    return 2;
}

static int meshEquals(lua_State *L) {
    const Handle *a = kinTestObject(L, 1, &meshType), *b = kinTestObject(L, 2, &meshType);
    lua_pushboolean(L, a && b && a->mesh == b->mesh);
    return 1;
}

static Handle *newHandle(lua_State *L) {
    static const luaL_Reg methods[] = {{"bounds", meshBounds}, {"read", meshRead}, {NULL, NULL}};
    if (!kinFindMetatable(L, &meshType)) {
        kinNewMetatable(L, &meshType, methods);
        luaL_setfuncs(L, (const luaL_Reg[]){{"__gc", collect}, {"__eq", meshEquals}, {NULL, NULL}}, 0);
        kinKeepMetatable(L, &meshType);
    }
    lua_pop(L, 1);
    return kinNewObject(L, sizeof(Handle), &meshType, NULL, NULL);
}

// Pushes one of the options, which is a list with three numbers for each of at most `most` things.
static void pushTriples(const KinCall *call, const char *name, size_t most) {
    lua_getfield(call->L, 1, name);
    const int list = lua_gettop(call->L);
    if (!lua_istable(call->L, list)) kinRaiseBadValue(call, list, name, "a list of numbers");
    kinMakePlainList(call, list, 3 * most, name);
}

static uint32_t countTriples(const KinCall *call, int list, const char *name, size_t most) {
    size_t length = kinRawLength(call->L, list);
    if (length > 3 * most) kinRaise(call, "there are too many %s: a mesh may have %d", name, (int)most);
    if (length % 3 != 0) kinRaise(call, "%s must have three numbers for each, and has %d in all", name, (int)length);
    return (uint32_t)(length / 3);
}

static void readVertices(const KinCall *call, int list, KinMesh *mesh) {
    lua_State *L = call->L;
    for (int at = 0; at < (int)mesh->coordinates.count; at++) {
        bool isNumber = kinRawGetItem(L, list, at + 1) == LUA_TNUMBER;
        mesh->coordinates.items[at] = lua_tonumber(L, -1);
        if (!isNumber || !(fabs(mesh->coordinates.items[at]) <= KIN_MAX_COORDINATE)) {
            const char *what = lua_pushfstring(L, "vertices[%d], %c of vertex %d,", at + 1, "xyz"[at % 3], at / 3 + 1);
            kinRaiseBadValue(call, -2, what, "a finite number from -1e9 to 1e9");
        }
        lua_pop(L, 1);
    }
}

static void readTriangles(const KinCall *call, int list, KinMesh *mesh) {
    lua_State *L = call->L;
    int vertexCount = (int)(mesh->coordinates.count / 3);
    for (int at = 0; at < (int)mesh->corners.count; at++) {
        int64_t vertex;
        lua_rawgeti(L, list, at + 1);
        if (!kinToInteger(L, -1, &vertex) || vertex < 1 || vertex > vertexCount) {
            const char *what = lua_pushfstring(L, "triangles[%d], in triangle %d,", at + 1, at / 3 + 1);
            kinRaiseBadValue(call, -3, what, lua_pushfstring(L, "the number of a vertex, from 1 to %d", vertexCount));
        }
        mesh->corners.items[at] = (uint32_t)(vertex - 1);
        lua_pop(L, 1);
    }
}

int kinLuaNewMesh(lua_State *L) {
    enum { OPTIONS = 1, VERTICES, TRIANGLES };
    KinCall call = {.L = L, .name = "newMesh"};
    kinCheckTable(&call, OPTIONS, "options");
    lua_settop(L, OPTIONS);
    kinMakePlainOptions(&call, OPTIONS, (const char *const[]){"vertices", "triangles", NULL});
    for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(name, "vertices") == 0 || strcmp(name, "triangles") == 0) continue;
        kinRaise(&call, "unknown option %s (the options are triangles, vertices)", kinDescribe(L, -2));
    }
    pushTriples(&call, "vertices", KIN_MAX_VERTICES);
    pushTriples(&call, "triangles", KIN_MAX_TRIANGLES);
    KinMemory memory = kinAccountsOpen(L);
    Handle *handle = newHandle(L);

    uint32_t vertexCount = countTriples(&call, VERTICES, "vertices", KIN_MAX_VERTICES);
    handle->mesh = kinMeshBegin(&memory, vertexCount, countTriples(&call, TRIANGLES, "triangles", KIN_MAX_TRIANGLES));
    if (!handle->mesh) kinRaiseOutOfMemory(&call);
    readVertices(&call, VERTICES, handle->mesh);
    readTriangles(&call, TRIANGLES, handle->mesh);
    KinProblem problem;
    if (!kinMeshBuild(handle->mesh, &problem)) kinRaiseOutOfMemory(&call);
    kinAccountsSettle(L, &memory);
    return 1;
}

int kinLuaWorldSpawnMesh(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:spawnMesh");
    KinMesh *mesh = meshOf(&call, kinCheckObject(&call, 2, &meshType, "mesh"));
    KinCell position[3], size[3], field = kinResourceCell(&mesh->resource);
    bool isShifted = !lua_isnoneornil(L, 3) || !lua_isnoneornil(L, 4) || !lua_isnoneornil(L, 5);
    for (int axis = 0; axis < 3; axis++) {
        double shift = isShifted ? kinCheckFinite(&call, 3 + axis, (const char *[]){"x", "y", "z"}[axis]) : 0;
        position[axis].number = kinVecPart(kinMeshCenter(mesh), axis) + shift + 0;
        size[axis].number = kinVecPart(kinMeshSize(mesh), axis);
    }
    kinCheckUnlocked(&call, "add an entity to");
    KinComponent parts[] = {{kinCheckRegistered(&call, &kinBuiltIns[KIN_POSITION_3D]), position},
                            {kinCheckRegistered(&call, &kinBuiltIns[KIN_SHAPE_3D]), size},
                            {NULL, &field}};
    parts[2].store = kinWorldOpenStore(&call.world->core, &kinBuiltIns[KIN_MESH]);
    if (!parts[2].store) kinRaiseOutOfMemory(&call);
    KinProblem problem;
    KinId id = kinEntitySpawn(&call.world->core, parts, 3, &problem);
    if (!id) kinRaiseProblem(&call, &problem);
    kinPushInteger(L, id);
    kinFinishChange(&call);
    return 1;
}

int kinLuaWorldGetMesh(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:getMesh");
    KinId id = kinCheckId(&call, 2, "id");
    if (kinStoreGet(call.world->core.byKey[KIN_MESH], id)) {
        // Making the handle can run a finalizer that destroys the entity.
        Handle *handle = newHandle(L);
        const KinCell *fields = kinStoreGet(call.world->core.byKey[KIN_MESH], id);
        handle->mesh = fields ? (KinMesh *)kinResourceIn(fields[0]) : NULL;
        if (handle->mesh) {
            kinResourceRetain(&handle->mesh->resource);
            return 1;
        }
    }
    lua_pushnil(L);
    return 1;
}
