#include "systems/controller.h"

#include <math.h>

#include "space/components.h"
#include "systems/jumping.h"
#include "systems/velocity.h"

// One controlled body during its tick.
typedef struct Character {
    KinId id;
    const KinCell *tuning, *input;
    KinJumpState state;
    bool grounded;
    double velocity[3];
} Character;

bool kinControllerFind(KinController *controller, const KinWorld *world, int dimensions) {
    KinController found = {
        .dimensions = dimensions,
        .tuning = kinWorldStoreOf(world, dimensions == 2 ? &kinPlatformerSchema : &kinWalkerSchema),
        .input = kinWorldStoreOf(world, &kinInputSchema),
        .state = kinWorldStoreOf(world, &kinControllerStateSchema),
        .velocity = kinWorldStoreOf(world, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_VELOCITY)]),
        .grounded = kinWorldStoreOf(world, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_GROUNDED)]),
        .body = kinWorldStoreOf(world, &kinBuiltIns[KIN_BODY]),
        .contacts = kinWorldStoreOf(world, &kinBuiltIns[KIN_CONTACTS]),
        .oneWay = kinWorldStoreOf(world, &kinBuiltIns[KIN_ONE_WAY]),
    };
    *controller = found;
    return found.tuning && found.input && found.state && found.velocity && found.grounded && found.body &&
           found.contacts && found.oneWay;
}

// The seconds for which steering acts in a tick of `dt`.
KIN_INLINE double steeringTime(const Character *character, double dt) {
    return character->grounded ? dt : dt * character->tuning[KIN_AIR_CONTROL].number;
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
    double normalX = contacts[KIN_CONTACT_NORMALS + 3].number; // The wall's normal follows the ground's.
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
    double up = kinUpdateJump(state, tuning, held, character->grounded || onWall, -character->velocity[1], dt);
    if (state->jumped && state->wall != 0) {
        character->velocity[0] = state->wall * tuning[KIN_WALL_JUMP_SPEED].number;
        state->steerLock = tuning[KIN_WALL_JUMP_TIME].number;
    } else if (slides && side * character->input[KIN_INPUT_X].number < 0) {
        up = kinMax(up, -tuning[KIN_WALL_SLIDE_SPEED].number);
    }
    if (state->coyote == 0) state->wall = 0;
    character->velocity[1] = -up;
}

KIN_INLINE void driveWalker(Character *character, double dt) {
    walk(character, steeringTime(character, dt));
    bool held = character->input[KIN_INPUT_JUMP].bits;
    character->velocity[1] =
        kinUpdateJump(&character->state, character->tuning, held, character->grounded, character->velocity[1], dt);
}

// Hands the `down` input on to the kinematics system. Returns whether the body is leaving a one-way solid.
KIN_INLINE bool dropThrough(const KinController *controller, KinId id, bool down) {
    const KinCell *body = kinStoreGet(controller->body, id);
    if (!body) return false;
    if (body[KIN_DROP_THROUGH].bits != down) kinStoreEdit(controller->body, id)[KIN_DROP_THROUGH].bits = down;
    const KinCell *contacts = down ? kinStoreGet(controller->contacts, id) : NULL;
    return contacts && contacts[KIN_CONTACT_IDS].bits &&
           kinStoreGet(controller->oneWay, contacts[KIN_CONTACT_IDS].bits);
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

// Returns false when the body's velocity would not be finite.
KIN_INLINE bool drive(const KinController *controller, KinId id, const KinCell *tuning, double dt, int dimensions) {
    const KinCell *input = kinStoreGet(controller->input, id), *state = kinStoreGet(controller->state, id);
    const KinCell *velocity = kinStoreGet(controller->velocity, id), *grounded = kinStoreGet(controller->grounded, id);
    if (!input || !state || !velocity || !grounded) return true;

    Character character = {id, tuning, input, readState(state), grounded->bits != 0, {0}};
    if (KIN_UNLIKELY(state[KIN_STATE_SUSPENDED].bits)) {
        character.state = kinNoJump(input[KIN_INPUT_JUMP].bits);
    } else {
        // A body that drops through its ground must not jump off it.
        if (KIN_UNLIKELY(dropThrough(controller, id, input[KIN_INPUT_DOWN].bits))) {
            character.state = kinNoJump(input[KIN_INPUT_JUMP].bits);
            character.grounded = false;
        }
        for (int axis = 0; axis < dimensions; axis++) character.velocity[axis] = velocity[axis].number;
        if (dimensions == 2) drivePlatformer(controller, &character, dt);
        else driveWalker(&character, dt);
        if (!kinSetVelocity(controller->velocity, id, velocity, character.velocity, dimensions)) return false;
    }
    writeState(controller->state, id, state, &character.state);
    return true;
}

KIN_INLINE KinId driveAll(const KinController *controller, double dt, int dimensions) {
    const KinStore *tunings = controller->tuning;
    for (uint32_t row = 0; row < tunings->table.count; row++) {
        KinId id = kinStoreIdAt(tunings, row);
        if (id && !drive(controller, id, kinFieldsAt(tunings, row + 1), dt, dimensions)) return id;
    }
    return 0;
}

KinId kinControllerRun(const KinController *controller, double dt) {
    return controller->dimensions == 2 ? driveAll(controller, dt, 2) : driveAll(controller, dt, 3);
}
