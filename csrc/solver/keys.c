#include "solver/keys.h"

#include "solver/grains.h"
#include "solver/surroundings.h"
#include "systems/controller_schemas.h"

// A counter pass tells this many values apart.
enum { COUNTER_VALUES = 256 };

// Against a clock, coming this many ticks sooner is worth a second visit.
enum { SOONER = 10 };

// Being faster by this share of the grain of speed is worth one too.
#define FASTER (1.0 / 16)

// Longer coyote times than this, in ticks, are all one.
enum { LONG_COYOTE_TIME = 16 };

// How many sets of pickups are followed through one site, and through one key when fewer pickups are preferred.
enum { SETS_PER_SITE = 4, POOR_SETS = 2 };

// The bits of a stance, which is what the player can do next apart from its place and speed.
enum {
    GROUNDED = 1,
    JUMP_HELD = 2,
    RISING = 4,
    SUSPENDED = 8,
    STEER_LOCKED = 16,
    ON_WALL = 32,
    COYOTE = 64,
    TICKS_LEFT = 128
};

static uint64_t stanceOf(const KinTask *task, const KinPlayer *player) {
    const KinCell *state = kinStoreGet(task->controllerStates, task->player);
    const KinCell *contacts = kinStoreGet(task->contacts, task->player);
    uint64_t stance = player->isGrounded ? GROUNDED : 0;
    if (task->mayJumpInAir && !player->isGrounded && contacts && contacts[KIN_ON_WALL].bits) stance |= ON_WALL;
    if (!state) return stance;

    if (state[KIN_STATE_RISING].bits) stance |= RISING;
    if (state[KIN_STATE_SUSPENDED].bits) stance |= SUSPENDED;
    if (state[KIN_STATE_STEER_LOCK].number > 0) stance |= STEER_LOCKED;
    double ticksLeft = state[KIN_STATE_COYOTE].number / task->dt + 0.5;
    if (ticksLeft > 0.5 && !player->isGrounded) {
        bool isCounted = state[KIN_STATE_WALL].number == 0 && ticksLeft < LONG_COYOTE_TIME;
        stance |= isCounted ? COYOTE + TICKS_LEFT * (uint64_t)ticksLeft : TICKS_LEFT;
    }

    // Where no jump can start, it is all one whether the button is held.
    bool mayJump = player->isGrounded || stance >= COYOTE || task->mayJumpInAir;
    return state[KIN_STATE_JUMP_HELD].bits && mayJump ? stance | JUMP_HELD : stance;
}

// Fixed ground is a line or a plane, which is cheap to search finely. A mover sweeps as much room as the air has.
static double widthOfCell(const KinTask *task, const KinResolution *resolution, const KinView *view) {
    if (view->isInCoyoteTime) return kinMin(resolution->airWidth, 2 * resolution->ground);
    if (!view->player.isGrounded) return resolution->airWidth;
    const KinCell *contacts = kinStoreGet(task->contacts, task->player);
    bool isRiding = contacts && kinStoreGet(task->movers, contacts[KIN_CONTACT_IDS].bits);
    return isRiding ? resolution->air : resolution->ground;
}

// All values beyond those that the pass has room for are one.
static uint64_t readCounter(KinShared *shared, KinPass *pass, uint32_t number) {
    KinCounter *counter = &pass->counters.items[number];
    uint64_t key = kinKeyOf(kinDigestField(&shared->task, &shared->fields, counter->name), number, KIN_FOR_VALUE);
    if (counter->values == COUNTER_VALUES) return kinMapGet(&pass->records, key) ? key : 0;
    counter->values += kinMapAdd(&shared->task.host, &pass->records, key);
    return key;
}

void kinViewComplete(KinShared *shared, KinPass *pass, KinView *view) {
    KinTask *task = &shared->task;
    const KinResolution *resolution = &pass->resolution;
    const KinPlayer *player = &view->player;
    kinObjectsScan(task, &shared->objects, false);
    view->facts = 0;
    if (!task->isStock) {
        view->facts = kinDigestWord(kinDigestFacts(task, &shared->fields), shared->objects.destroyed);
    }
    view->base = view->facts;
    for (uint32_t number = 0; number < pass->counters.count; number++) {
        view->base = kinDigestWord(view->base, readCounter(shared, pass, number));
    }

    uint64_t stance = stanceOf(task, player);
    view->isInCoyoteTime = stance & COYOTE;
    view->mayStartJump = player->isGrounded || stance >= COYOTE;
    view->isRising = stance & RISING;
    view->isStanding = player->isGrounded || (player->isStill && (task->gravity == 0 || stance & SUSPENDED));

    uint64_t body = task->isStock ? view->base : kinDigestWord(view->base, kinSizeCell(&player->box, task->unit / 8));
    uint64_t place = kinPlaceCell(task, player->centre, widthOfCell(task, resolution, view), resolution->air);
    view->spot = kinKeyOf(body, stance, place);
    view->cell =
        kinDigestWord(view->spot, kinSpeedCell(task, player->velocity, resolution->speed, resolution->verticalSpeed));
    view->zone = 0;
    if (!task->isStock || shared->objects.moving.count > 0) {
        double size = kinMax(resolution->air, task->unit), speed = 10 * task->unit;
        view->zone = kinKeyOf(kinDigestWord(body, stance % TICKS_LEFT), kinPlaceCell(task, player->centre, size, size),
                              kinSpeedCell(task, player->velocity, speed, speed));
    }
}

// The keys of one state.
typedef struct Claimant {
    KinSearch *search;
    KinMap *claims;
    uint32_t pickups, limit;
} Claimant;

// More pickups are taken to be no worse on the way to the goal. So it is with fewer that the player may get stuck.
static bool claim(void *context, uint64_t key) {
    const Claimant *claimant = context;
    KinShared *shared = claimant->search->shared;
    KinHost *host = &shared->task.host;
    if (!kinTaskMindsPickups(&shared->task)) return kinMapAdd(host, claimant->claims, key);
    bool isNew = kinPickupsClaim(host, &shared->pickups, claimant->claims, key, claimant->pickups, KIN_PREFER_MORE,
                                 claimant->limit);
    if (claimant->search->purpose != KIN_TO_EXPLORE) return isNew;
    return kinPickupsClaim(host, &shared->pickups, claimant->claims, kinDigestWord(key, KIN_FOR_FEWER_PICKUPS),
                           claimant->pickups, KIN_PREFER_FEWER, POOR_SETS) ||
           isNew;
}

// Whether the player is faster than it has ever been at this spot and in this direction. A jump from there goes
// further, however little faster it is.
static bool beatsSpeed(KinShared *shared, KinPass *pass, const KinView *view) {
    const double *velocity = view->player.velocity;
    double speed = sqrt(velocity[KIN_X] * velocity[KIN_X] + velocity[KIN_Z] * velocity[KIN_Z]);
    uint64_t kinds = shared->pickups.sets.items[kinPickupsThatMatter(&shared->task, view->pickups)].kinds;
    uint64_t key = kinKeyOf(view->spot ^ kinds, kinHeadingOf(velocity), KIN_FOR_SPEED);
    uint32_t *record = kinMapAt(&shared->task.host, &pass->records, key);
    uint32_t steps = 1 + (uint32_t)(kinMin(speed / pass->resolution.speed, 64) / FASTER);
    bool isBeaten = *record != 0 && steps > *record;
    if (steps > *record) *record = steps;
    return isBeaten;
}

static bool beatsTime(KinShared *shared, KinPass *pass, const KinView *view, bool isNew) {
    uint32_t *record = kinMapAt(&shared->task.host, &pass->records, kinDigestWord(view->cell, KIN_FOR_TIME));
    bool isBeaten = view->time + 1 + SOONER <= *record;
    if (*record == 0 || isBeaten || (isNew && view->time + 1 < *record)) *record = view->time + 1;
    return isBeaten;
}

// New values make a state the only front-runner.
static bool isFrontRunner(KinShared *shared, KinPass *pass, const KinView *view) {
    if (kinMapAdd(&shared->task.host, &pass->records, kinDigestWord(view->base, KIN_FOR_LATEST))) {
        KinQueue *runners = &pass->frontRunners;
        while (runners->count > 0) kinTreeRelease(&shared->task, &shared->tree, runners->items[--runners->count].item);
        pass->latest = view->base;
    }
    return view->base == pass->latest;
}

KinNovelty kinViewClaim(KinSearch *search, KinPass *pass, const KinView *view) {
    KinShared *shared = search->shared;
    KinNovelty novelty = {.isFrontRunner = pass->kind == KIN_COUNTER_PASS && isFrontRunner(shared, pass, view)};

    Claimant claimant = {search, &pass->closed, view->pickups, pass->resolution.pickupSets};
    novelty.isNew = novelty.hasOwnCell = claim(&claimant, view->cell);
    if (view->zone) kinClaimSurroundings(shared, &pass->resolution, view, claim, &claimant, &novelty);
    if (!kinPassIsFine(pass)) return novelty;

    if (view->player.isGrounded || view->isInCoyoteTime) novelty.isNew |= beatsSpeed(shared, pass, view);
    if (kinPassIsRace(shared, pass)) novelty.isNew |= beatsTime(shared, pass, view, novelty.isNew);
    return novelty;
}

KinAnchor kinViewAnchor(const KinSearch *search, const KinPass *pass, const KinView *view) {
    const KinShared *shared = search->shared;
    const KinPlayer *player = &view->player;
    double size = shared->task.space.dimensions == 2 ? shared->task.unit / 2 : shared->task.unit;
    KinAnchor anchor = {
        .extraInput = pass->extraInput,
        .isStanding = view->isStanding,
        .isStill = player->isStill,
        .place = kinDigestWord(0, kinPlaceCell(&shared->task, player->centre, size, shared->task.unit / 2)),
        .box = player->box,
    };

    // Whether the player is stuck can depend on all of these at once. For getting to the goal, that would cost too
    // much.
    uint64_t surroundings = search->purpose == KIN_TO_REACH ? 0 : kinDigestSurroundings(shared);
    anchor.site = kinKeyOf(anchor.place + player->isStill, view->facts, surroundings);
    return anchor;
}

bool kinViewClaimSite(KinSearch *search, const KinView *view, const KinAnchor *anchor) {
    return claim(&(Claimant){search, &search->sites, view->pickups, SETS_PER_SITE}, anchor->site);
}
