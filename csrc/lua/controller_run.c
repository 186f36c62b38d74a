#include "lua/controller_run.h"

#define REGISTER lua_upvalueindex(KIN_RUN_UPVALUES + 1)

static int run(lua_State *L) {
    const int *dimensions = lua_touserdata(L, KIN_RUN_SETTINGS);
    double dt;
    KinCall call = kinRunBegin(L, &dt);
    KinController controller;
    if (!kinControllerFind(&controller, &call.world->core, *dimensions)) {
        lua_pushvalue(L, REGISTER);
        lua_pushvalue(L, KIN_RUN_WORLD);
        lua_call(L, 1, 0);
        if (!kinControllerFind(&controller, &call.world->core, *dimensions)) return 0;
    }
    KinId failed = kinControllerRun(&controller, dt);
    if (failed) kinRaiseVelocityOverflow(&call, failed, "its tuning, its input or ctx.dt");
    return 0;
}

bool kinIsControllerRun(lua_State *L, int index) {
    return lua_tocfunction(L, index) == run;
}

int kinLuaNewControllerRun(lua_State *L) {
    KinFactory factory;
    int *dimensions = kinFactoryBegin(L, sizeof *dimensions, &factory);
    *dimensions = factory.dimensions;
    kinFactoryPush(&factory, "register");
    lua_pushcclosure(L, run, KIN_RUN_UPVALUES + 1);
    return 1;
}
