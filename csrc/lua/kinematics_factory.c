// Reads the options of a kinematics system, gives the system its `move`, and returns its `run`.
#include "lua/kinematics_move.h"
#include "lua/kinematics_run.h"

int kinLuaNewKinematicsRun(lua_State *L) {
    static const char *const velocityNames[3] = {"vx", "vy", "vz"};
    KinFactory factory;
    KinLuaKinematics *system = kinFactoryBegin(L, sizeof *system, &factory);
    system->settings = (KinSettings){
        .gravity = kinFactoryNumber(&factory, "gravity", 0),
        .terminalVelocity = kinFactoryNumber(&factory, "terminalVelocity", INFINITY),
        .stepHeight = kinFactoryNumber(&factory, "stepHeight", 0),
        .cornerCorrection = kinFactoryNumber(&factory, "cornerCorrection", 0),
        .maxGradient = kinGradientOf(kinFactoryNumber(&factory, "maxSlope", 45)),
        .mode = kinFactoryFlag(&factory, "continuous") ? KIN_CONTINUOUS : KIN_PUSH_OUT,
        .topDown = kinFactoryFlag(&factory, "topDown") && factory.dimensions == 2,
    };
    if (kinFactoryFlag(&factory, "slide") && factory.dimensions == 3) system->settings.mode = KIN_SLIDE;
    system->space = kinFactorySpace(&factory);
    system->velocity = kinFactoryDefinition(&factory, "velocityDef", KIN_WANT_COMPONENT);
    if (!system->velocity) system->velocity = &kinBuiltIns[kinBuiltInFor(factory.dimensions, KIN_VELOCITY)];
    kinCheckVectorFields(&factory.call, system->velocity, velocityNames, factory.dimensions, "velocityDef",
                         system->velocityFields);
    system->staticTag = kinFactoryDefinition(&factory, "staticTag", KIN_WANT_TAG);
    system->dynamicTag = kinFactoryDefinition(&factory, "dynamicTag", KIN_WANT_TAG);
    system->moverTag = kinFactoryDefinition(&factory, "moverTag", KIN_WANT_TAG);

    kinPushJobRunner(L);
    kinFactoryPush(&factory, "newAsker");
    system->hasBroadphase = !lua_isnil(L, -1);
    system->askerParameters = (int)kinMax(kinMin(kinFactoryNumber(&factory, "askerParameters", 0), UINT8_MAX), 0);
    if (system->hasBroadphase) lua_call(L, 0, 1);
    if (factory.dimensions == 3 && !system->dynamicTag) kinRaise(&factory.call, "option dynamicTag is required");
    if (!system->staticTag && (factory.dimensions == 2 || !system->hasBroadphase)) {
        kinRaise(&factory.call, "option staticTag is required%s",
                 factory.dimensions == 2 ? "" : ", or else broadphase");
    }
    kinFactoryPush(&factory, "onHit");
    system->reportsHits = !lua_isnil(L, -1);
    lua_newtable(L);
    lua_newtable(L);
    kinPushMessageHandler(L);
    kinPushHitKeys(L);

    luaL_checkstack(L, KIN_KINEMATICS_UPVALUES, NULL);
    for (int upvalue = 0; upvalue < KIN_KINEMATICS_UPVALUES; upvalue++) lua_pushvalue(L, -KIN_KINEMATICS_UPVALUES);
    lua_pushcclosure(L, kinLuaMove, KIN_KINEMATICS_UPVALUES);
    lua_setfield(L, KIN_FACTORY_SYSTEM, "move");
    lua_pushcclosure(L, kinLuaTick, KIN_KINEMATICS_UPVALUES);
    return 1;
}
