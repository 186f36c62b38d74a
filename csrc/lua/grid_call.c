#include "lua/grid_call.h"

const KinLuaType kinGridHandleType = {"kinematics.Grid", "a grid"};

const char *const kinCellNames[3] = {"cx", "cy", "cz"};
static const char *const sizeNames[] = {"w", "h", "d"};

KinGridCall kinEnterGrid(lua_State *L, const char *name) {
    KinCall call = {.L = L, .name = name};
    const KinGridHandle *handle = kinCheckSelf(&call, &kinGridHandleType);
    kinEnterWorld(&call, handle->world, 1);
    const KinGrid *grid = kinGridOf(&handle->world->core, handle->id);
    if (!grid) kinRaise(&call, "the grid is gone: entity %s is not alive", kinDescribeNumber(L, (double)handle->id));
    return (KinGridCall){call, handle->id, grid, grid->kinds->dimensions == 2 ? 2 : 3, 2};
}

int64_t kinNextInteger(KinGridCall *method, const char *what) {
    int64_t integer;
    if (!kinToInteger(method->call.L, method->next, &integer)) {
        kinRaiseBadValue(&method->call, method->next, what, "a whole number");
    }
    method->next++;
    return integer;
}

uint8_t kinNextKind(KinGridCall *method, int least) {
    int64_t kind;
    if (!kinToInteger(method->call.L, method->next, &kind) || kind < least || kind >= KIN_CELL_KINDS) {
        kinRaiseBadValue(&method->call, method->next, "kind",
                         least ? "a whole number from 1 to 255" : "a whole number from 0 to 255");
    }
    method->next++;
    return (uint8_t)kind;
}

void kinCheckNoMore(const KinGridCall *method) {
    if (lua_isnoneornil(method->call.L, method->next)) return;
    kinRaise(&method->call, "too many arguments for a %dD grid", method->dimensions);
}

static _Noreturn void raiseOutside(const KinGridCall *method, int axis, int64_t first, int64_t count) {
    lua_State *L = method->call.L;
    int last = (int)method->grid->cells.bounds.high[axis] - 1;
    const char *given = lua_pushfstring(L, "%s is %s", kinCellNames[axis], kinDescribeNumber(L, (double)first));
    if (count != 1) {
        given = lua_pushfstring(L, "%s and %s is %s", given, sizeNames[axis], kinDescribeNumber(L, (double)count));
    }
    kinRaise(&method->call, "outside the grid: %s, and its cells go from 0 to %d", given, last);
}

KinBlock kinNextBlock(KinGridCall *method, bool hasSize) {
    int64_t first[3] = {0}, count[3] = {1, 1, 1};
    for (int axis = 0; axis < 3 && axis < method->dimensions; axis++)
        first[axis] = kinNextInteger(method, kinCellNames[axis]);
    for (int axis = 0; hasSize && axis < 3 && axis < method->dimensions; axis++) {
        count[axis] = kinNextInteger(method, sizeNames[axis]);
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
