#include "lua/stock_definitions.h"

#include "lua/definition.h"
#include "systems/controller_schemas.h"
#include "systems/fields.h"
#include "systems/scene_schemas.h"

static const KinField handleFields[] = {KIN_ZERO_FIELD("handle", KIN_ANY), KIN_ZERO_FIELD("data", KIN_ANY)};

static const KinField handlerFields[] = {
    KIN_ZERO_FIELD("onEnter", KIN_ANY),
    KIN_ZERO_FIELD("onStay", KIN_ANY),
    KIN_ZERO_FIELD("onExit", KIN_ANY),
};

// No C code reads these: see lua/kinematics/internal/stage.
static const KinSchema stageSchemas[] = {
    KIN_TAG_SCHEMA("kinematics.stage.thing"),
    KIN_TAG_SCHEMA("kinematics.stage.zone"),
    {.name = "kinematics.stage.handle", .fields = handleFields, .fieldCount = 2, .isTransient = true},
    {.name = "kinematics.stage.handlers", .fields = handlerFields, .fieldCount = 3, .isTransient = true},
};

static void add(lua_State *L, const KinSchema *schemas, size_t count) {
    for (const KinSchema *schema = schemas; schema < schemas + count; schema++) {
        kinPushBuiltIn(L, schema);
        if (schema == &kinSceneSchemas[KIN_SCENE_STATUS]) {
            // A default that is a string is kept in the definition's user value.
            kinPushUserValue(L, -1);
            lua_pushliteral(L, "playing");
            lua_rawseti(L, -2, -1);
            lua_pop(L, 1);
        }
        lua_setfield(L, -2, schema->name);
    }
}

void kinAddStockDefinitions(lua_State *L) {
    add(L, &kinPlatformerSchema, 1);
    add(L, &kinWalkerSchema, 1);
    add(L, &kinInputSchema, 1);
    add(L, &kinControllerStateSchema, 1);
    add(L, kinSceneSchemas, KIN_SCENE_SCHEMA_COUNT);
    add(L, stageSchemas, sizeof stageSchemas / sizeof stageSchemas[0]);
}
