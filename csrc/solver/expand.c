#include "solver/expand.h"

#include "solver/grains.h"
#include "solver/keep.h"

// In ticks: how long an action is held at most, and how long while it finds nothing new.
enum { LONGEST_HOLD = 120, PATIENCE = 30 };

// In ticks: how long the player waits in each zone for something new to come round; the same where a clock may be
// running unseen; and that again in the first zone.
enum { WAIT = 240, WAIT_FOR_COUNTERS = 600, FIRST_WAIT = 3600 };

// An action that is being held.
typedef struct Hold {
    KinSearch *search;
    KinPass *pass;
    uint16_t action;
    uint32_t origin; // The node that it started from.
    bool isLeap;     // It started from the ground without braking or turning.
    bool isWait;
    uint32_t patience;

    KinView view; // The player, the pickups and the time are up to date. The rest is from the last look.
    uint32_t ticks;

    // The state at the last look.
    uint32_t lookedAt;
    KinPlayer looked;

    // The last state that was kept, or else the origin.
    uint32_t node, keptAt;
    uint64_t keptCell, keptZone;
    bool hasOwnCell, isEventful;
} Hold;

static uint32_t patienceAtRest(KinShared *shared, KinPass *pass, const KinView *view) {
    if (!view->zone) return PATIENCE;
    uint32_t size = shared->pickups.sets.items[kinPickupsThatMatter(&shared->task, view->pickups)].size;

    // A counter pass has all its zones anew for each value, so it waits only once for each.
    bool isCounting = pass->kind == KIN_COUNTER_PASS;
    uint64_t key = kinKeyOf(isCounting ? view->base : view->zone, size, KIN_FOR_WAITING);
    if (!kinMapAdd(&shared->task.host, &pass->records, key)) return PATIENCE;
    if (isCounting) return WAIT;
    bool isFirst = !pass->hasWaited;
    pass->hasWaited = true;
    if (shared->fields.counters.count == 0) return WAIT;
    return isFirst && pass->kind == KIN_FINE_PASS ? FIRST_WAIT : WAIT_FOR_COUNTERS;
}

static bool isLookDue(const Hold *hold) {
    const KinResolution *resolution = &hold->pass->resolution;
    bool isGrounded = hold->view.player.isGrounded;
    if (hold->view.isInCoyoteTime || isGrounded != hold->looked.isGrounded) return true;
    return hold->ticks - hold->lookedAt >= (isGrounded ? resolution->groundTicks : resolution->airTicks);
}

static bool hasSameHorizontalVelocity(const KinPlayer *a, const KinPlayer *b) {
    return a->velocity[KIN_X] == b->velocity[KIN_X] && a->velocity[KIN_Z] == b->velocity[KIN_Z];
}

// Whether to go on after a look at a state that was not kept.
static bool isPromising(const Hold *hold) {
    const KinView *view = &hold->view;
    const KinPlayer *player = &view->player;
    if (player->isGrounded ? !hasSameHorizontalVelocity(player, &hold->looked) : hold->isLeap) return true;

    // A slow player takes several looks to get out of its cell. One that stands in a still world never will.
    if (!view->zone && player->isStill && kinBoxContains(&player->box, &hold->looked.box, 3)) return false;
    bool hasNotLeft = hold->hasOwnCell ? view->cell == hold->keptCell : view->zone == hold->keptZone;
    return (hasNotLeft || (hold->isWait && player->isStill)) && hold->ticks - hold->keptAt < hold->patience;
}

static void noteKept(Hold *hold, uint32_t node) {
    KinNode *nodes = hold->search->shared->tree.items;
    bool isOfThisPass = nodes[node].pass == hold->pass->number;
    hold->node = node;
    hold->keptAt = hold->ticks;
    hold->keptCell = hold->view.cell;
    hold->keptZone = hold->view.zone;
    hold->hasOwnCell = !isOfThisPass || nodes[node].hasOwnCell;
    hold->isEventful = isOfThisPass && nodes[node].isEventful;
}

static void markFollowed(const Hold *hold) {
    if (hold->node != hold->origin) hold->search->shared->tree.items[hold->node].followed = hold->action;
}

// Offers the state to the pass, and returns whether to go on.
static bool look(Hold *hold) {
    const KinPlayer *player = &hold->view.player;
    kinViewComplete(hold->search->shared, hold->pass, &hold->view);
    uint32_t node;
    KinFate fate = kinKeep(hold->search, hold->pass, hold->node, hold->action, &hold->view, &node);
    if (fate == KIN_KEPT) {
        markFollowed(hold);
        noteKept(hold, node);
    }
    if (fate == KIN_DEAD_END) return false;

    bool isWatching = hold->action == KIN_WAIT_ACTION && hold->isEventful && hold->ticks - hold->keptAt < PATIENCE;
    bool hasLanded = player->isGrounded && !hold->looked.isGrounded;
    bool isTooLong = hold->ticks >= LONGEST_HOLD && !(hold->isWait && player->isStill);
    bool goesOn = isWatching || (!hasLanded && !isTooLong && (fate == KIN_KEPT || isPromising(hold)));
    hold->looked = *player;
    hold->lookedAt = hold->ticks;
    return goesOn;
}

// Goes on with an action whose first tick has been played.
static void holdOn(Hold *hold, KinVerdict verdict) {
    KinShared *shared = hold->search->shared;
    KinTask *task = &shared->task;
    for (;; verdict = kinTaskStep(task, hold->action, &hold->view.player)) {
        hold->ticks++;
        hold->view.time++;
        if (!kinKeepOutcome(hold->search, hold->node, hold->action, &hold->view, verdict)) break;
        if (task->ticks >= task->maxTicks || (isLookDue(hold) && !look(hold))) break;
    }
    if (hold->ticks > hold->keptAt) markFollowed(hold);
}

// Only of a stock scene is it known beforehand that a button can do nothing.
static bool isWorthTrying(const KinTask *task, const KinPass *pass, KinAction action, const KinView *view) {
    bool isOfPass = action.extraInput == KIN_NO_EXTRA_INPUT || pass->extraInput == KIN_ALL_INPUTS ||
                    pass->extraInput == action.extraInput;
    if (!isOfPass || !task->isStock) return isOfPass;
    if (action.drops) return view->player.isGrounded && !action.jumps;
    return !action.jumps || view->mayStartJump || view->isRising || task->mayJumpInAir;
}

// A button that changes nothing on its first tick is not held any longer.
static bool hasNewEffect(KinSearch *search, uint32_t node, KinAction action, const KinPlayer *player) {
    KinShared *shared = search->shared;
    uint64_t effect = action.steering;
    if (shared->task.isStock) {
        KinCell height = {.number = player->centre[KIN_Y]}, upward = {.number = player->velocity[KIN_Y]};
        effect = kinKeyOf(effect, height.bits, upward.bits);
    } else {
        effect ^= kinDigestEffects(&shared->task, &shared->fields, shared->tree.items[node].snapshot);
    }
    for (uint32_t number = 0; number < search->effects.count; number++) {
        if (search->effects.items[number] == effect) return false;
    }
    KIN_PUSH(&shared->task.host, search->effects, effect);
    return true;
}

static double horizontalDot(const KinPlayer *a, const KinPlayer *b) {
    return a->velocity[KIN_X] * b->velocity[KIN_X] + a->velocity[KIN_Z] * b->velocity[KIN_Z];
}

static KinView viewOf(KinShared *shared, KinPass *pass, uint32_t node) {
    const KinNode *state = &shared->tree.items[node];
    KinView view = {.pickups = state->pickups, .time = state->time};
    kinSnapshotRestore(state->snapshot);
    kinTaskReadPlayer(&shared->task, &view.player);
    kinViewComplete(shared, pass, &view);
    return view;
}

void kinPassExpand(KinSearch *search, KinPass *pass, uint32_t node) {
    KinShared *shared = search->shared;
    KinTask *task = &shared->task;
    KinView origin = viewOf(shared, pass, node);
    if (kinIsOutOfRange(search, pass, &origin) && pass->kind == KIN_FINE_PASS) return;

    const KinPlayer *before = &origin.player;
    if (before->isGrounded) shared->leastGrip = kinMin(shared->leastGrip, kinTaskGrip(task));
    bool isOfThisPass = shared->tree.items[node].pass == pass->number;
    uint32_t followed = isOfThisPass ? shared->tree.items[node].followed : KIN_NO_ACTION;
    double squaredSpeed = horizontalDot(before, before), gentlest = INFINITY;
    search->effects.count = 0;
    for (uint16_t action = 0; action < task->actions.count && task->ticks < task->maxTicks; action++) {
        if (!isWorthTrying(task, pass, task->actions.items[action], &origin)) continue;
        Hold hold = {search, pass, action, node, .view = origin, .looked = *before};
        const KinPlayer *after = &hold.view.player;
        kinSnapshotRestore(shared->tree.items[node].snapshot);
        KinVerdict verdict = kinTaskStep(task, action, &hold.view.player);
        if (horizontalDot(after, after) > 0) gentlest = kinMin(gentlest, horizontalDot(after, after));
        if (verdict == KIN_PLAYING && !hasNewEffect(search, node, task->actions.items[action], after)) continue;
        if (action == followed) continue;

        noteKept(&hold, node);
        hold.isLeap =
            (before->isGrounded || origin.isInCoyoteTime) && horizontalDot(before, after) >= 0.999 * squaredSpeed;
        hold.isWait = before->isStill && action == KIN_WAIT_ACTION;
        hold.patience = hold.isWait ? patienceAtRest(shared, pass, &origin) : PATIENCE;
        holdOn(&hold, verdict);
        if (search->isSolved && search->purpose == KIN_TO_ESCAPE) return;
    }

    double *steering = before->isGrounded ? &shared->groundSteering : &shared->airSteering;
    if (squaredSpeed == 0) *steering = kinMax(*steering, gentlest < INFINITY ? sqrt(gentlest) : 0);
}

void kinPassAnchorStart(KinSearch *search, uint32_t node) {
    KinView view = viewOf(search->shared, &search->passes.items[0], node);
    kinKeepStart(search, node, &view);
}

void kinPassTakeAnchor(KinSearch *search, KinPass *pass, uint32_t node) {
    KinView view = viewOf(search->shared, pass, node);
    kinKeepAgain(search, pass, node, &view);
}
