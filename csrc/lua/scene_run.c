#include "lua/scene_run.h"

#include "lua/controller_run.h"
#include "lua/fields.h"
#include "systems/scene_schemas.h"

// The settings of both kinds of `run`. Each uses its own members.
typedef struct Settings {
    KinSpaceChoice space;
    double dt;
    KinId player;
    double lowest;
} Settings;

static _Noreturn void raiseNoScene(const KinCall *call) {
    kinRaise(call, "ctx.world is not the world of a scene");
}

static KinRoutes checkRoutes(const KinCall *call, const Settings *settings) {
    KinRoutes routes;
    if (!kinRoutesFind(&routes, &call->world->core, settings->space.dimensions, settings->dt)) raiseNoScene(call);
    return routes;
}

static KinRules checkRules(const KinCall *call, const Settings *settings) {
    KinRules rules = {.player = settings->player, .lowest = settings->lowest, .workspace = &call->world->workspace};
    KinSpace space = kinCheckSpace(call, &settings->space);
    if (!kinRulesFind(&rules, &space)) raiseNoScene(call);
    return rules;
}

static int runRoutes(lua_State *L) {
    KinCall call = kinRunBegin(L, NULL);
    KinRoutes routes = checkRoutes(&call, lua_touserdata(L, KIN_RUN_SETTINGS));
    KinId failed = kinRoutesRun(&routes);
    if (failed) kinRaiseVelocityOverflow(&call, failed, "the way to its next place");
    return 0;
}

static int runRules(lua_State *L) {
    KinCall call = kinRunBegin(L, NULL);
    KinRules rules = checkRules(&call, lua_touserdata(L, KIN_RUN_SETTINGS));
    KinStore *statuses = kinCheckRegistered(&call, &kinSceneSchemas[KIN_SCENE_STATUS]);
    if (!kinStoreGet(statuses, rules.player)) return 0;

    KinVerdict verdict;
    if (!kinRulesRun(&rules, &verdict)) kinRaiseOutOfMemory(&call);
    if (verdict != KIN_PLAYING) {
        // The two strings are upvalues, since making one could run a finalizer that destroys the player.
        KinCell status = {.bits = kinNewReference(&call, lua_upvalueindex(KIN_RUN_UPVALUES + (int)verdict))};
        kinStoreWrite(statuses, rules.player, 0, 1, &status);
    }
    kinFinishChange(&call);
    return 0;
}

static void beginFactory(lua_State *L) {
    KinFactory factory;
    Settings *settings = kinFactoryBegin(L, sizeof *settings, &factory);
    settings->space = kinFactorySpace(&factory);
    settings->dt = kinFactoryNumber(&factory, "dt", 1);
    settings->lowest = kinFactoryNumber(&factory, "lowest", 0);
    lua_getfield(L, KIN_FACTORY_OPTIONS, "player");
    kinToId(L, -1, &settings->player);
    lua_pop(L, 1);
}

int kinLuaNewRoutesRun(lua_State *L) {
    beginFactory(L);
    lua_pushcclosure(L, runRoutes, KIN_RUN_UPVALUES);
    return 1;
}

int kinLuaNewRulesRun(lua_State *L) {
    beginFactory(L);
    lua_pushliteral(L, "won");
    lua_pushliteral(L, "dead");
    lua_pushcclosure(L, runRules, KIN_RUN_UPVALUES + 2);
    return 1;
}

KinScene kinCheckScene(const KinCall *call, int runs) {
    enum { CONTROLLER = -4, ROUTES, KINEMATICS, RULES };
    lua_State *L = call->L;
    kinCheckTable(call, runs, "runs");
    for (int item = 1; item <= 4; item++) lua_rawgeti(L, runs, item);
    KinScene scene = {0};
    if (!kinIsControllerRun(L, CONTROLLER) || lua_tocfunction(L, ROUTES) != runRoutes ||
        lua_tocfunction(L, RULES) != runRules || !kinKinematicsOfRun(call, KINEMATICS, &scene.kinematics)) {
        kinRaise(call, "these are not the four stock systems of a scene");
    }
    scene.routes = checkRoutes(call, kinSettingsOfRun(L, ROUTES));
    scene.rules = checkRules(call, kinSettingsOfRun(L, RULES));
    if (!kinControllerFind(&scene.controller, &call->world->core, scene.routes.dimensions)) raiseNoScene(call);
    lua_pop(L, 4);
    return scene;
}
