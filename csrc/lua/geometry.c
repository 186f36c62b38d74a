#include "lua/geometry.h"

#include "space/impact.h"

static const char *const axisNames[3] = {"x", "y", "z"};

// `part` is "" or a further name with its dot.
static void checkIndexable(const KinCall *call, int index, const char *what, const char *part) {
    lua_State *L = call->L;
    if (lua_istable(L, index)) return;
    if (lua_type(L, index) == LUA_TSTRING || !luaL_getmetafield(L, index, "__index")) {
        const char *got = kinDescribe(L, index);
        kinRaise(call, "%s%s must be a table, got %s", what, part, got);
    }
    lua_pop(L, 1);
}

static double checkMember(const KinCall *call, int index, const char *what, const char *part, const char *key,
                          bool isSize) {
    lua_State *L = call->L;
    lua_getfield(L, index, key);
    double number = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !kinIsFinite(number) || (isSize && number < 0)) {
        const char *name = lua_pushfstring(L, "%s%s.%s", what, part, key);
        return isSize ? kinCheckSize(call, -2, name) : kinCheckFinite(call, -2, name);
    }
    lua_pop(L, 1);
    return number;
}

void kinCheckVector(const KinCall *call, int index, int dimensions, const char *what, double vector[3]) {
    checkIndexable(call, index, what, "");
    for (int axis = 0; axis < 3; axis++) {
        double value = axis < dimensions ? checkMember(call, index, what, "", axisNames[axis], false) : 0;
        vector[axis] = kinMirror(value, axis, dimensions);
    }
}

static void checkTriple(const KinCall *call, int index, const char *what, const char *part, bool isSize,
                        double out[3]) {
    lua_getfield(call->L, index, part + 1);
    checkIndexable(call, -1, what, part);
    for (int axis = 0; axis < 3; axis++) out[axis] = checkMember(call, -1, what, part, axisNames[axis], isSize);
    lua_pop(call->L, 1);
}

KinBox kinCheckBox(const KinCall *call, int index, int dimensions, const char *what) {
    checkIndexable(call, index, what, "");
    if (dimensions == 2) {
        double x = checkMember(call, index, what, "", "x", false), y = checkMember(call, index, what, "", "y", false);
        double width = checkMember(call, index, what, "", "w", true),
               height = checkMember(call, index, what, "", "h", true);
        return kinRectangle(x, y, width, height);
    }
    KinPlace place;
    checkTriple(call, index, what, ".center", false, place.at);
    checkTriple(call, index, what, ".half", true, place.below);
    for (int axis = 0; axis < 3; axis++) place.above[axis] = place.below[axis];
    return kinPlaceBox(&place);
}

void kinCheckVectorFields(const KinCall *call, const KinSchema *schema, const char *const names[3], int dimensions,
                          const char *what, uint8_t fields[3]) {
    fields[KIN_Z] = 0;
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        int field = kinSchemaFind(schema, names[axis]);
        if (field < 0 || schema->fields[field].type != KIN_NUMBER) {
            kinRaise(call, "%s must have a number field \"%s\", and the component \"%s\" has none", what, names[axis],
                     schema->name);
        }
        fields[axis] = (uint8_t)field;
    }
}

KinSpaceChoice kinCheckSpaceChoice(const KinCall *call, int index, int dimensions) {
    KinSpaceChoice choice = {dimensions, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_POSITION)], {0, 1, 2}};
    if (dimensions == 2 || lua_isnoneornil(call->L, index)) return choice;
    choice.position = kinCheckDefinition(call, index, KIN_WANT_COMPONENT, "positionDef");
    kinCheckVectorFields(call, choice.position, axisNames, dimensions, "positionDef", choice.fields);
    return choice;
}

KinSpace kinCheckSpace(const KinCall *call, const KinSpaceChoice *choice) {
    KinStore *position = kinCheckRegistered(call, choice->position);
    KinStore *shape = kinCheckRegistered(call, &kinBuiltIns[kinBuiltInFor(choice->dimensions, KIN_SHAPE)]);
    return (KinSpace){choice->dimensions, {position, {choice->fields[0], choice->fields[1], choice->fields[2]}}, shape};
}

static int overlaps(lua_State *L, const char *name, int dimensions) {
    KinCall call = {.L = L, .name = name};
    KinBox a = kinCheckBox(&call, 1, dimensions, "a"), b = kinCheckBox(&call, 2, dimensions, "b");
    lua_pushboolean(L, kinBoxOverlaps(&a, &b));
    return 1;
}

static void swapHeightAndDepth(double vector[3]) {
    double height = vector[KIN_Y];
    vector[KIN_Y] = vector[KIN_Z];
    vector[KIN_Z] = height;
}

// At an exact corner this helper prefers z to y, and the core y to z.
static bool sweepBoxes(KinBox a, double motion[3], KinBox b, KinImpact *impact, double normal[3]) {
    double *vectors[] = {a.low, a.high, b.low, b.high, motion};
    for (size_t number = 0; number < sizeof vectors / sizeof vectors[0]; number++) swapHeightAndDepth(vectors[number]);
    KinObstacle obstacle = {.box = b};
    if (!kinTimeOfImpact(&obstacle, &a, motion, impact) || !kinImpactArrives(impact)) return false;
    kinObstacleNormal(&obstacle, impact->face, normal);
    swapHeightAndDepth(normal);
    return true;
}

static int swept(lua_State *L, const char *name, int dimensions) {
    KinCall call = {.L = L, .name = name};
    double motion[3], normal[3] = {0};
    KinBox a = kinCheckBox(&call, 1, dimensions, "a");
    kinCheckVector(&call, 2, dimensions, "motion", motion);
    KinImpact impact;
    bool hit = sweepBoxes(a, motion, kinCheckBox(&call, 3, dimensions, "b"), &impact, normal);

    lua_createtable(L, 0, 3);
    lua_pushboolean(L, hit);
    lua_setfield(L, -2, "hit");
    lua_pushnumber(L, hit ? kinImpactTime(&impact) : 1);
    lua_setfield(L, -2, "tEntry");
    lua_createtable(L, 0, dimensions);
    for (int axis = 0; axis < dimensions; axis++) {
        lua_pushnumber(L, kinMirror(normal[axis], axis, dimensions));
        lua_setfield(L, -2, axisNames[axis]);
    }
    lua_setfield(L, -2, "normal");
    return 1;
}

int kinLuaAabbVsAabb(lua_State *L) {
    return overlaps(L, "aabbVsAabb", 2);
}

int kinLuaAabb3VsAabb3(lua_State *L) {
    return overlaps(L, "aabb3VsAabb3", 3);
}

int kinLuaAabbVsAabbSwept(lua_State *L) {
    return swept(L, "aabbVsAabbSwept", 2);
}

int kinLuaAabb3VsAabb3Swept(lua_State *L) {
    return swept(L, "aabb3VsAabb3Swept", 3);
}
