#include "solver/task.h"

#include "systems/controller_schemas.h"
#include "systems/inheritance.h"
#include "systems/scene_schemas.h"

// In units of the player's size: how far outside the level places are still told apart.
enum { OUTSKIRTS = 8 };

static bool findStores(KinTask *task) {
    const KinWorld *world = task->world;
    int dimensions = task->space.dimensions;
    task->velocity = (KinVectorStore){world->byKey[kinBuiltInFor(dimensions, KIN_VELOCITY)], {0, 1, 2}};
    task->grounded = world->byKey[kinBuiltInFor(dimensions, KIN_GROUNDED)];
    task->contacts = world->byKey[KIN_CONTACTS];
    task->bodies = world->byKey[KIN_BODY];
    task->filters = world->byKey[KIN_FILTER];
    task->solids = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_SOLID]);
    task->movers = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_MOVER]);
    task->hazards = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_HAZARD]);
    task->pickups = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_PICKUP]);
    task->controllerStates = kinWorldStoreOf(world, &kinControllerStateSchema);
    task->tunings = kinWorldStoreOf(world, dimensions == 2 ? &kinPlatformerSchema : &kinWalkerSchema);
    return task->velocity.store && task->solids && task->movers && task->hazards && task->pickups;
}

static double unitOf(const KinTask *task) {
    double least = task->tileSize / 4, unit = 1;
    double area = kinMax(4 * task->halfSize[KIN_X] * task->halfSize[KIN_Y], least * least);
    while (area > 2 * unit * unit) unit *= 2;
    while (area < unit * unit / 2) unit /= 2;
    return unit;
}

bool kinTaskOpen(KinTask *task) {
    KinPlayer player;
    task->world = kinSpaceWorld(&task->space);
    if (!findStores(task) || !kinTaskReadPlayer(task, &player)) return false;
    for (int axis = 0; axis < 3; axis++) task->halfSize[axis] = (player.box.high[axis] - player.box.low[axis]) / 2;
    task->unit = unitOf(task);
    task->mayJumpInAir = !task->isStock || kinTaskHasTuning(task, "wallJump");
    task->region = kinBoxGrown(task->bounds, OUTSKIRTS * task->unit, 3);
    kinHostCheck(&task->host, kinSnapshotTake(&task->start, task->world));
    return true;
}

void kinTaskFree(KinTask *task) {
    kinSnapshotRelease(&task->start);
    KIN_FREE_LIST(&task->host.memory, task->places);
    KIN_FREE_LIST(&task->host.memory, task->actions);
}

bool kinTaskBoxOf(const KinTask *task, KinId id, KinBox *box) {
    static const KinCell noShape[3];
    const KinSpace *space = &task->space;
    const KinCell *position = kinStoreGet(space->position.store, id), *shape = kinStoreGet(space->shape, id);
    if (!position) return false;
    KinPlace place;
    kinPlaceRead(space, position, shape ? shape : noShape, space->dimensions, &place);
    *box = kinPlaceBox(&place);
    return true;
}

void kinTaskVelocityOf(const KinTask *task, KinId id, double velocity[3]) {
    static const KinCell atRest[3];
    const KinCell *fields = kinStoreGet(task->velocity.store, id);
    kinVectorRead(&task->velocity, fields ? fields : atRest, task->space.dimensions, velocity);
}

bool kinTaskReadPlayer(const KinTask *task, KinPlayer *player) {
    KinPlace place;
    if (!kinSpacePlace(&task->space, task->player, task->space.dimensions, &place)) return false;
    player->box = kinPlaceBox(&place);
    for (int axis = 0; axis < 3; axis++) {
        player->centre[axis] = place.at[axis] + (place.above[axis] - place.below[axis]) / 2;
    }
    kinTaskVelocityOf(task, task->player, player->velocity);
    const KinCell *grounded = kinStoreGet(task->grounded, task->player);
    player->isGrounded = grounded && grounded[0].bits;
    player->isStill = player->velocity[KIN_X] == 0 && player->velocity[KIN_Y] == 0 && player->velocity[KIN_Z] == 0;
    return true;
}

KinVerdict kinTaskStep(KinTask *task, uint32_t action, KinPlayer *player) {
    task->ticks++;
    KinVerdict verdict = task->host.step(task->host.context, action);
    return verdict != KIN_DEAD && kinTaskReadPlayer(task, player) ? verdict : KIN_DEAD;
}

const KinCell *kinTaskTuning(const KinTask *task) {
    return kinStoreGet(task->tunings, task->player);
}

bool kinTaskHasTuning(const KinTask *task, const char *name) {
    const KinCell *tuning = kinTaskTuning(task);
    int field = tuning ? kinSchemaFind(task->tunings->schema, name) : -1;
    return field >= 0 && tuning[field].bits != 0;
}

double kinTaskGrip(const KinTask *task) {
    const KinCell *contacts = kinStoreGet(task->contacts, task->player);
    const KinCell *surface = kinHasSurfaces(task->world) ? kinGroundSurface(task->world, contacts) : NULL;
    return surface ? surface[KIN_GRIP].number : 1;
}

bool kinTaskIsSolved(const KinTask *task, KinVerdict verdict, const KinPlayer *player) {
    if (task->host.isGoal) return task->host.isGoal(task->host.context);
    if (!task->goalIsTouch) return verdict == KIN_WON;
    for (uint32_t number = 0; number < task->places.count; number++) {
        // A game may move an object. One that is gone may have been taken by this very touch, so its old box counts.
        KinGoalPlace place = task->places.items[number];
        if (place.id) kinTaskBoxOf(task, place.id, &place.box);
        if (kinBoxMeets(&place.box, &player->box, task->space.dimensions)) return true;
    }
    return false;
}

double kinTaskGap(const KinTask *task, const KinBox *box) {
    double least = INFINITY;
    for (uint32_t number = 0; number < task->places.count; number++) {
        double square = 0;
        for (int axis = 0; axis < task->space.dimensions; axis++) {
            double gap = kinGapOn(box, &task->places.items[number].box, axis);
            square += gap * gap;
        }
        least = kinMin(least, square);
    }
    return sqrt(least);
}
