#include "systems/shove_log.h"

#include "systems/body_fields.h"

KinShovedBody *kinListShoved(const KinKinematics *system, KinId id, uint32_t trailCount) {
    KinShovedBodies *shoved = &system->workspace->shoved;
    KinShovedBody *record = kinShovedFind(shoved, id);
    if (record) return record;
    if (!KIN_RESERVE(kinMemoryOf(system), shoved->list, shoved->list.count + 1) ||
        !KIN_RESERVE(kinMemoryOf(system), shoved->placeOfSlot, kinSlotOf(id) + 1)) {
        return NULL;
    }
    shoved->placeOfSlot.items[kinSlotOf(id)] = shoved->list.count;
    record = &shoved->list.items[shoved->list.count++];
    *record = (KinShovedBody){.id = id, .trailsBefore = trailCount};
    const KinVectorStore *position = &system->space.position;
    kinVectorRead(position, kinStoreGet(position->store, id), system->space.dimensions, record->start);
    for (int axis = 0; axis < 3; axis++) record->end[axis] = record->start[axis];
    return record;
}

void kinUndoShoves(const KinKinematics *system) {
    KinShovedBodies *shoved = &system->workspace->shoved;
    while (shoved->undo.count > 0) {
        const KinUndo *undo = &shoved->undo.items[--shoved->undo.count];
        KinShovedBody *record = &shoved->list.items[undo->body];
        kinStorePosition(system, record->id, undo->at);
        record->blockedWays = 0;
        for (int axis = 0; axis < 3; axis++) {
            record->end[axis] = undo->at[axis];
            record->received[axis] = undo->received[axis];
        }
    }
    KinPushFrames *frames = &system->workspace->pushFrames;
    while (frames->count > 0) kinShovedFind(shoved, frames->items[--frames->count].id)->isMoving = false;
    system->workspace->riders.count = 0;
}

void kinMendTrails(KinShovedBodies *shoved, KinTrailWriter *trails) {
    for (uint32_t row = 0; shoved->list.count > 0 && row < trails->count; row++) {
        const KinCell *trail = kinTableRow(trails->table, row);
        KinShovedBody *record = kinShovedFind(shoved, trail[KIN_TRAIL_ID].bits);
        if (!record) continue;
        // A trail from before the body was listed has the right start. One from after that was written by coasting, and
        // has the right end unless the body was shoved again.
        KinCell *cells = kinTableEdit(trails->table, row);
        bool isEarlier = row < record->trailsBefore;
        for (int axis = 0; axis < 3; axis++) {
            if (!isEarlier) cells[KIN_TRAIL_FROM + axis].number = record->start[axis];
            if (isEarlier || record->lastMovedAt > row) cells[KIN_TRAIL_TO + axis].number = record->end[axis];
        }
        record->hasTrail = true;
    }
    for (uint32_t at = 0; at < shoved->list.count; at++) {
        const KinShovedBody *record = &shoved->list.items[at];
        if (!record->hasTrail && kinPointsDiffer(record->start, record->end, 3)) {
            kinTrailAdd(trails, record->id, record->start, record->end);
        }
    }
}
