#include "systems/trigger.h"

#include "base/digest.h"
#include "space/grid/overlap.h"
#include "space/impact.h"
#include "systems/ledgers.h"

// A pair's row. Saves store these numbers.
enum { PAIR_A, PAIR_B, PAIR_STATE };
enum { OVER, INSIDE, EXIT_DUE, ENTER_DUE, STAY_DUE };

typedef struct Search {
    const KinTrigger *trigger;
    KinKeys *found; // the ranks of a and b, and their slots
    KinMemory *memory;
    KinWorkspace *workspace;
} Search;

static bool addPair(const Search *search, KinId a, uint64_t rankA, KinId b, uint64_t rankB) {
    if (a == b) return true;
    bool swap = search->trigger->a == search->trigger->b && rankA > rankB;
    uint64_t slots = (uint64_t)kinSlotOf(swap ? b : a) << 32 | kinSlotOf(swap ? a : b);
    return kinKeysAdd(search->memory, search->found, (KinKey){swap ? rankB : rankA, swap ? rankA : rankB, slots});
}

// Whether one of the two, going from its box by `motion`, ever overlaps the other.
static bool overlapOnTheWay(const KinBox *moving, const double motion[3], const KinBox *other) {
    KinObstacle obstacle = {.box = *other};
    KinImpact impact;
    return kinTimeOfImpact(&obstacle, moving, motion, &impact) && impact.entry < 1;
}

// What decides whether a member overlaps another.
typedef struct Meeting {
    double margin; // It is added to the box of `a`, or along a trail to the member's own.
    int dimensions;
    bool isA, hasTrail;
    double motion[3]; // along the trail
    const KinBox *box;
    const KinProxy *other;
    const KinGrid *otherGrid;
} Meeting;

KIN_INLINE bool boxesMeet(const Meeting *meeting, const KinBox *box, const KinBox *other) {
    bool growsOwn = meeting->isA || meeting->hasTrail;
    KinBox grown = kinBoxGrown(growsOwn ? *box : *other, meeting->margin, meeting->dimensions);
    if (meeting->hasTrail) return overlapOnTheWay(&grown, meeting->motion, other);
    return kinBoxOverlaps(&grown, growsOwn ? other : box);
}

// Whether some cell of a grid passes a test, of those near a box that moves along the trail, or with -1 against it.
static bool hasCell(const Meeting *meeting, const KinGrid *grid, const KinBox *gridBox, const KinBox *box, double sign,
                    KinCellTest *test) {
    const double *motion = meeting->motion;
    KinPath path = {kinBoxPadded(kinBoxGrown(*box, meeting->margin, meeting->dimensions), meeting->dimensions),
                    {sign * motion[KIN_X], sign * motion[KIN_Y], sign * motion[KIN_Z]}};
    return kinGridHasCell(grid, gridBox, &path, test, meeting);
}

static bool meetsOthersCell(const void *context, const KinBox *cell) {
    const Meeting *meeting = context;
    return boxesMeet(meeting, meeting->box, cell);
}

// `box` is the member's, or that of one of its cells.
static bool meetsOther(const void *context, const KinBox *box) {
    Meeting meeting = *(const Meeting *)context;
    if (!meeting.otherGrid) return boxesMeet(&meeting, box, &meeting.other->box);
    meeting.box = box;
    return hasCell(&meeting, meeting.otherGrid, &meeting.other->box, box, 1, meetsOthersCell);
}

// A grid overlaps by its cells that are not empty. This is for two members whose whole boxes meet.
KIN_NOINLINE static bool cellsMeet(Meeting meeting, const KinWorld *world, KinId id, const KinProxy *other) {
    const KinGrid *grid = kinGridIn(world, id, meeting.dimensions);
    meeting.other = other;
    meeting.otherGrid = kinGridIn(world, other->id, meeting.dimensions);
    if (!grid) return !meeting.otherGrid || meetsOther(&meeting, meeting.box);
    return id != other->id && hasCell(&meeting, grid, meeting.box, &other->box, -1, meetsOther);
}

// Pairs one member of `own` with the members of the other tag: where it is, or else along its trail.
KIN_INLINE bool findPartners(const Search *search, const KinStore *own, KinIndex *others, KinNeighbourCache *cache,
                             KinId id, const KinCell *trail, int dimensions) {
    const KinTrigger *trigger = search->trigger;
    const KinCell *member = kinStoreGet(own, id);
    KinPlace place;
    if (!member || !kinSpacePlace(&trigger->space, id, dimensions, &place)) return true;

    double motion[3] = {0};
    for (int axis = 0; trail && axis < dimensions; axis++) {
        place.at[axis] = trail[KIN_TRAIL_FROM + axis].number;
        motion[axis] = trail[KIN_TRAIL_TO + axis].number - place.at[axis];
    }
    bool isA = own == trigger->a;
    KinBox box = kinPlaceBox(&place), grown = kinBoxGrown(box, trigger->margin, dimensions);
    KinBox region = kinBoxPadded(trail ? kinBoxSwept(grown, motion, dimensions) : grown, dimensions);
    if (!cache) kinIndexFindFixed(others, &region, KIN_NO_FILTER);
    else if (!kinNeighboursFind(cache, others, &region, region.low[KIN_Y], KIN_NO_FILTER, NULL, dimensions))
        return false;
    kinIndexAddMoving(others, &region, KIN_NO_FILTER);
    if (others->found.count == 0) return true;

    Meeting meeting = {trigger->margin, dimensions, isA, trail != NULL, {motion[0], motion[1], motion[2]}, .box = &box};
    for (uint32_t found = 0; found < others->found.count; found++) {
        const KinProxy *other = kinIndexFound(others, found);
        bool overlaps = boxesMeet(&meeting, &box, &other->box) &&
                        (!own->world->byKey[KIN_GRID] || cellsMeet(meeting, own->world, id, other));
        if (overlaps && !(isA ? addPair(search, id, kinStampOf(member), other->id, other->rank)
                              : addPair(search, other->id, other->rank, id, kinStampOf(member)))) {
            return false;
        }
    }
    return true;
}

static KinStore *opposite(const KinTrigger *trigger, const KinStore *tag) {
    return tag == trigger->a ? trigger->b : trigger->a;
}

// One player among ten thousand coins costs one search, whichever of the two is `a`.
static bool findOverlaps(const Search *search) {
    const KinTrigger *trigger = search->trigger;
    const KinStore *fewer = trigger->a->members <= trigger->b->members ? trigger->a : trigger->b;
    KinIndex *others = kinIndexOf(&trigger->space, opposite(trigger, fewer));
    KinBodyCaches *caches = others ? kinCachesFor(search->workspace, others, fewer) : NULL;
    bool found = caches != NULL, isFlat = trigger->space.dimensions == 2;
    for (uint32_t row = 0; found && row < fewer->table.count; row++) {
        KinNeighbourCache *cache = &caches->neighbours.items[row];
        KinId id = kinStoreIdAt(fewer, row);
        found = isFlat ? findPartners(search, fewer, others, cache, id, NULL, 2)
                       : findPartners(search, fewer, others, cache, id, NULL, 3);
    }
    return found;
}

// Pairs the members of `own` with what they passed, by the trails in the ledgers of one kind.
static bool findCrossingsIn(const Search *search, const KinStore *own, KinLedgerNumber kind) {
    const KinTrigger *trigger = search->trigger;
    KinLedgerRange ledgers = kinLedgersOf(own->world, &kinLedgerKinds[kind], kinSpaceKey(&trigger->space));
    KinIndex *others = NULL;
    for (uint32_t number = 0; number < ledgers.count; number++) {
        const KinLedger *ledger = ledgers.items[number];
        for (uint32_t row = 0; row < ledger->table.count; row++) {
            const KinCell *trail = kinTableRow(&ledger->table, row);
            if (!kinStoreGet(own, trail[KIN_TRAIL_ID].bits)) continue;
            if (!others) others = kinIndexOf(&trigger->space, opposite(trigger, own));
            KinId id = trail[KIN_TRAIL_ID].bits;
            if (!others || !findPartners(search, own, others, NULL, id, trail, trigger->space.dimensions)) return false;
        }
    }
    return true;
}

static bool findCrossings(const Search *search, const KinStore *own) {
    return findCrossingsIn(search, own, KIN_TRAILS) && findCrossingsIn(search, own, KIN_MOVES);
}

static bool findPairs(const Search *search) {
    const KinTrigger *trigger = search->trigger;
    KinKeys *found = search->found;
    found->count = 0;
    if (trigger->a->members == 0 || trigger->b->members == 0) return true;
    if (!findOverlaps(search)) return false;
    if (trigger->swept && !findCrossings(search, trigger->a)) return false;
    if (trigger->swept && trigger->a != trigger->b && !findCrossings(search, trigger->b)) return false;

    kinKeysSort(found);
    const KinCell *entities = trigger->a->world->entities.cells;
    uint32_t kept = 0;
    for (uint64_t at = 0, last = 0; at < found->count; at++) {
        uint64_t slots = found->items[at].payload;
        if (slots != last)
            found->items[kept++] = (KinKey){entities[slots >> 32].bits, entities[(uint32_t)slots].bits, 0};
        last = slots;
    }
    found->count = kept;
    return true;
}

static bool hasEntered(const KinCell *pair) {
    uint64_t state = pair[PAIR_STATE].bits;
    return state == INSIDE || state == EXIT_DUE || state == STAY_DUE;
}

static void dropThoseOver(KinTable *table) {
    uint32_t kept = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        if (kinTableRow(table, row)[PAIR_STATE].bits != OVER) kinTableCopyRow(table, kept++, row);
    }
    kinTableTruncate(table, kept);
}

// Leaves the pairs that have parted, and then those that were found, each with what is due.
static void rewritePairs(const KinTrigger *trigger, KinWorkspace *workspace, KinTable *table) {
    KinKeys *known = &workspace->knownPairs, *found = &workspace->foundPairs;
    known->count = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        KinCell *pair = kinTableEdit(table, row);
        bool entered = hasEntered(pair);
        if (entered) known->items[known->count++] = (KinKey){pair[PAIR_A].bits, pair[PAIR_B].bits, row};
        pair[PAIR_STATE].bits = entered ? EXIT_DUE : OVER;
    }
    kinKeysSort(known);
    for (uint32_t at = 0; at < found->count; at++) {
        KinKey *pair = &found->items[at];
        const KinKey *match = kinKeysFind(known, pair->first, pair->second);
        if (!match && trigger->a == trigger->b) match = kinKeysFind(known, pair->second, pair->first);
        if (match) kinTableEdit(table, (uint32_t)match->payload)[PAIR_STATE].bits = OVER;
        pair->payload = match ? STAY_DUE : ENTER_DUE;
    }
    dropThoseOver(table);
    for (uint32_t at = 0; at < found->count; at++) {
        KinCell *pair = kinTableAppend(table);
        pair[PAIR_A].bits = found->items[at].first;
        pair[PAIR_B].bits = found->items[at].second;
        pair[PAIR_STATE].bits = found->items[at].payload;
    }
}

bool kinTriggerFind(const KinTrigger *trigger, KinWorkspace *workspace, KinEvents *events) {
    KinWorld *world = trigger->a->world;
    // The tags are part of the name, so that two triggers that were both left with the default name keep apart.
    uint64_t owner = kinDigestWord(kinDigestWord(trigger->nameDigest, trigger->a->nameDigest), trigger->b->nameDigest);
    KinLedger *pairs = kinLedgerOpen(world, &kinLedgerKinds[KIN_PAIRS], kinSpaceKey(&trigger->space), owner);
    Search search = {trigger, &workspace->foundPairs, kinWorldMemory(world), workspace};
    if (!pairs || !findPairs(&search) || !KIN_RESERVE(search.memory, workspace->knownPairs, pairs->table.count) ||
        !kinTableReserve(&pairs->table, (size_t)pairs->table.count + workspace->foundPairs.count)) {
        return false;
    }
    rewritePairs(trigger, workspace, &pairs->table);
    *events = (KinEvents){world, pairs, KIN_EXIT, 0};
    return true;
}

bool kinTriggerNext(KinEvents *events, KinEvent *event) {
    static const uint64_t due[KIN_EVENT_KINDS] = {
        [KIN_EXIT] = EXIT_DUE, [KIN_ENTER] = ENTER_DUE, [KIN_STAY] = STAY_DUE};
    KinTable *table = &events->pairs->table;
    for (; events->kind < KIN_EVENT_KINDS; events->kind++, events->row = 0) {
        while (events->row < table->count) {
            if (kinTableRow(table, events->row++)[PAIR_STATE].bits != due[events->kind]) continue;
            KinCell *pair = kinTableEdit(table, events->row - 1);
            *event = (KinEvent){events->kind, pair[PAIR_A].bits, pair[PAIR_B].bits};
            bool alive = kinEntityIsAlive(events->world, event->a) && kinEntityIsAlive(events->world, event->b);
            pair[PAIR_STATE].bits = event->kind == KIN_STAY || (event->kind == KIN_ENTER && alive) ? INSIDE : OVER;
            if (alive || event->kind == KIN_EXIT) return true;
        }
    }
    dropThoseOver(table);
    return false;
}
