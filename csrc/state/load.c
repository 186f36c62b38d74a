#include "state/load.h"

#include "base/digest.h"
#include "ecs/validate.h"
#include "ecs/write.h"
#include "state/save.h"

enum { NAME_SIZE = 256 };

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

// For what the checksum vouches for but no world can have written.
static bool refuseDamage(KinLoader *loader, const char *part) {
    return kinRefuse(&loader->problem, "the save is damaged: its %s make no sense", part);
}

static bool refuseProblem(KinLoader *loader, const KinProblem *problem) {
    return kinRefuse(&loader->problem, "the save is damaged: %.500s", problem->text);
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

static void readName(KinReader *reader, char name[NAME_SIZE]) {
    KinReader text = kinReadText(reader);
    reader->failed = reader->failed || text.left >= NAME_SIZE || memchr(text.next, 0, text.left);
    size_t length = reader->failed ? 0 : text.left;
    memcpy(name, text.next, length);
    name[length] = 0;
}

// Which of the schema's fields each saved one is.
typedef struct Columns {
    uint32_t count;
    uint8_t field[KIN_MAX_FIELDS];
} Columns;

static bool readColumns(KinLoader *loader, KinReader *reader, const KinSchema *schema, Columns *columns) {
    bool isSaved[KIN_MAX_FIELDS] = {false};
    columns->count = kinReadCount(reader, 5);
    for (uint32_t column = 0; column < columns->count; column++) {
        char name[NAME_SIZE];
        readName(reader, name);
        uint64_t type = kinReadNumber(reader, 1);
        int field = kinSchemaFind(schema, name);
        if (reader->failed || (field >= 0 && isSaved[field])) return refuseDamage(loader, "fields");
        if (field < 0)
            return kinRefuse(&loader->problem, "the save has a field %s.%s, which the definition lacks", schema->name,
                             name);
        if (type != schema->fields[field].type) {
            return kinRefuse(&loader->problem, "the field %s.%s has another type in the save", schema->name, name);
        }
        isSaved[field] = true;
        columns->field[column] = (uint8_t)field;
    }
    for (uint32_t field = 0; !reader->failed && field < schema->fieldCount; field++) {
        if (isSaved[field] || !schema->fields[field].required) continue;
        return kinRefuse(&loader->problem, "the save lacks the field %s.%s, which has no default", schema->name,
                         schema->fields[field].name);
    }
    return true;
}

static bool readResource(KinLoader *loader, KinReader *reader, const KinResourceType *type, KinCell *cell) {
    uint64_t number = kinReadNumber(reader, 4);
    if (number == loader->resources.count) {
        KinMemory *memory = kinWorldMemory(&loader->draft);
        KinReader bytes = kinReadText(reader);
        if (reader->failed) return refuseDamage(loader, "lengths");
        if (!KIN_RESERVE(memory, loader->resources, number + 1)) return false;
        KinProblem problem = {""};
        KinResource *resource = type->load(memory, &bytes, &problem);
        if (!resource) return problem.text[0] && refuseProblem(loader, &problem);
        loader->resources.items[loader->resources.count++] = resource;
        if (bytes.failed || bytes.left > 0) return refuseDamage(loader, "lengths");
    }
    if (number >= loader->resources.count || loader->resources.items[number]->type != type) {
        return refuseDamage(loader, "resources");
    }
    *cell = kinResourceCell(loader->resources.items[number]);
    return true;
}

static bool readField(KinLoader *loader, KinReader *reader, KinStore *store, KinId id, uint32_t number) {
    const KinField *field = &store->schema->fields[number];
    KinCell cell = {0};
    if (kinIsReference(field->type)) {
        KinReader bytes = kinReadText(reader);
        if (bytes.left > 0) cell.bits = loader->decode(loader->context, field->type, bytes);
        if (bytes.left > 0 && !cell.bits) return refuseDamage(loader, "values");
    } else if (field->type == KIN_RESOURCE) {
        if (!readResource(loader, reader, field->resource, &cell)) return false;
    } else {
        cell.bits = kinReadNumber(reader, 8);
    }
    if (reader->failed || !kinFieldAccepts(field, cell)) return refuseDamage(loader, "values");
    kinStoreWrite(store, id, number, 1, &cell);
    return true;
}

static KinStore *addDraftStore(KinWorld *draft, const KinSchema *schema) {
    KinStore *store = kinAllocateZeroed(kinWorldMemory(draft), sizeof *store);
    if (store && kinWorldAddStore(draft, store, schema)) return store;
    kinFree(kinWorldMemory(draft), store, sizeof *store);
    return NULL;
}

// Reads what a store is of, and gives the default of each field. Returns NULL on refusing.
static const KinSchema *readSchema(KinLoader *loader, KinReader *reader, const KinWorld *world, KinCell *defaults) {
    char name[NAME_SIZE];
    readName(reader, name);
    uint64_t saved = kinReadNumber(reader, 1);
    if (saved == KIN_SAVED_INTERNAL && loader->version > KIN_PLAIN_SAVE_VERSION) {
        for (const KinSchema *schema = loader->schemas; schema < loader->schemas + loader->schemaCount; schema++) {
            if (!schema->isInternal || strcmp(schema->name, name) != 0) continue;
            for (uint32_t at = 0; at < schema->fieldCount; at++) defaults[at] = schema->fields[at].fallback;
            return schema;
        }
        reader->failed = true;
    }
    if (reader->failed) {
        refuseDamage(loader, "names");
        return NULL;
    }
    const KinStore *real = kinWorldFindStore(world, name);
    if (!real || real->schema->isTag != (saved != KIN_SAVED_COMPONENT)) {
        kinRefuse(&loader->problem, "the save has a %s \"%s\", which is not registered in this world",
                  saved == KIN_SAVED_COMPONENT ? "component" : "tag", name);
        return NULL;
    }
    memcpy(defaults, loader->defaults(real), real->schema->fieldCount * sizeof *defaults);
    return real->schema;
}

static bool readStore(KinLoader *loader, KinReader *reader, const KinWorld *world) {
    KinCell defaults[KIN_MAX_FIELDS];
    const KinSchema *schema = readSchema(loader, reader, world, defaults);
    if (!schema) return false;
    if (kinWorldStoreOf(&loader->draft, schema)) return refuseDamage(loader, "names");
    Columns columns = {0};
    if (!readColumns(loader, reader, schema, &columns)) return false;
    KinStore *store = addDraftStore(&loader->draft, schema);
    if (!store) return false;

    for (uint32_t members = kinReadCount(reader, 8); members > 0; members--) {
        KinId id = kinReadNumber(reader, 8);
        if (!kinEntityIsAlive(&loader->draft, id) || kinStoreGet(store, id)) return refuseDamage(loader, "ids");
        if (!kinStoreReserve(store, id)) return false;
        kinStorePut(store, id, defaults);
        for (uint32_t column = 0; column < columns.count; column++) {
            if (!readField(loader, reader, store, id, columns.field[column])) return false;
        }
    }
    return true;
}

// Applies the rules that span several components, which can only be done once all stores have been read.
static bool checkEntities(KinLoader *loader) {
    const KinWorld *draft = &loader->draft;
    for (uint32_t number = 0; number < draft->stores.count; number++) {
        const KinStore *store = draft->stores.items[number];
        for (uint32_t row = 0; store->schema->check && row < store->table.count; row++) {
            KinProblem problem;
            if (store->schema->check(&(KinDraft){.world = draft, .id = kinStoreIdAt(store, row)}, &problem)) continue;
            return refuseProblem(loader, &problem);
        }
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
    if (kind >= loader->ledgerKindCount) return refuseDamage(loader, "systems' records");
    KinLedger *ledger = kinLedgerOpen(&loader->draft, &loader->ledgerKinds[kind], space, owner);
    if (ledger && ledger->table.count > 0) return refuseDamage(loader, "systems' records");
    return ledger && readTable(reader, &ledger->table) &&
           (isSoundLedger(ledger) || refuseDamage(loader, "systems' records"));
}

bool kinLoaderRead(KinLoader *loader, const KinWorld *world, const void *bytes, size_t length) {
    KinReader reader = {bytes, length, false};
    KinWorld *draft = &loader->draft;
    if (!openEnvelope(loader, &reader) || !readTable(&reader, &draft->entities)) return false;
    if (!areSoundEntities(&draft->entities)) return refuseDamage(loader, "entities");
    if (!kinEntityReserve(draft, draft->entities.count)) return false;
    for (uint32_t stores = kinReadCount(&reader, 13); stores > 0; stores--) {
        if (!readStore(loader, &reader, world)) return false;
    }
    if (!checkEntities(loader)) return false;
    for (uint32_t ledgers = kinReadCount(&reader, 21); ledgers > 0; ledgers--) {
        if (!readLedger(loader, &reader)) return false;
    }
    return (!reader.failed && reader.left == 0) || refuseDamage(loader, "lengths");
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
