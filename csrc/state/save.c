#include "state/save.h"

#include "base/digest.h"

void kinSaverFree(KinSaver *saver) {
    KIN_FREE_LIST(saver->writer.memory, saver->writer.bytes);
    KIN_FREE_LIST(saver->writer.memory, saver->order);
    KIN_FREE_LIST(saver->writer.memory, saver->resources);
}

// Both put the numbers of those that are not empty in `order`, sorted by something that every world agrees on.
static bool orderStores(const KinWorld *world, KinSaver *saver) {
    saver->order.count = 0;
    for (uint32_t number = 0; number < world->stores.count; number++) {
        const KinStore *store = world->stores.items[number];
        KinKey key = {store->nameDigest, store->schema->isInternal, number};
        if (store->members == 0 || store->schema->isTransient) continue;
        if (!kinKeysAdd(saver->writer.memory, &saver->order, key)) return false;
    }
    kinKeysSort(&saver->order);
    return true;
}

static bool orderLedgers(const KinWorld *world, KinSaver *saver) {
    saver->order.count = 0;
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        const KinLedger *ledger = world->ledgers.items[number];
        KinKey key = {kinDigestWord(ledger->kind->number, ledger->space), ledger->owner, number};
        if (ledger->table.count > 0 && !kinKeysAdd(saver->writer.memory, &saver->order, key)) return false;
    }
    kinKeysSort(&saver->order);
    return true;
}

static void saveTable(KinWriter *writer, const KinTable *table) {
    kinWriteNumber(writer, table->count, 4);
    for (size_t cell = 0; cell < (size_t)table->count * table->width; cell++) {
        kinWriteNumber(writer, table->cells[cell].bits, 8);
    }
}

// Writes a resource's number, and returns whether this is its first time, so that its contents are due.
static bool numberResource(KinSaver *saver, KinResource *resource) {
    uint32_t count = saver->resources.count;
    bool isNew = resource->placeInSave >= count || saver->resources.items[resource->placeInSave] != resource;
    if (isNew) {
        saver->writer.failed |= !KIN_RESERVE(saver->writer.memory, saver->resources, count + 1);
        if (saver->writer.failed) return false;
        saver->resources.items[saver->resources.count++] = resource;
        resource->placeInSave = count;
    }
    kinWriteNumber(&saver->writer, resource->placeInSave, 4);
    return isNew;
}

static void saveField(KinSaver *saver, const KinStore *store, KinId id, uint32_t field, KinCell cell) {
    KinWriter *writer = &saver->writer;
    KinType type = store->schema->fields[field].type;
    if (!kinIsCounted(type)) {
        kinWriteNumber(writer, cell.bits, 8);
        return;
    }
    if (type == KIN_RESOURCE && !numberResource(saver, kinResourceIn(cell))) return;
    uint32_t start = writer->bytes.count;
    kinWriteNumber(writer, 0, 4);
    if (type == KIN_RESOURCE) kinResourceIn(cell)->type->save(kinResourceIn(cell), writer);
    else if (cell.bits) saver->encode(saver->context, store, id, field, writer);
    kinWriterPatch(writer, start, writer->bytes.count - start - 4, 4);
}

static void saveStore(KinSaver *saver, const KinStore *store) {
    KinWriter *writer = &saver->writer;
    const KinSchema *schema = store->schema;
    kinWriteText(writer, schema->name, strlen(schema->name));
    saver->hasInternalStores |= schema->isInternal;
    kinWriteNumber(writer, schema->isInternal ? KIN_SAVED_INTERNAL : schema->isTag, 1);
    kinWriteNumber(writer, schema->fieldCount, 4);
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        kinWriteText(writer, schema->fields[field].name, strlen(schema->fields[field].name));
        kinWriteNumber(writer, schema->fields[field].type, 1);
    }
    kinWriteNumber(writer, store->members, 4);
    for (uint32_t row = 0; row < store->table.count; row++) {
        KinId id = kinStoreIdAt(store, row);
        if (!id) continue;
        kinWriteNumber(writer, id, 8);
        const KinCell *fields = kinTableRow(&store->table, row) + KIN_ROW_FIELDS;
        for (uint32_t field = 0; field < schema->fieldCount; field++) saveField(saver, store, id, field, fields[field]);
    }
}

bool kinWorldSave(const KinWorld *world, KinSaver *saver) {
    KinWriter *writer = &saver->writer;
    kinWriteBytes(writer, KIN_SAVE_MAGIC, KIN_SAVE_MAGIC_SIZE);
    kinWriteNumber(writer, KIN_PLAIN_SAVE_VERSION, 4);
    kinWriteNumber(writer, 0, 8);
    saveTable(writer, &world->entities);

    if (!orderStores(world, saver)) return false;
    kinWriteNumber(writer, saver->order.count, 4);
    for (uint32_t at = 0; at < saver->order.count; at++)
        saveStore(saver, world->stores.items[saver->order.items[at].payload]);

    if (!orderLedgers(world, saver)) return false;
    kinWriteNumber(writer, saver->order.count, 4);
    for (uint32_t at = 0; at < saver->order.count; at++) {
        const KinLedger *ledger = world->ledgers.items[saver->order.items[at].payload];
        kinWriteNumber(writer, ledger->kind->number, 1);
        kinWriteNumber(writer, ledger->space, 8);
        kinWriteNumber(writer, ledger->owner, 8);
        saveTable(writer, &ledger->table);
    }

    if (saver->hasInternalStores) kinWriterPatch(writer, KIN_SAVE_MAGIC_SIZE, KIN_SAVE_VERSION, 4);
    kinWriterPatch(writer, KIN_SAVE_HEADER_SIZE - 8, (uint64_t)writer->bytes.count + KIN_SAVE_CHECKSUM_SIZE, 8);
    if (!writer->failed) kinWriteNumber(writer, kinDigestBytes(0, writer->bytes.items, writer->bytes.count), 8);
    return !writer->failed;
}

static uint64_t hashTable(uint64_t digest, const KinTable *table) {
    digest = kinDigestWord(digest, table->count);
    for (size_t cell = 0; cell < (size_t)table->count * table->width; cell++) {
        digest = kinDigestWord(digest, table->cells[cell].bits);
    }
    return digest;
}

// A field at its default, or nil, adds nothing, so that stored hashes survive a field being appended to a component.
// Only the host knows the default of a reference, so any other value of one counts.
static uint64_t hashStore(uint64_t digest, KinSaver *saver, const KinStore *store) {
    const KinSchema *schema = store->schema;
    uint64_t names[KIN_MAX_FIELDS];
    for (uint32_t field = 0; field < schema->fieldCount; field++)
        names[field] = kinDigestName(schema->fields[field].name);

    digest = kinDigestWord(kinDigestWord(digest, store->nameDigest), store->members);
    for (uint32_t row = 0; row < store->table.count; row++) {
        KinId id = kinStoreIdAt(store, row);
        if (!id) continue;
        const KinCell *fields = kinTableRow(&store->table, row) + KIN_ROW_FIELDS;
        uint64_t sum = 0;
        for (uint32_t field = 0; field < schema->fieldCount; field++) {
            if (fields[field].bits == schema->fields[field].fallback.bits) continue;
            if (kinIsReference(schema->fields[field].type)) {
                saver->writer.bytes.count = 0;
                saver->encode(saver->context, store, id, field, &saver->writer);
                sum += kinDigestBytes(names[field], saver->writer.bytes.items, saver->writer.bytes.count);
            } else if (schema->fields[field].type == KIN_RESOURCE) {
                KinResource *resource = kinResourceIn(fields[field]);
                sum += kinDigestWord(names[field], resource->type->digest(resource));
            } else {
                sum += kinDigestWord(names[field], fields[field].bits);
            }
        }
        digest = kinDigestWord(kinDigestWord(digest, id), sum);
    }
    return digest;
}

bool kinWorldHash(const KinWorld *world, KinSaver *saver, uint64_t *hash) {
    uint64_t digest = hashTable(0, &world->entities);
    if (!orderStores(world, saver)) return false;
    for (uint32_t at = 0; at < saver->order.count; at++) {
        digest = hashStore(digest, saver, world->stores.items[saver->order.items[at].payload]);
    }
    if (!orderLedgers(world, saver)) return false;
    for (uint32_t at = 0; at < saver->order.count; at++) {
        const KinKey *key = &saver->order.items[at];
        digest = kinDigestWord(kinDigestWord(digest, key->first), key->second);
        digest = hashTable(digest, &world->ledgers.items[key->payload]->table);
    }
    *hash = digest;
    return !saver->writer.failed;
}
