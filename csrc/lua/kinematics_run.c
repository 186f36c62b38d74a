#include "lua/broadphase.h"
#include "lua/system.h"

typedef struct Kinematics {
    KinSettings settings;
    KinSpaceChoice space;
    const KinSchema *velocity, *staticTag, *dynamicTag, *moverTag;
    uint8_t velocityFields[3];
    bool hasBroadphase;
    bool askerInUse; // by a step of another world, further up the stack
} Kinematics;

#define RUNNER lua_upvalueindex(KIN_RUN_UPVALUES + 1)
#define ASKER lua_upvalueindex(KIN_RUN_UPVALUES + 2)

static KinStore *optionalStore(const KinCall *call, const KinSchema *schema) {
    return schema ? kinCheckRegistered(call, schema) : NULL;
}

static void findStores(const KinCall *call, const Kinematics *system, KinStep *step) {
    step->space = kinCheckSpace(call, &system->space);
    step->velocity.store = kinCheckRegistered(call, system->velocity);
    for (int axis = 0; axis < 3; axis++) step->velocity.field[axis] = system->velocityFields[axis];
    step->grounded = kinCheckRegistered(call, &kinBuiltIns[kinRoleIn(system->space.dimensions, KIN_GROUNDED)]);
    step->staticTag = optionalStore(call, system->staticTag);
    step->dynamicTag = optionalStore(call, system->dynamicTag);
    step->moverTag = optionalStore(call, system->moverTag);
}

static _Noreturn void raiseFault(const KinCall *call, const KinStep *step) {
    if (step->fault == KIN_OUT_OF_MEMORY) kinRaiseOutOfMemory(call);
    const char *entity = kinDescribeNumber(call->L, (double)step->culprit);
    if (step->fault == KIN_OVERFLOW) {
        kinRaise(call, "the position of entity %s would overflow: its velocity or ctx.dt is too large", entity);
    }
    kinRaise(call, "a body met entity %s, which is %s; that needs the option continuous = true", entity,
             step->fault == KIN_SLOPE_IN_PUSH_OUT ? "a slope (kinematics.slope)" : "one-way (kinematics.one-way)");
}

static int run(lua_State *L) {
    Kinematics *system = lua_touserdata(L, KIN_RUN_SETTINGS);
    KinStep step = {.settings = &system->settings};
    KinCall call = kinRunBegin(L, &step.dt);
    bool wasInUse = system->askerInUse, raised = false;
    if (wasInUse) {
        lua_getfield(L, KIN_RUN_KEPT, "newAsker");
        lua_call(L, 0, 1);
    }
    findStores(&call, system, &step);
    step.scratch = &call.world->scratch;

    if (system->hasBroadphase) {
        system->askerInUse = true;
        raised = !kinStepWithBroadphase(&call, &step, RUNNER, wasInUse ? lua_gettop(L) : ASKER, KIN_RUN_CTX);
        system->askerInUse = wasInUse;
    } else {
        kinStepRun(&step);
    }
    kinStepFinish(&step);
    kinReleaseIfCollected(call.world);
    if (raised) return lua_error(L);
    if (step.fault) raiseFault(&call, &step);
    kinFinishChange(&call);
    return 0;
}

bool kinPrepareStep(const KinCall *call, int index, KinStep *step) {
    if (lua_tocfunction(call->L, index) != run) return false;
    const Kinematics *system = kinSettingsOfRun(call->L, index);
    *step = (KinStep){.settings = &system->settings, .scratch = &call->world->scratch};
    findStores(call, system, step);
    return !system->hasBroadphase;
}

int kinLuaNewKinematicsRun(lua_State *L) {
    static const char *const velocityNames[3] = {"vx", "vy", "vz"};
    KinFactory factory;
    Kinematics *system = kinFactoryBegin(L, sizeof *system, &factory);
    system->settings = (KinSettings){
        .gravity = kinFactoryNumber(&factory, "gravity", 0),
        .terminalVelocity = kinFactoryNumber(&factory, "terminalVelocity", INFINITY),
        .stepHeight = kinFactoryNumber(&factory, "stepHeight", 0),
        .cornerCorrection = kinFactoryNumber(&factory, "cornerCorrection", 0),
        .maxGradient = kinGradientOf(kinFactoryNumber(&factory, "maxSlope", 45)),
        .continuous = kinFactoryFlag(&factory, "continuous"),
        .topDown = kinFactoryFlag(&factory, "topDown") && factory.dimensions == 2,
    };
    system->space = kinFactorySpace(&factory);
    system->velocity = kinFactoryDefinition(&factory, "velocityDef", KIN_WANT_COMPONENT);
    if (!system->velocity) system->velocity = &kinBuiltIns[kinRoleIn(factory.dimensions, KIN_VELOCITY)];
    kinCheckVectorFields(&factory.call, system->velocity, velocityNames, factory.dimensions, "velocityDef",
                         system->velocityFields);
    system->staticTag = kinFactoryDefinition(&factory, "staticTag", KIN_WANT_TAG);
    system->dynamicTag = kinFactoryDefinition(&factory, "dynamicTag", KIN_WANT_TAG);
    system->moverTag = kinFactoryDefinition(&factory, "moverTag", KIN_WANT_TAG);

    kinPushBroadphaseRunner(L);
    kinFactoryPush(&factory, "newAsker");
    system->hasBroadphase = !lua_isnil(L, -1);
    if (system->hasBroadphase) lua_call(L, 0, 1);
    if (factory.dimensions == 3 && !system->dynamicTag) kinRaise(&factory.call, "option dynamicTag is required");
    if (!system->staticTag && (factory.dimensions == 2 || !system->hasBroadphase)) {
        kinRaise(&factory.call, "option staticTag is required%s",
                 factory.dimensions == 2 ? "" : ", or else broadphase");
    }
    lua_pushcclosure(L, run, KIN_RUN_UPVALUES + 2);
    return 1;
}
