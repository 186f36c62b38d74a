#include "lua/kinematics_run.h"

#include "systems/tick.h"

static KinStore *optionalStore(const KinCall *call, const KinSchema *schema) {
    return schema ? kinCheckRegistered(call, schema) : NULL;
}

void kinApplyToWorld(const KinCall *call, const KinLuaKinematics *options, KinKinematics *system) {
    const uint8_t *fields = options->velocityFields;
    system->settings = &options->settings;
    system->space = kinCheckSpace(call, &options->space);
    system->velocity = (KinVectorStore){kinCheckRegistered(call, options->velocity), {fields[0], fields[1], fields[2]}};
    system->grounded = kinCheckRegistered(call, &kinBuiltIns[kinBuiltInFor(options->space.dimensions, KIN_GROUNDED)]);
    system->staticTag = optionalStore(call, options->staticTag);
    system->dynamicTag = optionalStore(call, options->dynamicTag);
    system->moverTag = optionalStore(call, options->moverTag);
    system->reportsHits = options->reportsHits;
    system->workspace = &call->world->workspace;
    system->broadphase = NULL;
    system->game = NULL;
}

_Noreturn void kinRaiseFault(const KinCall *call, const KinMoveContext *context, const char *motion) {
    const char *entity = kinDescribeNumber(call->L, (double)context->culprit);
    const char *met = "a body met entity %s, which is %s; that needs the option continuous = true";
    const char *flagged = "entity %s has %s set in kinematics.body; that needs the option continuous = true";
    switch (context->fault) {
    case KIN_BAD_SETTINGS: kinRaise(call, "an option of the system has a value that it cannot take");
    case KIN_OVERFLOW: kinRaise(call, "the position of entity %s would overflow: %s is too large", entity, motion);
    case KIN_NOTHING_TO_MOVE:
        if (!kinEntityIsAlive(&call->world->core, context->culprit)) kinRaise(call, "entity %s is not alive", entity);
        kinRaise(call, "entity %s cannot be moved: give it a position and a shape", entity);
    case KIN_SLOPE_IN_PUSH_OUT: kinRaise(call, met, entity, "a slope (kinematics.slope)");
    case KIN_ONE_WAY_IN_PUSH_OUT: kinRaise(call, met, entity, "one-way (kinematics.one-way)");
    case KIN_BELT_IN_PUSH_OUT: kinRaise(call, met, entity, "a belt (kinematics.surface)");
    case KIN_CARRIES_IN_PUSH_OUT: kinRaise(call, flagged, entity, "carries");
    case KIN_PUSHABLE_IN_PUSH_OUT: kinRaise(call, flagged, entity, "pushable");
    case KIN_MESH_NEEDS_SLIDE:
        kinRaise(call, "a body met entity %s, which is a mesh; that needs the option slide = true", entity);
    case KIN_CAPSULE_NEEDS_SLIDE:
        kinRaise(call, "entity %s is a capsule (kinematics.capsule); that needs the option slide = true", entity);
    default: kinRaiseOutOfMemory(call);
    }
}

// In 3D an asker has a box that it fills and hands on, so a call that is nested in its broadphase needs another.
int kinPrepareAsker(lua_State *L, const KinLuaKinematics *options) {
    if (!options->askerInUse) return options->hasBroadphase ? KIN_ASKER : 0;
    lua_getfield(L, KIN_RUN_KEPT, "newAsker");
    lua_call(L, 0, 1);
    return lua_gettop(L);
}

bool kinDoJob(const KinCall *call, KinLuaKinematics *options, KinLuaJob *job) {
    if (!job->asker && !job->filter) {
        job->work(job);
        return true;
    }
    job->askerParameters = options->askerParameters;
    bool wasInUse = options->askerInUse;
    options->askerInUse = options->hasBroadphase;
    bool finished = kinRunJob(call, job, KIN_JOB_RUNNER, KIN_MESSAGE_HANDLER);
    options->askerInUse = wasInUse;
    return finished;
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

int kinLuaTick(lua_State *L) {
    KinLuaKinematics *options = lua_touserdata(L, KIN_RUN_SETTINGS);
    TickJob job = {.job = {.surroundings = &job.tick.surroundings, .work = runTick, .ctx = KIN_RUN_CTX}};
    KinCall call = kinRunBegin(L, &job.dt);
    job.job.asker = kinPrepareAsker(L, options);
    KinKinematics system;
    kinApplyToWorld(&call, options, &system);
    uint32_t firstHit = system.workspace->reportedHits.count;
    job.job.system = &system;
    bool finished = kinDoJob(&call, options, &job.job);
    kinTickFinish(&job.tick);
    kinReleaseIfCollected(call.world);
    if (!finished) return lua_error(L);
    if (kinTickFault(&job.tick)) kinRaiseFault(&call, &job.tick.surroundings.context, "its velocity or ctx.dt");
    KinHitStyle style = {.dimensions = system.space.dimensions, .keys = KIN_HIT_KEYS};
    if (system.reportsHits) kinDeliverHits(&call, firstHit, style, KIN_ON_HIT, KIN_RUN_CTX, KIN_HIT_TABLE);
    kinFinishChange(&call);
    return 0;
}

bool kinKinematicsOfRun(const KinCall *call, int index, KinKinematics *system) {
    if (lua_tocfunction(call->L, index) != kinLuaTick) return false;
    const KinLuaKinematics *options = kinSettingsOfRun(call->L, index);
    kinApplyToWorld(call, options, system);
    return !options->hasBroadphase && !options->reportsHits;
}
