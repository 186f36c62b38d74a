#include "lua/grid.h"

#include "lua/geometry.h"
#include "lua/grid_options.h"
#include "space/grid/entity.h"
#include "space/grid/merge.h"

static const KinLuaType gridType = {"kinematics.Grid", "a grid"};

static const char *const cellNames[] = {"cx", "cy", "cz"}, *const sizeNames[] = {"w", "h", "d"};

// It names the entity, and so works again when a restore or a load brings that back.
typedef struct Handle {
    KinLuaWorld *world;
    KinId id;
} Handle;

// One call on a grid. `grid` lasts until the next Lua object is made.
typedef struct Method {
    KinCall call;
    KinId id;
    const KinGrid *grid;
    int dimensions;
    int next; // the argument to read next
} Method;

static Method enterMethod(lua_State *L, const char *name) {
    KinCall call = {.L = L, .name = name};
    const Handle *handle = kinCheckSelf(&call, &gridType);
    kinEnterWorld(&call, handle->world, 1);
    const KinGrid *grid = kinGridOf(&handle->world->core, handle->id);
    if (!grid) kinRaise(&call, "the grid is gone: entity %s is not alive", kinDescribeNumber(L, (double)handle->id));
    return (Method){call, handle->id, grid, grid->kinds->dimensions == 2 ? 2 : 3, 2};
}

static int64_t nextInteger(Method *method, const char *what) {
    int64_t integer;
    if (!kinToInteger(method->call.L, method->next, &integer)) {
        kinRaiseBadValue(&method->call, method->next, what, "a whole number");
    }
    method->next++;
    return integer;
}

static uint8_t nextKind(Method *method, int least) {
    int64_t kind;
    if (!kinToInteger(method->call.L, method->next, &kind) || kind < least || kind >= KIN_CELL_KINDS) {
        kinRaiseBadValue(&method->call, method->next, "kind",
                         least ? "a whole number from 1 to 255" : "a whole number from 0 to 255");
    }
    method->next++;
    return (uint8_t)kind;
}

// A z that is given to a 2D grid would otherwise be taken for the kind.
static void checkNoMore(const Method *method) {
    if (lua_isnoneornil(method->call.L, method->next)) return;
    kinRaise(&method->call, "too many arguments for a %dD grid", method->dimensions);
}

static _Noreturn void raiseOutside(const Method *method, int axis, int64_t first, int64_t count) {
    lua_State *L = method->call.L;
    int last = (int)method->grid->cells.bounds.high[axis] - 1;
    const char *given = lua_pushfstring(L, "%s is %s", cellNames[axis], kinDescribeNumber(L, (double)first));
    if (count != 1) {
        given = lua_pushfstring(L, "%s and %s is %s", given, sizeNames[axis], kinDescribeNumber(L, (double)count));
    }
    kinRaise(&method->call, "outside the grid: %s, and its cells go from 0 to %d", given, last);
}

// Reads a cell, and if `hasSize` is set, how many more there are along each axis.
static KinBlock nextBlock(Method *method, bool hasSize) {
    int64_t first[3] = {0}, count[3] = {1, 1, 1};
    for (int axis = 0; axis < method->dimensions; axis++) first[axis] = nextInteger(method, cellNames[axis]);
    for (int axis = 0; hasSize && axis < method->dimensions; axis++) {
        count[axis] = nextInteger(method, sizeNames[axis]);
        if (count[axis] < 0) kinRaiseBadValue(&method->call, method->next - 1, sizeNames[axis], "0 or more");
    }
    KinBlock block;
    for (int axis = 0; axis < 3; axis++) {
        if (first[axis] < 0 || count[axis] > method->grid->cells.bounds.high[axis] - first[axis]) {
            raiseOutside(method, axis, first[axis], count[axis]);
        }
        block.low[axis] = (uint32_t)first[axis];
        block.high[axis] = (uint32_t)(first[axis] + count[axis]);
    }
    return block;
}

static int gridGet(lua_State *L) {
    Method method = enterMethod(L, "grid:get");
    uint32_t cell[3] = {0};
    bool isInside = true;
    for (int axis = 0; axis < method.dimensions; axis++) {
        int64_t at = nextInteger(&method, cellNames[axis]);
        isInside &= at >= 0 && at < method.grid->cells.bounds.high[axis];
        cell[axis] = (uint32_t)at;
    }
    kinPushInteger(L, isInside ? kinCellTreeGet(&method.grid->cells, cell) : 0);
    return 1;
}

static int finishEdit(const Method *method, const KinCellEdit *edit) {
    const KinCall *call = &method->call;
    checkNoMore(method);
    kinCheckUnlocked(call, "edit a grid of");
    if (!kinGridEdit(&call->world->core, method->id, edit)) kinRaiseOutOfMemory(call);
    kinFinishChange(call);
    return 0;
}

static int fill(Method method, bool hasSize) {
    KinCellEdit edit = {.block = nextBlock(&method, hasSize)};
    edit.kind = nextKind(&method, 0);
    return finishEdit(&method, &edit);
}

static int gridSet(lua_State *L) {
    return fill(enterMethod(L, "grid:set"), false);
}

static int gridFill(lua_State *L) {
    return fill(enterMethod(L, "grid:fill"), true);
}

static int gridLoad(lua_State *L) {
    Method method = enterMethod(L, "grid:load");
    KinCellEdit edit = {.block = nextBlock(&method, true)};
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
    Method method = enterMethod(L, "grid:read");
    KinBlock block = nextBlock(&method, true);
    checkNoMore(&method);
    uint64_t length = kinBlockVolume(&block);
    if (length > MAX_LENGTH) kinRaise(&method.call, "a block to read has at most %d cells", MAX_LENGTH);
    lua_settop(L, method.next - 1);
    uint8_t *bytes = kinNewBareUserdata(L, (size_t)length + 1);

    // A finalizer may have changed the grid, so the arguments are checked against it again.
    method = enterMethod(L, "grid:read");
    block = nextBlock(&method, true);
    if (kinBlockVolume(&block) != length) kinRaise(&method.call, "the grid was replaced during the call");
    kinCellTreeRead(&method.grid->cells, &block, bytes);
    lua_pushlstring(L, (const char *)bytes, (size_t)length);
    return 1;
}

static int gridCellAt(lua_State *L) {
    static const char *const names[] = {"x", "y", "z"};
    Method method = enterMethod(L, "grid:cellAt");
    int dimensions = method.dimensions;
    const KinSchema *schema = &kinBuiltIns[kinBuiltInFor(dimensions, KIN_POSITION)];
    const KinCell *position = kinStoreGet(kinWorldStoreOf(&method.call.world->core, schema), method.id);
    if (!position) kinRaise(&method.call, "the grid's entity has no %s", schema->name);

    double cell[3];
    for (int axis = 0; axis < dimensions; axis++) {
        double at = kinCheckFinite(&method.call, 2 + axis, names[axis]), half = kinGridLength(method.grid, axis) / 2;
        double corner = position[axis].number - (dimensions == 3 ? half : 0);
        // A place on an edge is in the later cell, also when rounding has left it a little short.
        double rounding = 4 * DBL_EPSILON * (fabs(corner) + half);
        cell[axis] = floor((at - corner + rounding) / method.grid->kinds->cellSize[axis]);
    }
    for (int axis = 0; axis < dimensions; axis++)
        kinPushInteger(L, (int64_t)kinMax(kinMin(cell[axis], 0x1p52), -0x1p52));
    return dimensions;
}

static int gridGetKind(lua_State *L) {
    Method method = enterMethod(L, "grid:getKind");
    KinCellKind kind = *kinCellKindOf(method.grid->kinds, nextKind(&method, 1));
    kinPushCellKind(&method.call, &kind, method.dimensions);
    return 1;
}

static int gridSize(lua_State *L) {
    Method method = enterMethod(L, "grid:size");
    for (int axis = 0; axis < method.dimensions; axis++) kinPushInteger(L, method.grid->cells.bounds.high[axis]);
    return method.dimensions;
}

static int gridCellSize(lua_State *L) {
    Method method = enterMethod(L, "grid:cellSize");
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
    Method method = enterMethod(L, "drawing a grid");
    KinBlock block = nextBlock(&method, true);
    if (kinGridMerge(method.grid, &block, appendBox, &(BoxList){L, 0})) return 1;
    kinRaise(&method.call, "its cells make more than %d boxes: show a smaller area", MAX_BOXES);
}

int kinLuaGridDigest(lua_State *L) {
    kinPushInteger(L, kinGridDigest(enterMethod(L, "gridDigest").grid) & KIN_MAX_ID);
    return 1;
}

// Its upvalue is the table of methods.
static int gridIndex(lua_State *L) {
    lua_pushvalue(L, 2);
    if (kinRawGet(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "id") != 0) return 0;
    kinPushInteger(L, ((const Handle *)lua_touserdata(L, 1))->id);
    return 1;
}

static int gridEquals(lua_State *L) {
    const Handle *a = kinTestObject(L, 1, &gridType), *b = kinTestObject(L, 2, &gridType);
    lua_pushboolean(L, a && b && a->world == b->world && a->id == b->id);
    return 1;
}

static Handle *newHandle(const KinCall *call) {
    static const luaL_Reg methods[] = {
        {"get", gridGet},         {"set", gridSet},       {"fill", gridFill}, {"load", gridLoad},
        {"read", gridRead},       {"cellAt", gridCellAt}, {"size", gridSize}, {"cellSize", gridCellSize},
        {"getKind", gridGetKind}, {NULL, NULL},
    };
    lua_State *L = call->L;
    if (!kinFindMetatable(L, &gridType)) {
        kinNewMetatable(L, &gridType, methods);
        lua_getfield(L, -1, "__index");
        luaL_setfuncs(L, (const luaL_Reg[]){{"__index", gridIndex}, {"__eq", gridEquals}, {NULL, NULL}}, 1);
        kinKeepMetatable(L, &gridType);
    }
    lua_pop(L, 1);
    Handle *handle = kinNewWorldObject(call, sizeof *handle, &gridType, NULL, NULL);
    handle->world = call->world;
    return handle;
}

int kinLuaWorldSpawnGrid(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:spawnGrid");
    lua_settop(L, 2);
    const KinGridOptions *options = kinCheckGridOptions(&call, 2);
    Handle *handle = newHandle(&call);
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
