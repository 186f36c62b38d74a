#include "ecs/store.h"

#include <string.h>

#include "base/digest.h"
#include "ecs/validate.h"
#include "ecs/watcher.h"
#include "ecs/world.h"

static void replacingRow(KinTable *table, uint32_t row, const KinCell *before, const KinCell *after) {
    KinStore *store = (KinStore *)table;
    KinId leaving = before[KIN_ROW_ID].bits, coming = after[KIN_ROW_ID].bits;
    if (leaving) {
        kinStoreNotify(store, leaving);
        // Rows are replaced in any order, so its slot may already lead to a new row.
        uint32_t *place = &store->rowOfSlot.items[kinSlotOf(leaving)];
        if (*place == row + 1) *place = 0;
        store->members--;
    }
    if (coming) {
        store->rowOfSlot.items[kinSlotOf(coming)] = row + 1;
        store->members++;
        if (coming != leaving) kinStoreNotify(store, coming);
    } else if (row < store->firstHole) {
        store->firstHole = row;
    }
}

void kinStoreInit(KinStore *store, KinWorld *world, const KinSchema *schema) {
    *store = (KinStore){.firstHole = UINT32_MAX,
                        .schema = schema,
                        .world = world,
                        .notes = &world->notes,
                        .nameDigest = kinDigestName(schema->name)};
    kinTableInit(&store->table, world->heap, KIN_ROW_FIELDS + schema->fieldCount, replacingRow);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (kinIsCounted(schema->fields[field].type)) store->table.references = schema;
    }
    for (const KinWatcher *watcher = world->watchers; watcher; watcher = watcher->next) {
        store->watched |= kinWatcherFollows(watcher, store);
    }
}

void kinStoreRelease(KinStore *store) {
    kinTableRelease(&store->table);
    KIN_FREE_LIST(&store->table.heap->memory, store->rowOfSlot);
    store->members = 0;
}

bool kinStoreReserve(KinStore *store, KinId id) {
    return KIN_RESERVE(&store->table.heap->memory, store->rowOfSlot, kinSlotOf(id) + 1) &&
           kinTableReserve(&store->table, (size_t)store->table.count + 1);
}

void kinStoreNotify(const KinStore *store, KinId id) {
    if (!store->watched) return;
    for (KinWatcher *watcher = store->world->watchers; watcher; watcher = watcher->next) {
        if (store == watcher->tag) store->notes->items[kinSlotOf(id)].mayBeWatched = true;
        if (store == watcher->tag ||
            (kinWatcherFollows(watcher, store) && kinStoreFindSlot(watcher->tag, kinSlotOf(id)))) {
            kinWatcherMark(watcher, store, kinSlotOf(id));
        }
    }
}

void kinStoreWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values) {
    KinCell *fields = kinStoreEdit(store, id);
    for (uint32_t field = first; field < first + count; field++, values++) {
        KinType type = store->schema->fields[field].type;
        if (kinIsCounted(type)) {
            kinCellRetain(store->table.heap, type, *values);
            kinCellRelease(store->table.heap, type, fields[field]);
        }
        // Adding zero turns a negative zero into zero, so that equal numbers always have equal hashes.
        if (type == KIN_NUMBER) fields[field].number = values->number + 0;
        else fields[field] = *values;
    }
}

static void validateNowAndThen(KinStore *store) {
    if (kinIsValidationDue(&store->changesSinceValidation, store->rowOfSlot.capacity)) kinValidateStore(store);
}

void kinStorePut(KinStore *store, KinId id, const KinCell *fields) {
    KIN_ASSERT(kinEntityIsAlive(store->world, id));
    if (!kinStoreGet(store, id)) {
        KinCell *row = kinTableAppend(&store->table);
        row[KIN_ROW_ID].bits = id;
        row[KIN_ROW_STAMP].bits = ++store->world->clock;
        store->rowOfSlot.items[kinSlotOf(id)] = store->table.count;
        store->members++;
        kinStoreNotify(store, id);
        validateNowAndThen(store);
    }
    if (store->schema->isTag) return;
    kinStoreWrite(store, id, 0, store->schema->fieldCount, fields);
}

static void closeHoles(KinStore *store) {
    KinTable *table = &store->table;
    uint32_t kept = store->firstHole;
    for (uint32_t row = kept; row < table->count; row++) {
        KinId id = kinStoreIdAt(store, row);
        if (!id) continue;
        kinTableCopyRow(table, kept, row);
        store->rowOfSlot.items[kinSlotOf(id)] = ++kept;
    }
    kinTableTruncate(table, kept);
    store->firstHole = UINT32_MAX;
    store->deletions = 0;
}

bool kinStoreDelete(KinStore *store, KinId id) {
    if (!kinStoreGet(store, id)) return false;
    kinStoreNotify(store, id);

    KinTable *table = &store->table;
    uint32_t row = store->rowOfSlot.items[kinSlotOf(id)] - 1;
    KinCell *cells = kinTableEdit(table, row);
    kinTableCountReferences(table, cells, 1, kinCellRelease);
    memset(cells + KIN_ROW_FIELDS, 0, store->schema->fieldCount * sizeof(KinCell));
    cells[KIN_ROW_ID].bits = 0;
    store->rowOfSlot.items[kinSlotOf(id)] = 0;
    store->members--;
    store->deletions++;

    // Only the rows after the first hole move, so bullets that come and go never disturb the level before them.
    if (row < store->firstHole) store->firstHole = row;
    uint32_t rowsToMove = table->count - store->firstHole, holes = table->count - store->members;
    // A restore can bring back any number of holes, so closing them also waits for enough deletions to pay for it.
    if (2 * holes > rowsToMove && store->deletions >= rowsToMove / 4) closeHoles(store);
    validateNowAndThen(store);
    return true;
}

KinCursor kinStoreBegin(const KinStore *store) {
    return (KinCursor){.endStamp = store->world->clock};
}

static uint64_t stampAt(const KinStore *store, uint32_t row) {
    return kinTableRow(&store->table, row)[KIN_ROW_STAMP].bits;
}

static uint32_t firstRowAfter(const KinStore *store, uint64_t stamp) {
    uint32_t low = 0, high = store->table.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (stampAt(store, middle) <= stamp) low = middle + 1;
        else high = middle;
    }
    return low;
}

KinId kinStoreNext(const KinStore *store, KinCursor *cursor) {
    uint32_t count = store->table.count, row = cursor->row;
    if (row > count || (row > 0 && stampAt(store, row - 1) != cursor->lastStamp)) {
        row = firstRowAfter(store, cursor->lastStamp);
    }
    for (; row < count && stampAt(store, row) <= cursor->endStamp; row++) {
        KinId id = kinStoreIdAt(store, row);
        if (!id) continue;
        cursor->row = row + 1;
        cursor->lastStamp = stampAt(store, row);
        return id;
    }
    return 0;
}
