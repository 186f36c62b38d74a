#include "systems/controller.h"

#include <math.h>

#include "space/grid/placed.h"
#include "systems/inheritance.h"
#include "systems/jumping.h"
#include "systems/velocity.h"

// One controlled body during its tick.
typedef struct Character {
    KinId id;
    const KinCell *tuning, *input;
    KinJumpState state;
    bool grounded;
    double upward; // 1 or -1: what turns its vy into a speed away from its ground.
    double grip;   // Of the ground that it stands on.
    double velocity[3];
} Character;

bool kinControllerFind(KinController *controller, const KinWorld *world, int dimensions) {
    KinController found = {
        .dimensions = dimensions,
        .tuning = kinWorldStoreOf(world, dimensions == 2 ? &kinPlatformerSchema : &kinWalkerSchema),
        .input = kinWorldStoreOf(world, &kinInputSchema),
        .state = kinWorldStoreOf(world, &kinControllerStateSchema),
        .velocity = world->byKey[kinBuiltInFor(dimensions, KIN_VELOCITY)],
        .grounded = world->byKey[kinBuiltInFor(dimensions, KIN_GROUNDED)],
        .body = world->byKey[KIN_BODY],
        .contacts = world->byKey[KIN_CONTACTS],
        .oneWay = world->byKey[KIN_ONE_WAY],
    };
    *controller = found;
    return found.tuning && found.input && found.state && found.velocity && found.grounded && found.body &&
           found.contacts && found.oneWay;
}

// A living entity's fields, or NULL. Its slot can hold no other, so the id need not be compared. Slot 0 holds none.
KIN_INLINE const KinCell *fieldsOf(const KinStore *store, KinId id) {
    uint32_t found = kinStoreFindSlot(store, kinSlotOf(id));
    return found ? kinFieldsAt(store, found) : NULL;
}

// The seconds for which steering acts in a tick of `dt`.
KIN_INLINE double steeringTime(const Character *character, double dt) {
    return dt * (character->grounded ? character->grip : character->tuning[KIN_AIR_CONTROL].number);
}

// Moves vx towards the speed that the input asks for.
KIN_INLINE void run(Character *character, double dt) {
    const KinCell *tuning = character->tuning;
    double vx = character->velocity[0];
    double target = kinMax(kinMin(character->input[KIN_INPUT_X].number, 1), -1) * tuning[KIN_TOP_SPEED].number;
    bool braking = target == 0 || (target > 0 && vx > target) || (target < 0 && vx < target);
    double change = tuning[braking ? KIN_DECELERATION : KIN_ACCELERATION].number * dt;
    if (vx + change < target) character->velocity[0] = vx + change;
    else if (vx - change > target) character->velocity[0] = vx - change;
    else character->velocity[0] = target;
}

// Moves the velocity in a straight line towards the one asked for, so that no direction is quicker than another.
KIN_INLINE void walk(Character *character, double dt) {
    const KinCell *tuning = character->tuning;
    double x = character->input[KIN_INPUT_X].number, z = character->input[KIN_INPUT_Z].number;
    double tilt = sqrt(x * x + z * z), topSpeed = tuning[KIN_TOP_SPEED].number;
    double scale = tilt > 1 ? topSpeed / tilt : topSpeed;
    double targetX = x * scale, targetZ = z * scale;
    double dx = targetX - character->velocity[0], dz = targetZ - character->velocity[2];
    bool braking = tilt == 0 || dx * targetX + dz * targetZ < 0;
    double change = tuning[braking ? KIN_DECELERATION : KIN_ACCELERATION].number * dt;
    double distance = sqrt(dx * dx + dz * dz);
    bool arrives = distance <= change;
    character->velocity[0] = arrives ? targetX : character->velocity[0] + dx / distance * change;
    character->velocity[2] = arrives ? targetZ : character->velocity[2] + dz / distance * change;
}

// The way that leads off the wall which the body pushed against in its last tick: -1, 1, or 0 for no wall.
static double wallSide(const KinController *controller, KinId id) {
    const KinCell *contacts = kinStoreGet(controller->contacts, id);
    if (!contacts || !contacts[KIN_ON_WALL].bits) return 0;
    double normalX = contacts[KIN_WALL_NORMAL].number;
    return (normalX > 0) - (normalX < 0);
}

KIN_INLINE void drivePlatformer(const KinController *controller, Character *character, double dt) {
    const KinCell *tuning = character->tuning;
    KinJumpState *state = &character->state;
    bool slides = tuning[KIN_WALL_SLIDE].bits, jumpsOffWalls = tuning[KIN_WALL_JUMP].bits;
    double side = (slides || jumpsOffWalls) && !character->grounded ? wallSide(controller, character->id) : 0;
    // A jump just after leaving a ledge is still a jump from that ledge, even beside a wall.
    bool onWall = jumpsOffWalls && side != 0 && (state->wall != 0 || state->coyote == 0);
    if (onWall) state->wall = side;
    if (character->grounded) state->wall = state->steerLock = 0;

    if (state->steerLock > 0) state->steerLock = kinCountDown(state->steerLock, dt);
    else run(character, steeringTime(character, dt));

    bool held = character->input[KIN_INPUT_JUMP].bits;
    double up = character->upward * character->velocity[1];
    up = kinUpdateJump(state, tuning, held, character->grounded || onWall, up, dt);
    if (state->jumped && state->wall != 0) {
        character->velocity[0] = state->wall * tuning[KIN_WALL_JUMP_SPEED].number;
        state->steerLock = tuning[KIN_WALL_JUMP_TIME].number;
    } else if (slides && side * character->input[KIN_INPUT_X].number < 0) {
        up = kinMax(up, -tuning[KIN_WALL_SLIDE_SPEED].number);
    }
    if (state->coyote == 0) state->wall = 0;
    character->velocity[1] = character->upward * up;
}

KIN_INLINE void driveWalker(Character *character, double dt) {
    walk(character, steeringTime(character, dt));
    bool held = character->input[KIN_INPUT_JUMP].bits;
    double up = character->upward * character->velocity[1];
    up = kinUpdateJump(&character->state, character->tuning, held, character->grounded, up, dt);
    character->velocity[1] = character->upward * up;
}

// Hands the `down` input on to the kinematics system. Returns whether the body is leaving a one-way solid.
KIN_INLINE bool dropThrough(const KinController *controller, KinId id, const KinCell *body, bool down) {
    if (body[KIN_DROP_THROUGH].bits != down) kinStoreEdit(controller->body, id)[KIN_DROP_THROUGH].bits = down;
    const KinCell *contacts = down ? kinStoreGet(controller->contacts, id) : NULL;
    KinId ground = contacts ? contacts[KIN_CONTACT_IDS].bits : 0;
    if (!ground) return false;
    const KinCellKind *cell =
        kinDescribeKind(controller->tuning->world, ground, (uint8_t)contacts[KIN_CONTACT_CELL_KINDS].bits);
    return (cell && cell->isOneWay) || kinStoreGet(controller->oneWay, ground);
}

KIN_INLINE KinJumpState readState(const KinCell *fields) {
    return (KinJumpState){
        .jumped = fields[KIN_STATE_JUMPED].bits,
        .jumpHeld = fields[KIN_STATE_JUMP_HELD].bits,
        .rising = fields[KIN_STATE_RISING].bits,
        .coyote = fields[KIN_STATE_COYOTE].number,
        .buffer = fields[KIN_STATE_BUFFER].number,
        .wall = fields[KIN_STATE_WALL].number,
        .steerLock = fields[KIN_STATE_STEER_LOCK].number,
    };
}

// An equal state is not written, so that the next snapshot need not copy the row.
KIN_INLINE void writeState(KinStore *store, KinId id, const KinCell *current, const KinJumpState *state) {
    KinJumpState old = readState(current);
    if (old.jumped == state->jumped && old.jumpHeld == state->jumpHeld && old.rising == state->rising &&
        old.coyote == state->coyote && old.buffer == state->buffer && old.wall == state->wall &&
        old.steerLock == state->steerLock) {
        return;
    }
    KinCell *fields = kinStoreEdit(store, id);
    fields[KIN_STATE_JUMPED].bits = state->jumped;
    fields[KIN_STATE_JUMP_HELD].bits = state->jumpHeld;
    fields[KIN_STATE_RISING].bits = state->rising;
    fields[KIN_STATE_COYOTE].number = state->coyote;
    fields[KIN_STATE_BUFFER].number = state->buffer;
    fields[KIN_STATE_WALL].number = state->wall;
    fields[KIN_STATE_STEER_LOCK].number = state->steerLock;
}

KIN_INLINE double shareOf(const KinCell *tuning, int dimensions) {
    return tuning[dimensions == 2 ? KIN_PLATFORMER_INHERIT_VELOCITY : KIN_WALKER_INHERIT_VELOCITY].number;
}

KIN_INLINE bool hasInheritance(const KinCell *state) {
    const KinCell *velocity = state + KIN_STATE_INHERITED;
    return velocity[0].bits | velocity[1].bits | velocity[2].bits | state[KIN_STATE_LAST_GROUND].bits;
}

static void writeInheritance(KinStore *store, KinId id, const KinInheritance *kept) {
    KinCell cells[4] = {[3].bits = kept->ground};
    // Adding zero turns a negative zero into zero.
    for (int axis = 0; axis < 3; axis++) cells[axis].number = kept->velocity[axis] + 0;
    const KinCell *current = kinStoreGet(store, id) + KIN_STATE_INHERITED;
    for (int cell = 0; cell < 4; cell++) {
        if (cells[cell].bits != current[cell].bits) kinStoreEdit(store, id)[KIN_STATE_INHERITED + cell] = cells[cell];
    }
}

KIN_INLINE void steer(const KinController *controller, Character *character, double dt, int dimensions) {
    if (dimensions == 2) drivePlatformer(controller, character, dt);
    else driveWalker(character, dt);
}

// Reads what the body's own tuning and its ground change.
KIN_INLINE void readSurroundings(const KinController *controller, Character *character) {
    const KinCell *body = fieldsOf(controller->body, character->id), *input = character->input;
    if (body && body[KIN_UPSIDE_DOWN].bits) character->upward = -character->upward;
    // A body that drops through its ground must not jump off it.
    if (KIN_UNLIKELY(body && dropThrough(controller, character->id, body, input[KIN_INPUT_DOWN].bits))) {
        character->state = kinNoJump(input[KIN_INPUT_JUMP].bits);
        character->grounded = false;
    }
    if (character->grounded && kinHasSurfaces(controller->tuning->world)) {
        const KinCell *contacts = kinStoreGet(controller->contacts, character->id);
        const KinCell *surface = kinGroundSurface(controller->tuning->world, contacts);
        if (surface) character->grip = surface[KIN_GRIP].number;
    }
}

// Steers a body that keeps a share of its ground's velocity. Returns false when that would not be finite.
KIN_INLINE bool steerHeir(const KinController *controller, Character *character, const KinCell *state, double dt,
                          int dimensions) {
    double share = shareOf(character->tuning, dimensions);
    KinHeir heir = {controller, kinStoreGet(controller->contacts, character->id), share, dt, {{0}, 0}};
    for (int axis = 0; axis < dimensions; axis++) heir.kept.velocity[axis] = state[KIN_STATE_INHERITED + axis].number;
    heir.kept.ground = state[KIN_STATE_LAST_GROUND].bits;

    kinInheritanceTakeOut(&heir, character->grounded, character->velocity);
    steer(controller, character, dt, dimensions);
    kinInheritancePutBack(&heir, character->state.jumped, character->velocity);
    for (int axis = 0; axis < 3; axis++) {
        if (!kinIsFinite(heir.kept.velocity[axis])) return false;
    }
    writeInheritance(controller->state, character->id, &heir.kept);
    return true;
}

// Returns false when the body's velocity would not be finite.
KIN_INLINE bool drive(const KinController *controller, KinId id, const KinCell *tuning, const KinCell *state, double dt,
                      int dimensions, bool inherits) {
    const KinCell *input = fieldsOf(controller->input, id), *velocity = fieldsOf(controller->velocity, id);
    const KinCell *grounded = fieldsOf(controller->grounded, id);
    if (!input || !velocity || !grounded) return true;

    Character character = {id, tuning, input, readState(state), grounded->bits != 0, dimensions == 2 ? -1 : 1, 1, {0}};
    if (KIN_UNLIKELY(state[KIN_STATE_SUSPENDED].bits)) {
        character.state = kinNoJump(input[KIN_INPUT_JUMP].bits);
        if (inherits) writeInheritance(controller->state, id, &(KinInheritance){{0}, 0});
    } else {
        readSurroundings(controller, &character);
        for (int axis = 0; axis < dimensions; axis++) character.velocity[axis] = velocity[axis].number;
        if (!inherits) steer(controller, &character, dt, dimensions);
        else if (!steerHeir(controller, &character, state, dt, dimensions)) return false;
        if (!kinSetVelocity(controller->velocity, id, velocity, character.velocity, dimensions)) return false;
    }
    writeState(controller->state, id, state, &character.state);
    return true;
}

// This copy is kept apart from the loop, so that the compiler can hold the usual body in registers.
static KIN_NOINLINE bool driveHeir(const KinController *controller, KinId id, const KinCell *tuning,
                                   const KinCell *state, double dt) {
    if (controller->dimensions == 2) return drive(controller, id, tuning, state, dt, 2, true);
    return drive(controller, id, tuning, state, dt, 3, true);
}

KIN_INLINE KinId driveAll(const KinController *controller, double dt, int dimensions) {
    const KinStore *tunings = controller->tuning;
    for (uint32_t row = 0; row < tunings->table.count; row++) {
        KinId id = kinStoreIdAt(tunings, row);
        const KinCell *tuning = kinFieldsAt(tunings, row + 1), *state = fieldsOf(controller->state, id);
        if (!state) continue;
        bool inherits = shareOf(tuning, dimensions) != 0 || hasInheritance(state);
        bool isFinite = KIN_UNLIKELY(inherits) ? driveHeir(controller, id, tuning, state, dt)
                                               : drive(controller, id, tuning, state, dt, dimensions, false);
        if (!isFinite) return id;
    }
    return 0;
}

KinId kinControllerRun(const KinController *controller, double dt) {
    return controller->dimensions == 2 ? driveAll(controller, dt, 2) : driveAll(controller, dt, 3);
}
