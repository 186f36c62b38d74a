#include "lua/broadphase.h"
#include "lua/system.h"
#include "systems/tick.h"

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

static KinKinematics applyToWorld(const KinCall *call, const Kinematics *options) {
    const uint8_t *fields = options->velocityFields;
    KinKinematics system = {.settings = &options->settings, .workspace = &call->world->workspace};
    system.space = kinCheckSpace(call, &options->space);
    system.velocity = (KinVectorStore){kinCheckRegistered(call, options->velocity), {fields[0], fields[1], fields[2]}};
    system.grounded = kinCheckRegistered(call, &kinBuiltIns[kinBuiltInFor(options->space.dimensions, KIN_GROUNDED)]);
    system.staticTag = optionalStore(call, options->staticTag);
    system.dynamicTag = optionalStore(call, options->dynamicTag);
    system.moverTag = optionalStore(call, options->moverTag);
    return system;
}

static _Noreturn void raiseFault(const KinCall *call, const KinMoveContext *context) {
    if (context->fault == KIN_OUT_OF_MEMORY) kinRaiseOutOfMemory(call);
    if (context->fault == KIN_BAD_SETTINGS) kinRaise(call, "an option of the system has a value that it cannot take");
    const char *entity = kinDescribeNumber(call->L, (double)context->culprit);
    if (context->fault == KIN_OVERFLOW) {
        kinRaise(call, "the position of entity %s would overflow: its velocity or ctx.dt is too large", entity);
    }
    kinRaise(call, "a body met entity %s, which is %s; that needs the option continuous = true", entity,
             context->fault == KIN_SLOPE_IN_PUSH_OUT ? "a slope (kinematics.slope)" : "one-way (kinematics.one-way)");
}

typedef struct TickJob {
    KinLuaJob job;
    KinTick tick;
    double dt;
} TickJob;

static void runTick(KinLuaJob *job) {
    TickJob *tickJob = (TickJob *)job;
    kinTickRun(&tickJob->tick, job->system, tickJob->dt);
}

static int run(lua_State *L) {
    Kinematics *options = lua_touserdata(L, KIN_RUN_SETTINGS);
    double dt;
    KinCall call = kinRunBegin(L, &dt);
    bool wasInUse = options->askerInUse, raised = false;
    if (wasInUse) {
        lua_getfield(L, KIN_RUN_KEPT, "newAsker");
        lua_call(L, 0, 1);
    }
    KinKinematics system = applyToWorld(&call, options);
    TickJob job = {{&system, &job.tick.surroundings, runTick, RUNNER, wasInUse ? lua_gettop(L) : ASKER, KIN_RUN_CTX},
                   .dt = dt};
    if (options->hasBroadphase) {
        options->askerInUse = true;
        raised = !kinRunJob(&call, &job.job);
        options->askerInUse = wasInUse;
    } else {
        runTick(&job.job);
    }
    kinTickFinish(&job.tick);
    kinReleaseIfCollected(call.world);
    if (raised) return lua_error(L);
    if (kinTickFault(&job.tick)) raiseFault(&call, &job.tick.surroundings.context);
    kinFinishChange(&call);
    return 0;
}

bool kinKinematicsOfRun(const KinCall *call, int index, KinKinematics *system) {
    if (lua_tocfunction(call->L, index) != run) return false;
    const Kinematics *options = kinSettingsOfRun(call->L, index);
    *system = applyToWorld(call, options);
    return !options->hasBroadphase;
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
        .mode = kinFactoryFlag(&factory, "continuous") ? KIN_CONTINUOUS : KIN_PUSH_OUT,
        .topDown = kinFactoryFlag(&factory, "topDown") && factory.dimensions == 2,
    };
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
    if (system->hasBroadphase) lua_call(L, 0, 1);
    if (factory.dimensions == 3 && !system->dynamicTag) kinRaise(&factory.call, "option dynamicTag is required");
    if (!system->staticTag && (factory.dimensions == 2 || !system->hasBroadphase)) {
        kinRaise(&factory.call, "option staticTag is required%s",
                 factory.dimensions == 2 ? "" : ", or else broadphase");
    }
    lua_pushcclosure(L, run, KIN_RUN_UPVALUES + 2);
    return 1;
}
