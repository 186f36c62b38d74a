#include "systems/inheritance.h"

#include "space/space.h"
#include "space/surface.h"
#include "systems/ledgers.h"

const KinCell *kinGroundSurface(const KinWorld *world, const KinCell *contacts) {
    KinId ground = contacts ? contacts[KIN_CONTACT_IDS].bits : 0;
    return ground ? kinSurfaceOf(world, ground, (uint8_t)contacts[KIN_CONTACT_CELL_KINDS].bits) : NULL;
}

static KinLedgerRange ledgersOf(const KinController *controller, KinLedgerNumber kind) {
    const KinWorld *world = controller->tuning->world;
    const KinStore *positions = world->byKey[kinBuiltInFor(controller->dimensions, KIN_POSITION)];
    return positions ? kinLedgersOf(world, &kinLedgerKinds[kind], positions->nameDigest) : (KinLedgerRange){0};
}

// Both add the velocity of a solid to `sum`, if it is of their kind.
static void addMoverVelocity(const KinHeir *heir, KinId solid, double sum[3]) {
    const KinCell *velocity = kinStoreGet(heir->controller->velocity, solid);
    KinLedgerRange moves = ledgersOf(heir->controller, KIN_MOVES);
    for (uint32_t number = 0; velocity && number < moves.count; number++) {
        if (!kinLedgerGet(moves.items[number], solid)) continue;
        for (int axis = 0; axis < heir->controller->dimensions; axis++) sum[axis] += velocity[axis].number;
        return;
    }
}

// A body gains no velocity from being carried or pushed, so only its last move tells how fast it goes. Finding that
// takes a search, which is why this waits until a body leaves its ground.
static void addCarrierVelocity(const KinHeir *heir, KinId solid, double sum[3]) {
    const KinCell *tuning = kinStoreGet(heir->controller->body, solid);
    if (!tuning || !tuning[KIN_CARRIES].bits || heir->dt == 0) return;
    int dimensions = heir->controller->dimensions;
    KinLedgerRange trails = ledgersOf(heir->controller, KIN_TRAILS);
    for (uint32_t number = 0; number < trails.count; number++) {
        const KinTable *table = &trails.items[number]->table;
        for (uint32_t row = 0; row < table->count; row++) {
            const KinCell *trail = kinTableRow(table, row);
            for (int axis = 0; trail[KIN_TRAIL_ID].bits == solid && axis < dimensions; axis++) {
                double shift = trail[KIN_TRAIL_TO + axis].number - trail[KIN_TRAIL_FROM + axis].number;
                sum[axis] += kinMirror(shift, axis, dimensions) / heir->dt;
            }
        }
    }
}

static void leaveGround(KinHeir *heir) {
    double velocity[3] = {0};
    addMoverVelocity(heir, heir->kept.ground, velocity);
    addCarrierVelocity(heir, heir->kept.ground, velocity);
    for (int axis = 0; axis < 3; axis++) heir->kept.velocity[axis] += heir->share * velocity[axis];
    heir->kept.ground = 0;
}

// A hit has zeroed the velocity along its axis, and so what was inherited there. Against a wall, the vertical part
// becomes the body's own, so that it slides and jumps there as on any wall.
static void forgetWhatWasStopped(KinHeir *heir, bool grounded) {
    const KinCell *contacts = heir->contacts;
    bool onWall = contacts && contacts[KIN_ON_WALL].bits, onCeiling = contacts && contacts[KIN_ON_CEILING].bits;
    if (grounded || onWall || onCeiling) heir->kept.velocity[KIN_Y] = 0;
    for (int axis = KIN_X; onWall && axis <= KIN_Z; axis++) {
        if (contacts[KIN_WALL_NORMAL + axis].number != 0) heir->kept.velocity[axis] = 0;
    }
}

void kinInheritanceTakeOut(KinHeir *heir, bool grounded, double velocity[3]) {
    KinInheritance *kept = &heir->kept;
    if (!kept->ground) {
        forgetWhatWasStopped(heir, grounded);
        for (int axis = 0; axis < 3; axis++) velocity[axis] -= kept->velocity[axis];
    } else if (!grounded) {
        leaveGround(heir);
    }
    if (!grounded) return;

    *kept = (KinInheritance){.ground = heir->contacts && heir->share != 0 ? heir->contacts[KIN_CONTACT_IDS].bits : 0};
    const KinCell *surface = kinGroundSurface(heir->controller->tuning->world, heir->contacts);
    if (!surface) return;
    kept->velocity[KIN_X] = heir->share * surface[KIN_SURFACE_VX].number;
    if (heir->controller->dimensions == 3) kept->velocity[KIN_Z] = heir->share * surface[KIN_SURFACE_VZ].number;
}

void kinInheritancePutBack(KinHeir *heir, bool jumped, double velocity[3]) {
    if (jumped && heir->kept.ground) leaveGround(heir);
    for (int axis = 0; !heir->kept.ground && axis < 3; axis++) velocity[axis] += heir->kept.velocity[axis];
}
