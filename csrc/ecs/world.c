#include "ecs/world.h"

#include <string.h>

#include "ecs/snapshot.h"
#include "ecs/watcher.h"

static void replacingBirth(KinTable *table, uint32_t slot, const KinCell *before, const KinCell *after) {
    if (before->bits <= after->bits) return;
    KinSlotNote *note = &((KinWorld *)table)->notes.items[slot];
    note->undoneBirth = before->bits;
    note->undoings++;
}

void kinWorldInit(KinWorld *world, KinHeap *heap) {
    *world = (KinWorld){.heap = heap};
    kinTableInit(&world->births, heap, 1, replacingBirth);
    kinTableInit(&world->entities, heap, 1, NULL);
}

void kinWorldRelease(KinWorld *world) {
    KinMemory *memory = kinWorldMemory(world);
    while (world->snapshots) kinSnapshotRelease(world->snapshots);
    while (world->watchers) {
        KinWatcher *watcher = world->watchers;
        world->watchers = watcher->next;
        kinWatcherDestroy(watcher);
    }
    for (uint32_t number = 0; number < world->stores.count; number++) {
        KinStore *store = world->stores.items[number];
        kinStoreRelease(store);
        if (!store->schema->isInternal) continue;
        world->byKey[store->schema->key] = NULL;
        kinFree(memory, store, sizeof *store);
    }
    for (uint32_t ledger = 0; ledger < world->ledgers.count; ledger++) {
        kinTableRelease(&world->ledgers.items[ledger]->table);
        kinFree(memory, world->ledgers.items[ledger], sizeof(KinLedger));
    }
    kinTableRelease(&world->births);
    kinTableRelease(&world->entities);
    KIN_FREE_LIST(memory, world->notes);
    KIN_FREE_LIST(memory, world->stores);
    memset((void *)world->bySchema, 0, sizeof world->bySchema);
    KIN_FREE_LIST(memory, world->ledgers);
    KIN_FREE_LIST(memory, world->tables);
}

bool kinWorldAddStore(KinWorld *world, KinStore *store, const KinSchema *schema) {
    KIN_ASSERT(schema->key < KIN_MAX_KEYS && schema->fieldCount <= KIN_MAX_FIELDS);
    KinMemory *memory = kinWorldMemory(world);
    if (!KIN_RESERVE(memory, world->stores, world->stores.count + 1) ||
        !KIN_RESERVE(memory, world->tables, world->tables.count + 1)) {
        return false;
    }
    kinStoreInit(store, world, schema);
    world->stores.items[world->stores.count++] = store;
    world->tables.items[world->tables.count++] = &store->table;
    if (schema->key) world->byKey[schema->key] = store;
    else world->bySchema[kinBucketOf(schema)] = store;
    return true;
}

KinStore *kinWorldOpenStore(KinWorld *world, const KinSchema *schema) {
    KIN_ASSERT(schema->isInternal);
    KinStore *store = kinWorldStoreOf(world, schema);
    if (store) return store;
    store = kinAllocateZeroed(kinWorldMemory(world), sizeof *store);
    if (store && kinWorldAddStore(world, store, schema)) return store;
    kinFree(kinWorldMemory(world), store, sizeof *store);
    return NULL;
}

KinStore *kinWorldFindStore(const KinWorld *world, const char *name) {
    for (uint32_t store = 0; store < world->stores.count; store++) {
        const KinSchema *schema = world->stores.items[store]->schema;
        if (!schema->isInternal && strcmp(schema->name, name) == 0) return world->stores.items[store];
    }
    return NULL;
}

KinStore *kinWorldSearchStores(const KinWorld *world, const KinSchema *schema) {
    for (uint32_t store = 0; store < world->stores.count; store++) {
        if (world->stores.items[store]->schema == schema) return world->stores.items[store];
    }
    return NULL;
}

static uint32_t firstFreeSlot(const KinWorld *world) {
    return world->entities.count > 0 ? kinSlotOf(world->entities.cells[0].bits) : 0;
}

static KinId generationOf(uint64_t cell) {
    return cell & KIN_MAX_ID & ~(KinId)KIN_MAX_SLOT;
}

KinId kinEntityPeek(const KinWorld *world) {
    uint32_t slot = firstFreeSlot(world), count = world->entities.count;
    if (slot) return generationOf(world->entities.cells[slot].bits) | slot;
    if (count > KIN_MAX_SLOT) return 0;
    return count > 0 ? count : 1;
}

bool kinEntityReserve(KinWorld *world, uint32_t slots) {
    return KIN_RESERVE(kinWorldMemory(world), world->notes, slots) && kinTableReserve(&world->entities, slots) &&
           kinTableReserve(&world->births, slots);
}

void kinEntityRenew(KinWorld *world, uint32_t slot) {
    kinTableEdit(&world->births, slot)->bits = ++world->clock;
    if (world->births.count <= slot) world->births.count = slot + 1;
}

KinLife kinEntityLife(const KinWorld *world, KinId id) {
    uint32_t slot = kinSlotOf(id);
    if (slot >= world->births.count) return (KinLife){0};
    return (KinLife){world->births.cells[slot].bits, world->notes.items[slot].undoings};
}

bool kinEntityHasLife(const KinWorld *world, KinId id, KinLife life) {
    KinLife now = kinEntityLife(world, id);
    if (now.birth != life.birth) return false;
    return now.undoings == life.undoings || world->notes.items[kinSlotOf(id)].undoneBirth != life.birth;
}

KinId kinEntityCreate(KinWorld *world) {
    KinTable *entities = &world->entities;
    KinId id = kinEntityPeek(world);
    uint32_t slot = kinSlotOf(id);
    KIN_ASSERT(id != 0 && slot < world->notes.capacity);
    if (slot < entities->count) kinTableEdit(entities, 0)->bits = kinSlotOf(entities->cells[slot].bits);
    else entities->count = slot + 1;
    kinTableEdit(entities, slot)->bits = id;
    kinEntityRenew(world, slot);
    return id;
}

bool kinEntityDestroy(KinWorld *world, KinId id) {
    if (!kinEntityIsAlive(world, id)) return false;
    for (uint32_t store = 0; store < world->stores.count; store++) kinStoreDelete(world->stores.items[store], id);

    // A slot that has used up its generations stays off the free list, so that no id ever comes twice.
    KinId next = generationOf(id) + KIN_MAX_SLOT + 1;
    bool retired = next > KIN_MAX_ID;
    kinTableEdit(&world->entities, kinSlotOf(id))->bits = KIN_FREE_SLOT | (retired ? 0 : next | firstFreeSlot(world));
    if (!retired) kinTableEdit(&world->entities, 0)->bits = kinSlotOf(id);
    return true;
}
