#include "solver/keep.h"

#include "solver/grains.h"

// In cells of distance: how far a crowded place is put back, how far a pickup brings a state forward, and how many
// ticks count as one cell in a race.
enum { CROWDING = 3, PICKUP = 4, TICKS_PER_CELL = 8 };

// More than any distance.
#define FAR 1e6

// The number of the pass that made a node which belongs to none.
enum { NO_PASS = 0 };

static uint32_t addNode(KinShared *shared, uint32_t parent, uint16_t action, const KinView *view) {
    KinNode node = {.parent = parent, .time = view->time, .pickups = view->pickups, .action = action, .pass = NO_PASS};
    return kinTreeAdd(&shared->task, &shared->tree, node);
}

static void solve(KinSearch *search, uint32_t parent, uint16_t action, const KinView *view) {
    search->solution = kinTreeHold(&search->shared->tree, addNode(search->shared, parent, action, view));
    search->isSolved = true;
}

bool kinKeepOutcome(KinSearch *search, uint32_t parent, uint16_t action, KinView *view, KinVerdict verdict) {
    KinShared *shared = search->shared;
    KinTask *task = &shared->task;
    if (search->purpose == KIN_TO_ESCAPE && verdict != KIN_PLAYING) solve(search, parent, action, view);
    if (verdict == KIN_DEAD) return false;

    if (task->pickups->members != shared->pickups.sets.items[view->pickups].tagged) {
        view->pickups = kinPickupsCollected(task, &shared->pickups);
    }
    if (search->purpose != KIN_TO_ESCAPE) kinFindingsAddPlace(task, &shared->findings, view->player.centre);
    if (!search->isSolved && kinTaskIsSolved(task, verdict, &view->player)) {
        if (search->purpose != KIN_TO_EXPLORE) solve(search, parent, action, view);
        if (search->purpose != KIN_TO_REACH) return false;
    }
    return verdict == KIN_PLAYING;
}

bool kinIsOutOfRange(const KinSearch *search, const KinPass *pass, const KinView *view) {
    const KinShared *shared = search->shared;
    if (!kinPassIsFine(pass) || search->purpose == KIN_TO_ESCAPE) return false;
    return !kinFrontierIsInRange(&shared->task, &shared->frontier, &view->player, view->mayStartJump);
}

// The lower, the sooner a state is expanded. Nearness to the goal comes first, but every state that is kept in a place
// puts that place back, so a dead end or a locked door cannot hold the search for long.
static double priorityOf(KinShared *shared, KinPass *pass, const KinView *view) {
    uint32_t place = kinLatticeCellAt(&shared->distances.lattice, view->player.centre);
    double priority = shared->distances.values.items[place];
    uint64_t crowd = view->base;
    if (kinTaskMindsPickups(&shared->task)) {
        // The fullest set makes the others needless, so a pass that may have to see everything begins with it.
        const KinPickupSet *set = &shared->pickups.sets.items[view->pickups];
        priority -= (kinPassIsFine(pass) ? FAR : PICKUP) * set->size;
        crowd ^= set->kinds;
    }
    if (kinPassIsRace(shared, pass)) return priority + (double)view->time / TICKS_PER_CELL;
    crowd = kinDigestWord(crowd, 2 * (uint64_t)place + view->mayStartJump);
    return priority + CROWDING * sqrt(++*kinMapAt(&shared->task.host, &pass->records, crowd));
}

static void enqueue(KinShared *shared, KinPass *pass, uint32_t node, const KinView *view, KinNovelty novelty,
                    bool isOutOfRange) {
    KinHost *host = &shared->task.host;
    kinQueuePush(host, &pass->open, kinTreeHold(&shared->tree, node),
                 priorityOf(shared, pass, view) + (isOutOfRange ? FAR : 0));
    if (novelty.isFrontRunner) kinQueuePush(host, &pass->frontRunners, kinTreeHold(&shared->tree, node), view->time);
}

static void addAnchor(KinSearch *search, KinAnchor anchor, uint32_t node) {
    KinShared *shared = search->shared;
    anchor.node = kinTreeHold(&shared->tree, node);
    KIN_PUSH(&shared->task.host, search->anchors, anchor);
    if (search->purpose != KIN_TO_ESCAPE && anchor.isStill && anchor.isStanding) {
        kinFrontierCover(&shared->task, &shared->frontier, &anchor.box);
    }
}

static bool isNearest(KinSearch *search, const KinView *view) {
    KinShared *shared = search->shared;
    if (search->purpose != KIN_TO_REACH || search->isSolved) return false;
    double distance = shared->distances.values.items[kinLatticeCellAt(&shared->distances.lattice, view->player.centre)];
    return kinFindingsIsNearest(&shared->task, &shared->findings, &view->player, distance);
}

static bool isSafe(const KinSearch *search, const KinView *view, const KinAnchor *anchor) {
    return search->safeSites && anchor->isStill &&
           kinPickupsAreClaimed(&search->shared->pickups, search->safeSites, anchor->site,
                                kinPickupsThatMatter(&search->shared->task, view->pickups), KIN_PREFER_FEWER);
}

KinFate kinKeep(KinSearch *search, KinPass *pass, uint32_t parent, uint16_t action, const KinView *view,
                uint32_t *node) {
    KinShared *shared = search->shared;
    KinAnchor anchor = {0};
    if (view->isStanding) anchor = kinViewAnchor(search, pass, view);
    if (isSafe(search, view, &anchor)) {
        solve(search, parent, action, view);
        return KIN_DEAD_END;
    }

    bool isAnchor = view->isStanding && kinViewClaimSite(search, view, &anchor);
    bool isOutOfRange = kinIsOutOfRange(search, pass, view), isDropped = isOutOfRange && pass->kind == KIN_FINE_PASS;
    KinNovelty novelty = isDropped ? (KinNovelty){0} : kinViewClaim(search, pass, view);
    bool isKept = novelty.isNew || isAnchor, isNearer = isNearest(search, view);
    if (isKept || isNearer) *node = addNode(shared, parent, action, view);
    if (isNearer) kinFindingsSetNearest(&shared->task, &shared->tree, &shared->findings, *node);
    if (!isKept) return isDropped ? KIN_DEAD_END : KIN_MERGED;

    KinNode *kept = &shared->tree.items[*node];
    kept->pass = pass->number;
    kept->hasOwnCell = novelty.hasOwnCell;
    kept->isEventful = novelty.isEventful;
    shared->states++;
    enqueue(shared, pass, *node, view, novelty, isOutOfRange);
    if (isAnchor) addAnchor(search, anchor, *node);
    if (search->purpose != KIN_TO_ESCAPE) {
        kinFindingsSample(&shared->task, &shared->tree, &shared->findings, *node, view->facts);
    }
    return KIN_KEPT;
}

void kinKeepStart(KinSearch *search, uint32_t node, const KinView *view) {
    KinShared *shared = search->shared;
    KinAnchor anchor = kinViewAnchor(search, &search->passes.items[0], view);
    if (view->isStanding) kinViewClaimSite(search, view, &anchor);

    // The node may be from a pass of another search, whose number means nothing here.
    shared->tree.items[node].pass = NO_PASS;
    addAnchor(search, anchor, node);
    if (isNearest(search, view)) kinFindingsSetNearest(&shared->task, &shared->tree, &shared->findings, node);
    if (search->purpose != KIN_TO_ESCAPE) kinFindingsAddPlace(&shared->task, &shared->findings, view->player.centre);
}

void kinKeepAgain(KinSearch *search, KinPass *pass, uint32_t node, const KinView *view) {
    bool isOutOfRange = kinIsOutOfRange(search, pass, view);
    if (isOutOfRange && pass->kind == KIN_FINE_PASS) return;
    KinNovelty novelty = kinViewClaim(search, pass, view);
    if (novelty.isNew) enqueue(search->shared, pass, node, view, novelty, isOutOfRange);
}
