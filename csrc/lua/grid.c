#include "lua/grid.h"

#include "lua/grid_call.h"
#include "lua/grid_options.h"
#include "space/grid/entity.h"
#include "space/grid/merge.h"

static int gridGet(lua_State *L) {
    KinGridCall method = kinEnterGrid(L, "grid:get");
    uint32_t cell[3] = {0};
    bool isInside = true;
    for (int axis = 0; axis < 3 && axis < method.dimensions; axis++) {
        int64_t at = kinNextInteger(&method, kinCellNames[axis]);
        isInside &= at >= 0 && at < method.grid->cells.bounds.high[axis];
        cell[axis] = (uint32_t)at;
    }
    kinPushInteger(L, isInside ? kinCellTreeGet(&method.grid->cells, cell) : 0);
    return 1;
}

static int finishEdit(const KinGridCall *method, const KinCellEdit *edit) {
    const KinCall *call = &method->call;
    kinCheckNoMore(method);
    kinCheckUnlocked(call, "edit a grid of");
    if (!kinGridEdit(&call->world->core, method->id, edit)) kinRaiseOutOfMemory(call);
    kinFinishChange(call);
    return 0;
}

static int fill(KinGridCall method, bool hasSize) {
    KinCellEdit edit = {.block = kinNextBlock(&method, hasSize)};
    edit.kind = kinNextKind(&method, 0);
    return finishEdit(&method, &edit);
}

static int gridSet(lua_State *L) {
    return fill(kinEnterGrid(L, "grid:set"), false);
}

static int gridFill(lua_State *L) {
    return fill(kinEnterGrid(L, "grid:fill"), true);
}

static int gridLoad(lua_State *L) {
    KinGridCall method = kinEnterGrid(L, "grid:load");
    KinCellEdit edit = {.block = kinNextBlock(&method, true)};
    if (lua_type(L, method.next) != LUA_TSTRING) kinRaiseBadValue(&method.call, method.next, "bytes", "a string");
    size_t length;
    edit.bytes = (const uint8_t *)lua_tolstring(L, method.next++, &length);
    if (length != kinBlockVolume(&edit.block)) {
        const char *cells = kinDescribeNumber(L, (double)kinBlockVolume(&edit.block));
        kinRaise(&method.call, "the block has %s cells, so bytes must have that length, got %s", cells,
                 kinDescribeNumber(L, (double)length));
    }
    return finishEdit(&method, &edit);
}

static int gridRead(lua_State *L) {
    enum { MAX_LENGTH = 1 << 28 };
    KinGridCall method = kinEnterGrid(L, "grid:read");
    KinBlock block = kinNextBlock(&method, true);
    kinCheckNoMore(&method);
    uint64_t length = kinBlockVolume(&block);
    if (length > MAX_LENGTH) kinRaise(&method.call, "a block to read has at most %d cells", MAX_LENGTH);
    lua_settop(L, method.next - 1);
    uint8_t *bytes = kinNewBareUserdata(L, (size_t)length + 1);

    // A finalizer may have changed the grid, so the arguments are checked against it again.
    method = kinEnterGrid(L, "grid:read");
    block = kinNextBlock(&method, true);
    if (kinBlockVolume(&block) != length) kinRaise(&method.call, "the grid was replaced during the call");
    kinCellTreeRead(&method.grid->cells, &block, bytes);
    lua_pushlstring(L, (const char *)bytes, (size_t)length);
    return 1;
}

static int gridCellAt(lua_State *L) {
    static const char *const names[] = {"x", "y", "z"};
    KinGridCall method = kinEnterGrid(L, "grid:cellAt");
    int dimensions = method.dimensions;
    const KinSchema *schema = &kinBuiltIns[kinBuiltInFor(dimensions, KIN_POSITION)];
    const KinCell *position = kinStoreGet(kinWorldStoreOf(&method.call.world->core, schema), method.id);
    if (!position) kinRaise(&method.call, "the grid's entity has no %s", schema->name);

    double cell[3];
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        double at = kinCheckFinite(&method.call, 2 + axis, names[axis]), half = kinGridLength(method.grid, axis) / 2;
        double corner = position[axis].number - (dimensions == 3 ? half : 0);
        // A place on an edge is in the later cell, also when rounding has left it a little short.
        double rounding = 4 * DBL_EPSILON * (fabs(corner) + half);
        cell[axis] = floor((at - corner + rounding) / method.grid->kinds->cellSize[axis]);
    }
    for (int axis = 0; axis < 3 && axis < dimensions; axis++)
        kinPushInteger(L, (int64_t)kinMax(kinMin(cell[axis], 0x1p52), -0x1p52));
    return dimensions;
}

static int gridGetKind(lua_State *L) {
    KinGridCall method = kinEnterGrid(L, "grid:getKind");
    KinCellKind kind = *kinCellKindOf(method.grid->kinds, kinNextKind(&method, 1));
    kinPushCellKind(&method.call, &kind, method.dimensions);
    return 1;
}

static int gridSize(lua_State *L) {
    KinGridCall method = kinEnterGrid(L, "grid:size");
    for (int axis = 0; axis < method.dimensions; axis++) kinPushInteger(L, method.grid->cells.bounds.high[axis]);
    return method.dimensions;
}

static int gridCellSize(lua_State *L) {
    KinGridCall method = kinEnterGrid(L, "grid:cellSize");
    for (int axis = 0; axis < method.dimensions; axis++) lua_pushnumber(L, method.grid->kinds->cellSize[axis]);
    return method.dimensions;
}

enum { MAX_BOXES = 1 << 20, NUMBERS_IN_BOX = 7 };

typedef struct BoxList {
    lua_State *L; // The table is on top of its stack.
    int length;
} BoxList;

static bool appendBox(void *context, const KinBlock *block, uint8_t kind) {
    BoxList *list = context;
    const uint32_t *low = block->low, *high = block->high;
    uint32_t numbers[] = {low[0], low[1], low[2], high[0] - low[0], high[1] - low[1], high[2] - low[2], kind};
    for (int at = 0; at < NUMBERS_IN_BOX; at++) {
        kinPushInteger(list->L, numbers[at]);
        lua_rawseti(list->L, -2, ++list->length);
    }
    return list->length <= MAX_BOXES * NUMBERS_IN_BOX;
}

int kinLuaGridBoxes(lua_State *L) {
    lua_newtable(L);
    KinGridCall method = kinEnterGrid(L, "drawing a grid");
    KinBlock block = kinNextBlock(&method, true);
    if (kinGridMerge(method.grid, &block, appendBox, &(BoxList){L, 0})) return 1;
    kinRaise(&method.call, "its cells make more than %d boxes: show a smaller area", MAX_BOXES);
}

int kinLuaGridDigest(lua_State *L) {
    kinPushInteger(L, kinGridDigest(kinEnterGrid(L, "gridDigest").grid) & KIN_MAX_ID);
    return 1;
}

// Its upvalue is the table of methods.
static int gridIndex(lua_State *L) {
    lua_pushvalue(L, 2);
    if (kinRawGet(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "id") != 0) return 0;
    kinPushInteger(L, ((const KinGridHandle *)lua_touserdata(L, 1))->id);
    return 1;
}

static int gridEquals(lua_State *L) {
    const KinGridHandle *a = kinTestObject(L, 1, &kinGridHandleType), *b = kinTestObject(L, 2, &kinGridHandleType);
    lua_pushboolean(L, a && b && a->world == b->world && a->id == b->id);
    return 1;
}

static KinGridHandle *newHandle(const KinCall *call) {
    static const luaL_Reg methods[] = {
        {"get", gridGet},         {"set", gridSet},       {"fill", gridFill}, {"load", gridLoad},
        {"read", gridRead},       {"cellAt", gridCellAt}, {"size", gridSize}, {"cellSize", gridCellSize},
        {"getKind", gridGetKind}, {NULL, NULL},
    };
    lua_State *L = call->L;
    if (!kinFindMetatable(L, &kinGridHandleType)) {
        kinNewMetatable(L, &kinGridHandleType, methods);
        lua_getfield(L, -1, "__index");
        luaL_setfuncs(L, (const luaL_Reg[]){{"__index", gridIndex}, {"__eq", gridEquals}, {NULL, NULL}}, 1);
        kinKeepMetatable(L, &kinGridHandleType);
    }
    lua_pop(L, 1);
    KinGridHandle *handle = kinNewWorldObject(call, sizeof *handle, &kinGridHandleType, NULL, NULL);
    handle->world = call->world;
    return handle;
}

int kinLuaWorldSpawnGrid(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:spawnGrid");
    lua_settop(L, 2);
    const KinGridOptions *options = kinCheckGridOptions(&call, 2);
    KinGridHandle *handle = newHandle(&call);
    kinCheckNotCollected(&call, call.world);
    kinCheckUnlocked(&call, "add an entity to");
    kinCheckRegistered(&call, &kinBuiltIns[kinBuiltInFor(options->dimensions, KIN_POSITION)]);
    kinCheckRegistered(&call, &kinBuiltIns[kinBuiltInFor(options->dimensions, KIN_SHAPE)]);

    KinMemory *memory = &call.world->heap.memory;
    KinProblem problem = {""};
    KinCellKinds *kinds = kinCellKindsCreate(memory, options->dimensions, options->cellSize, options->kinds, &problem);
    KinGrid *grid = kinds ? kinGridCreate(memory, kinds, options->size, &problem) : NULL;
    if (grid) {
        handle->id = kinGridSpawn(&call.world->core, grid, options->corner, &problem);
        kinResourceRelease(&grid->resource);
    }
    if (!handle->id && !problem.text[0]) kinRaiseOutOfMemory(&call);
    if (!handle->id) kinRaiseProblem(&call, &problem);
    kinFinishChange(&call);
    return 1;
}

int kinLuaWorldGetGrid(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:getGrid");
    KinId id = kinCheckId(&call, 2, "id");
    if (kinGridOf(&call.world->core, id)) newHandle(&call)->id = id;
    else lua_pushnil(L);
    return 1;
}
