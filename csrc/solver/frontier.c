#include "solver/frontier.h"

#include "systems/controller_schemas.h"

// In units of the player's size: the width of a foothold, and what is added to the range of a jump to be safe.
#define PATCH 0.5
#define SLACK 0.25

static bool hasPlainBody(const KinTask *task) {
    const KinCell *body = kinStoreGet(task->bodies, task->player);
    for (uint32_t field = 0; body && field < task->bodies->schema->fieldCount; field++) {
        if (body[field].bits != task->bodies->schema->fields[field].fallback.bits) return false;
    }
    return true;
}

static bool isFixed(const KinTask *task, const KinObjects *objects) {
    if (!task->isStock || task->host.isGoal) return false;
    for (uint32_t number = 0; number < objects->moving.count; number++) {
        KinId id = objects->moving.items[number].id;
        if (!objects->moving.items[number].isMover || kinStoreGet(task->pickups, id)) return false;
    }
    for (uint32_t number = 0; number < task->places.count; number++) {
        if (kinStoreGet(task->velocity.store, task->places.items[number].id)) return false;
    }
    return true;
}

static bool jumpsInParabolas(const KinTask *task) {
    return task->gravity > 0 && hasPlainBody(task) && !kinTaskHasTuning(task, "wallJump") &&
           !kinTaskHasTuning(task, "wallSlide") && !kinTaskHasTuning(task, "inheritVelocity");
}

static void readTuning(KinFrontier *frontier, const KinCell *tuning) {
    double acceleration = tuning[KIN_ACCELERATION].number;
    frontier->speed = tuning[KIN_TOP_SPEED].number;
    frontier->jumpSpeed = tuning[KIN_JUMP_SPEED].number;
    frontier->coyoteTime = tuning[KIN_COYOTE_TIME].number;
    frontier->runUp = acceleration > 0 ? frontier->speed * frontier->speed / (2 * acceleration) : 0;
}

// Whether the player might come within `margin` of a box.
static bool isOpen(const KinTask *task, const KinFrontier *frontier, KinBox box, double margin) {
    for (int axis = 0; axis < task->space.dimensions; axis++) {
        box.low[axis] -= task->halfSize[axis] + margin;
        box.high[axis] += task->halfSize[axis] + margin;
    }
    return kinFloodMeets(&frontier->flood, &box);
}

void kinFrontierSurvey(KinTask *task, KinFrontier *frontier, const KinObjects *objects) {
    frontier->isSurveyed = true;
    KinTerrain terrain = kinTerrainOf(task);
    frontier->isFixed = kinTaskTuning(task) && isFixed(task, objects);
    if (!frontier->isFixed) return;
    readTuning(frontier, kinTaskTuning(task));
    kinFloodFill(&terrain, &frontier->flood);

    KinFootholds *footholds = &frontier->footholds;
    frontier->isRanged = jumpsInParabolas(task) && kinTerrainFindFootholds(&terrain, PATCH * task->unit, footholds);
    uint32_t kept = 0;
    frontier->lowestFoothold = INFINITY;
    for (uint32_t number = 0; number < footholds->count; number++) {
        KinFoothold foothold = footholds->items[number];
        if (!isOpen(task, frontier, foothold.box, 0)) continue;
        footholds->items[kept++] = foothold;
        frontier->lowestFoothold = kinMin(frontier->lowestFoothold, foothold.box.low[KIN_Y]);
    }
    footholds->count = kept;
}

// The first foothold that ends at `x` or later.
static uint32_t seek(const KinFootholds *footholds, double x) {
    uint32_t low = 0, high = footholds->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (footholds->items[middle].box.high[KIN_X] < x) low = middle + 1;
        else high = middle;
    }
    return low;
}

void kinFrontierCover(const KinTask *task, KinFrontier *frontier, const KinBox *player) {
    // The player is not at rest on every patch, so it counts for those beside its feet too.
    KinFootholds *footholds = &frontier->footholds;
    KinBox feet = kinBoxGrown(*player, PATCH * task->unit, 3);
    uint32_t kept = seek(footholds, feet.low[KIN_X]), number = kept;
    for (; number < footholds->count && footholds->items[number].box.low[KIN_X] <= feet.high[KIN_X]; number++) {
        KinFoothold foothold = footholds->items[number];
        double tolerance = foothold.isSloped ? task->unit : task->unit / 64;
        bool isLevel = fabs(foothold.box.low[KIN_Y] - player->low[KIN_Y]) <= tolerance;
        if (!isLevel || kinGapOn(&feet, &foothold.box, KIN_Z) > 0) footholds->items[kept++] = foothold;
    }
    if (kept == number) return;
    memmove(footholds->items + kept, footholds->items + number, (footholds->count - number) * sizeof(KinFoothold));
    footholds->count -= number - kept;
}

// The best case for a flight from one state.
typedef struct Flight {
    KinBox from;
    double upward, speed; // The speeds up and sideways.
    double lead;          // The distance that comes on top: slack, a run-up and coyote time.
} Flight;

// How far sideways the flight can have got while the player's feet are still at this height or above. It is negative
// when they never get there.
static double rangeAt(const KinTask *task, const Flight *flight, double height) {
    double gravity = task->gravity, terminal = task->terminalVelocity;
    double drop = flight->from.low[KIN_Y] - height + task->stepHeight + SLACK * task->unit;
    double square = flight->upward * flight->upward + 2 * gravity * drop;
    if (square < 0 || (drop < 0 && flight->upward < 0)) return -1;
    double falling = kinMin(sqrt(square), terminal), time = (flight->upward + falling) / gravity;
    if (falling == terminal) time += (square - terminal * terminal) / (2 * gravity * terminal);
    return flight->lead + flight->speed * kinMax(time, 0);
}

static bool reaches(const KinTask *task, const Flight *flight, const KinBox *box, double height) {
    double x = kinGapOn(&flight->from, box, KIN_X), z = kinGapOn(&flight->from, box, KIN_Z);
    double range = rangeAt(task, flight, height);
    return range >= 0 && x * x + z * z <= range * range;
}

static bool touches(const KinTask *task, const Flight *flight, const KinBox *target) {
    return reaches(task, flight, target, target->low[KIN_Y] - 2 * task->halfSize[KIN_Y]);
}

static bool isInRange(const KinTask *task, const KinFrontier *frontier, const Flight *flight) {
    for (uint32_t number = 0; number < frontier->targets.count; number++) {
        if (touches(task, flight, &frontier->targets.items[number])) return true;
    }
    const KinFootholds *footholds = &frontier->footholds;
    double range = footholds->count ? rangeAt(task, flight, frontier->lowestFoothold) : -1;
    for (uint32_t number = seek(footholds, flight->from.low[KIN_X] - range); number < footholds->count; number++) {
        const KinBox *box = &footholds->items[number].box;
        if (box->low[KIN_X] > flight->from.high[KIN_X] + range) break;
        if (reaches(task, flight, box, box->low[KIN_Y])) return true;
    }
    return false;
}

static Flight flightOf(const KinTask *task, const KinFrontier *frontier, const KinPlayer *player, bool canJump) {
    const double *velocity = player->velocity;
    double speed = sqrt(velocity[KIN_X] * velocity[KIN_X] + velocity[KIN_Z] * velocity[KIN_Z]);
    Flight flight = {player->box, velocity[KIN_Y], kinMax(speed, frontier->speed), SLACK * task->unit};
    if (canJump) {
        flight.upward = kinMax(flight.upward, frontier->jumpSpeed);
        flight.lead += flight.speed * (frontier->coyoteTime + task->dt);
    }
    if (player->isGrounded) flight.lead += frontier->runUp + PATCH * task->unit;
    return flight;
}

bool kinFrontierIsInRange(const KinTask *task, const KinFrontier *frontier, const KinPlayer *player, bool canJump) {
    if (!frontier->isRanged) return true;
    Flight flight = flightOf(task, frontier, player, canJump);
    return isInRange(task, frontier, &flight);
}

// Turns into targets the idle movers from which a rider could leap to `target`, or without one to any.
static void addMoversToward(KinTask *task, KinFrontier *frontier, const KinBox *target) {
    double width = 2 * kinMax(task->halfSize[KIN_X], task->halfSize[KIN_Z]);
    KinBoxes *idle = &frontier->idleMovers;
    for (uint32_t number = idle->count; number > 0; number--) {
        KinBox path = idle->items[number - 1];
        KinPlayer rider = {kinBoxGrown(path, width, 3), .isGrounded = true};
        rider.box.low[KIN_Y] = path.high[KIN_Y];
        Flight flight = flightOf(task, frontier, &rider, true);
        if (!(target ? touches(task, &flight, target) : isInRange(task, frontier, &flight))) continue;
        KIN_PUSH(&task->host, frontier->targets, path);
        idle->items[number - 1] = idle->items[--idle->count];
    }
}

// A rider may leap from anywhere on a mover's path, and from there to another mover.
static void addMovers(KinTask *task, KinFrontier *frontier, const KinObjects *objects) {
    frontier->idleMovers.count = 0;
    for (uint32_t number = 0; number < objects->moving.count; number++) {
        KIN_PUSH(&task->host, frontier->idleMovers,
                 kinBoxGrown(objects->moving.items[number].travel, task->unit / 2, 3));
    }
    uint32_t next = frontier->targets.count;
    for (addMoversToward(task, frontier, NULL); next < frontier->targets.count; next++) {
        KinBox target = frontier->targets.items[next];
        addMoversToward(task, frontier, &target);
    }
}

void kinFrontierAim(KinTask *task, KinFrontier *frontier, const KinObjects *objects, const KinPickups *pickups,
                    KinAims aims) {
    if (!frontier->isFixed) return;

    // A swept trigger tests a straight line, which can cut the corner of a wall by as much as the player moves sideways
    // in a tick. The slack is for what a mover or a belt adds.
    double margin = frontier->speed * task->dt + SLACK * task->unit;
    frontier->targets.count = 0;
    for (uint32_t number = 0; aims.goal && number < task->places.count; number++) {
        KinBox box = task->places.items[number].box;
        if (isOpen(task, frontier, box, margin)) KIN_PUSH(&task->host, frontier->targets, box);
    }
    frontier->isGoalSealed = aims.goal && frontier->targets.count == 0;
    for (uint32_t number = 0; aims.pickups && number < pickups->all.count; number++) {
        const KinPickup *pickup = &pickups->all.items[number];
        const KinBox *box = pickup->isReached ? NULL : kinObjectsStartOf(objects, pickup->id);
        if (box && isOpen(task, frontier, *box, margin)) KIN_PUSH(&task->host, frontier->targets, *box);
    }
    frontier->isHopeless = frontier->targets.count == 0 && !aims.allGround;
    if (frontier->isRanged) addMovers(task, frontier, objects);
}

void kinFrontierFree(KinHost *host, KinFrontier *frontier) {
    kinFloodFree(host, &frontier->flood);
    KIN_FREE_LIST(&host->memory, frontier->footholds);
    KIN_FREE_LIST(&host->memory, frontier->targets);
    KIN_FREE_LIST(&host->memory, frontier->idleMovers);
}
