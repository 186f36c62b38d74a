#include "state/load.h"

#include "base/digest.h"
#include "ecs/validate.h"
#include "state/load_stores.h"
#include "state/save.h"

void kinLoaderInit(KinLoader *loader, KinHeap *heap) {
    *loader = (KinLoader){0};
    kinWorldInit(&loader->draft, heap);
}

void kinLoaderFree(KinLoader *loader) {
    KinWorld *draft = &loader->draft;
    while (loader->resources.count > 0) kinResourceRelease(loader->resources.items[--loader->resources.count]);
    KIN_FREE_LIST(kinWorldMemory(draft), loader->resources);
    while (draft->stores.count > 0) {
        KinStore *store = draft->stores.items[--draft->stores.count];
        kinStoreRelease(store);
        kinFree(kinWorldMemory(draft), store, sizeof *store);
    }
    kinWorldRelease(draft);
}

// Leaves the reader on the contents alone.
static bool openEnvelope(KinLoader *loader, KinReader *reader) {
    const uint8_t *start = reader->next;
    size_t length = reader->left;
    if (length == 0) return kinRefuse(&loader->problem, "this is not a saved world: the text is empty");
    if (memcmp(start, KIN_SAVE_MAGIC, length < KIN_SAVE_MAGIC_SIZE ? length : KIN_SAVE_MAGIC_SIZE) != 0) {
        if (length < 5 || memcmp(start, KIN_SAVE_MAGIC, 5) != 0)
            return kinRefuse(&loader->problem, "this is not a saved world");
        return kinRefuse(&loader->problem,
                         "the save was altered: write and read it in binary mode, which leaves line ends alone");
    }
    kinReadBytes(reader, KIN_SAVE_MAGIC_SIZE);
    unsigned long long version = kinReadNumber(reader, 4), declared = kinReadNumber(reader, 8);
    if (reader->failed) return kinRefuse(&loader->problem, "the save is cut short: it has only %zu bytes", length);
    if (version > KIN_SAVE_VERSION) {
        return kinRefuse(&loader->problem,
                         "the save has format version %llu, which is newer than this release reads (%d)", version,
                         KIN_SAVE_VERSION);
    }
    if (declared > length)
        return kinRefuse(&loader->problem, "the save is cut short: it has %zu of %llu bytes", length, declared);
    if (declared < length)
        return kinRefuse(&loader->problem, "the save was altered: it has %zu bytes, not %llu", length, declared);

    KinReader contents = kinReadBytes(reader, reader->left - KIN_SAVE_CHECKSUM_SIZE);
    uint64_t checksum = kinReadNumber(reader, KIN_SAVE_CHECKSUM_SIZE);
    if (reader->failed || checksum != kinDigestBytes(0, start, length - KIN_SAVE_CHECKSUM_SIZE)) {
        return kinRefuse(&loader->problem, "the save was altered: its checksum does not match");
    }
    *reader = contents;
    loader->version = (uint32_t)version;
    return version != 0 || kinRefuse(&loader->problem, "the save is damaged: there is no format version 0");
}

static bool readTable(KinReader *reader, KinTable *table) {
    uint32_t count = kinReadCount(reader, table->width * sizeof(KinCell));
    if (!kinTableReserve(table, count)) return false;
    while (table->count < count) {
        KinCell *cells = kinTableAppend(table);
        for (uint32_t cell = 0; cell < table->width; cell++) cells[cell].bits = kinReadNumber(reader, 8);
    }
    return true;
}

static bool areSoundEntities(const KinTable *entities) {
    uint32_t count = entities->count;
    if (count == 0) return true;
    if (count > KIN_MAX_SLOT + 1 || entities->cells[0].bits > KIN_MAX_SLOT) return false;
    for (uint32_t slot = 1; slot < count; slot++) {
        uint64_t cell = entities->cells[slot].bits;
        if ((cell & ~KIN_FREE_SLOT) > KIN_MAX_ID || (!(cell & KIN_FREE_SLOT) && kinSlotOf(cell) != slot)) return false;
    }
    uint32_t steps = 0;
    for (uint32_t slot = kinSlotOf(entities->cells[0].bits); slot; slot = kinSlotOf(entities->cells[slot].bits)) {
        if (slot >= count || !(entities->cells[slot].bits & KIN_FREE_SLOT) || ++steps == count) return false;
    }
    return true;
}

static bool isSoundLedger(const KinLedger *ledger) {
    const KinTable *table = &ledger->table;
    for (size_t at = 0; at < (size_t)table->count * table->width; at++) {
        char type = ledger->kind->cells[at % table->width];
        if (type == 'i' && table->cells[at].bits > KIN_MAX_ID) return false;
        if (type == 'n' && !kinIsFinite(table->cells[at].number)) return false;
    }
    return table->count > 0;
}

static bool readLedger(KinLoader *loader, KinReader *reader) {
    uint64_t kind = kinReadNumber(reader, 1), space = kinReadNumber(reader, 8), owner = kinReadNumber(reader, 8);
    if (kind >= loader->ledgerKindCount) return kinRefuseDamage(loader, "systems' records");
    KinLedger *ledger = kinLedgerOpen(&loader->draft, &loader->ledgerKinds[kind], space, owner);
    if (ledger && ledger->table.count > 0) return kinRefuseDamage(loader, "systems' records");
    return ledger && readTable(reader, &ledger->table) &&
           (isSoundLedger(ledger) || kinRefuseDamage(loader, "systems' records"));
}

bool kinLoaderRead(KinLoader *loader, const KinWorld *world, const void *bytes, size_t length) {
    KinReader reader = {bytes, length, false};
    KinWorld *draft = &loader->draft;
    if (!openEnvelope(loader, &reader) || !readTable(&reader, &draft->entities)) return false;
    if (!areSoundEntities(&draft->entities)) return kinRefuseDamage(loader, "entities");
    if (!kinEntityReserve(draft, draft->entities.count)) return false;
    if (!kinLoadStores(loader, &reader, world)) return false;
    for (uint32_t ledgers = kinReadCount(&reader, 21); ledgers > 0; ledgers--) {
        if (!readLedger(loader, &reader)) return false;
    }
    return (!reader.failed && reader.left == 0) || kinRefuseDamage(loader, "lengths");
}

static bool makeRoom(const KinWorld *draft, KinWorld *world) {
    if (!kinEntityReserve(world, draft->entities.count)) return false;
    for (uint32_t number = 0; number < draft->stores.count; number++) {
        const KinStore *source = draft->stores.items[number];
        const KinSchema *schema = source->schema;
        KinStore *store = schema->isInternal ? kinWorldOpenStore(world, schema) : kinWorldStoreOf(world, schema);
        if (!store || !kinTableReserve(&store->table, source->table.count) ||
            !KIN_RESERVE(kinWorldMemory(world), store->rowOfSlot, source->rowOfSlot.capacity)) {
            return false;
        }
    }
    for (uint32_t number = 0; number < draft->ledgers.count; number++) {
        const KinLedger *source = draft->ledgers.items[number];
        KinLedger *ledger = kinLedgerOpen(world, source->kind, source->space, source->owner);
        if (!ledger || !kinTableReserve(&ledger->table, source->table.count)) return false;
    }
    return true;
}

static void deleteTheDead(KinStore *store) {
    KinCursor cursor = kinStoreBegin(store);
    for (KinId id; (id = kinStoreNext(store, &cursor)) != 0;) {
        if (!kinEntityIsAlive(store->world, id)) kinStoreDelete(store, id);
    }
}

bool kinLoaderCommit(KinLoader *loader, KinWorld *world) {
    KinWorld *draft = &loader->draft;
    if (!makeRoom(draft, world)) return false;
    for (uint32_t slot = 1; slot < draft->entities.count; slot++) {
        if (!kinEntityIsAlive(world, draft->entities.cells[slot].bits)) kinEntityRenew(world, slot);
    }
    kinTableAssign(&world->entities, &draft->entities);
    for (uint32_t number = 0; number < world->stores.count; number++) {
        KinStore *store = world->stores.items[number], *source = kinWorldStoreOf(draft, store->schema);
        for (uint32_t row = 0; source && row < source->table.count; row++) {
            kinTableEdit(&source->table, row)[KIN_ROW_STAMP].bits = ++world->clock;
        }
        if (store->schema->isTransient) deleteTheDead(store);
        else kinTableAssign(&store->table, source ? &source->table : NULL);
    }
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        KinLedger *ledger = world->ledgers.items[number];
        const KinLedger *source = kinLedgerFind(draft, ledger->kind, ledger->space, ledger->owner);
        kinTableAssign(&ledger->table, source ? &source->table : NULL);
    }
    if (KIN_VALIDATES) kinValidateWorld(world);
    return true;
}
