#include "systems/hit_events.h"

void kinAddDistinctHit(KinHits *hits, uint32_t first, const KinHit *hit) {
    for (uint32_t at = first; at < hits->count; at++) {
        const KinHit *other = &hits->items[at];
        if (other->solid == hit->solid && other->part == hit->part && other->side == hit->side) return;
    }
    hits->items[hits->count++] = *hit;
}

// Each key has a body, the number of one of its hits or UINT64_MAX, and a bit for the side that touches.
static bool listTouches(const KinKinematics *system, const KinLedger *touching, bool keepsOld) {
    KinWorkspace *workspace = system->workspace;
    KinKeys *touches = &workspace->touches;
    uint32_t oldRows = keepsOld ? touching->table.count : 0;
    if (!KIN_RESERVE(kinMemoryOf(system), *touches, (size_t)touches->count + workspace->hits.count + oldRows))
        return false;
    for (uint32_t at = 0; at < workspace->hits.count; at++) {
        const KinHit *hit = &workspace->hits.items[at];
        touches->items[touches->count++] = (KinKey){hit->body, at, 1u << hit->side};
    }
    for (uint32_t row = 0; row < oldRows; row++) {
        const KinCell *cells = kinTableRow(&touching->table, row);
        touches->items[touches->count++] = (KinKey){cells[0].bits, UINT64_MAX, cells[1].bits};
    }
    kinKeysSort(touches);
    return true;
}

bool kinReportNewHits(const KinKinematics *system, KinLedger *touching, bool keepsOld) {
    KinWorkspace *workspace = system->workspace;
    KinKeys *touches = &workspace->touches;
    KinHits *reported = &workspace->reportedHits;
    KinTable *table = &touching->table;
    if (!listTouches(system, touching, keepsOld) || !kinTableReserve(table, touches->count) ||
        !KIN_RESERVE(kinMemoryOf(system), *reported, (size_t)reported->count + workspace->hits.count)) {
        return false;
    }

    // The keys of each body are merged into one, with all its sides.
    uint32_t bodies = 0;
    for (uint32_t at = 0; at < touches->count;) {
        KinId body = touches->items[at].first;
        uint32_t firstOfBody = reported->count;
        const KinCell *lastTick = kinLedgerGet(touching, body);
        uint64_t sides = 0, oldSides = lastTick ? lastTick[1].bits : 0;
        for (; at < touches->count && touches->items[at].first == body; at++) {
            KinKey touch = touches->items[at];
            sides |= touch.payload;
            if (touch.second == UINT64_MAX || (oldSides & touch.payload)) continue;
            kinAddDistinctHit(reported, firstOfBody, &workspace->hits.items[touch.second]);
        }
        touches->items[bodies++] = (KinKey){.first = body, .payload = sides};
    }

    for (uint32_t row = 0; row < bodies; row++) {
        const KinCell cells[2] = {{touches->items[row].first}, {touches->items[row].payload}};
        kinTableReplace(table, row, cells);
    }
    if (table->count < bodies) table->count = bodies;
    kinTableTruncate(table, bodies);
    return true;
}
