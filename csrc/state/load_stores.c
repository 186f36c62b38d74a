#include "state/load_stores.h"

#include "ecs/write.h"
#include "state/save.h"

enum { NAME_SIZE = 256 };

static bool refuseProblem(KinLoader *loader, const KinProblem *problem) {
    return kinRefuse(&loader->problem, "the save is damaged: %.500s", problem->text);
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
        if (reader->failed || (field >= 0 && isSaved[field])) return kinRefuseDamage(loader, "fields");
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
        if (reader->failed) return kinRefuseDamage(loader, "lengths");
        if (!KIN_RESERVE(memory, loader->resources, number + 1)) return false;
        KinProblem problem = {""};
        KinResource *resource = type->load(memory, &bytes, &problem);
        if (!resource) return problem.text[0] && refuseProblem(loader, &problem);
        loader->resources.items[loader->resources.count++] = resource;
        if (bytes.failed || bytes.left > 0) return kinRefuseDamage(loader, "lengths");
    }
    if (number >= loader->resources.count || loader->resources.items[number]->type != type) {
        return kinRefuseDamage(loader, "resources");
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
        if (bytes.left > 0 && !cell.bits) return kinRefuseDamage(loader, "values");
    } else if (field->type == KIN_RESOURCE) {
        if (!readResource(loader, reader, field->resource, &cell)) return false;
    } else {
        cell.bits = kinReadNumber(reader, 8);
    }
    if (reader->failed || !kinFieldAccepts(field, cell)) return kinRefuseDamage(loader, "values");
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
        kinRefuseDamage(loader, "names");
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
    if (kinWorldStoreOf(&loader->draft, schema)) return kinRefuseDamage(loader, "names");
    Columns columns = {0};
    if (!readColumns(loader, reader, schema, &columns)) return false;
    KinStore *store = addDraftStore(&loader->draft, schema);
    if (!store) return false;

    for (uint32_t members = kinReadCount(reader, 8); members > 0; members--) {
        KinId id = kinReadNumber(reader, 8);
        if (!kinEntityIsAlive(&loader->draft, id) || kinStoreGet(store, id)) return kinRefuseDamage(loader, "ids");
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

bool kinLoadStores(KinLoader *loader, KinReader *reader, const KinWorld *world) {
    for (uint32_t stores = kinReadCount(reader, 13); stores > 0; stores--) {
        if (!readStore(loader, reader, world)) return false;
    }
    return checkEntities(loader);
}
