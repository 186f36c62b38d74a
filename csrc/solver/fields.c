#include "solver/fields.h"

#include "base/digest.h"
#include "ecs/resource.h"
#include "solver/changes.h"
#include "systems/controller_schemas.h"
#include "systems/scene_schemas.h"

static bool isScene(const KinStore *store, KinSceneSchema schema) {
    return store->schema == &kinSceneSchemas[schema];
}

static bool isReadBySearch(const KinTask *task, const KinStore *store) {
    return store == task->space.position.store || store == task->space.shape || store == task->velocity.store ||
           store == task->grounded || store == task->contacts || store == task->controllerStates ||
           store->schema == &kinInputSchema || isScene(store, KIN_SCENE_STATUS) || isScene(store, KIN_SCENE_PICKUP) ||
           isScene(store, KIN_SCENE_COLLECTED);
}

// These say which buttons were held last, or how far a mover has got, which its place tells too.
static bool isBookkeeping(const KinTask *task, const KinStore *store, uint32_t field) {
    if (store == task->bodies) return field == KIN_DROP_THROUGH;
    if (store == task->controllerStates) return field == KIN_STATE_JUMP_HELD || field == KIN_STATE_BUFFER;
    if (isScene(store, KIN_SCENE_PATH)) return field <= KIN_PATH_BACKWARD;
    return isScene(store, KIN_SCENE_ROUTE) && field == KIN_ROUTE_TICK;
}

void kinFieldsCatchUp(KinTask *task, KinFields *fields) {
    while (fields->stores.count < task->world->stores.count) {
        const KinStore *store = task->world->stores.items[fields->stores.count];
        KinStoreNotes notes = {
            .firstField = fields->all.count,
            .isReadBySearch = isReadBySearch(task, store),
            .shapesLevel = store == task->solids || store == task->hazards || isScene(store, KIN_SCENE_GOAL),
        };
        notes.holdsFacts = !notes.isReadBySearch;
        for (uint32_t field = 0; field <= store->schema->fieldCount; field++) {
            bool isImplied = isBookkeeping(task, store, field);
            KinFieldNotes first = {isImplied ? KIN_IMPLIED : KIN_FACT, .isBookkeeping = isImplied};
            KIN_PUSH(&task->host, fields->all, first);
        }
        KIN_PUSH(&task->host, fields->stores, notes);
    }
}

KinFieldValue kinFieldValueOf(const KinTask *task, KinFieldName name, const KinCell *cells) {
    KinType type = task->world->stores.items[name.store]->schema->fields[name.field].type;
    KinCell cell = cells[name.field];
    if (kinIsReference(type)) return task->host.readReference(task->host.context, cell);
    if (type == KIN_RESOURCE && cell.bits) {
        KinResource *resource = kinResourceIn(cell);
        return (KinFieldValue){.digest = resource->type->digest(resource)};
    }
    if (type == KIN_INTEGER) return (KinFieldValue){cell.bits, (double)cell.integer, .isNumber = true};
    return (KinFieldValue){cell.bits, cell.number, .isNumber = type == KIN_NUMBER};
}

// A digest is the sum over the rows that there are now, less the sum over those of a snapshot. So rows that did not
// change need not be read, and it does not matter in which order the members are.
typedef struct Digest {
    KinTask *task;
    const KinFields *fields;
    enum { FACTS, EFFECTS, ONE_FIELD } of;
    KinFieldName name;
    uint64_t sum;
} Digest;

static bool wantsStore(void *context, uint32_t store) {
    const Digest *digest = context;
    if (digest->of == ONE_FIELD) return store == digest->name.store;
    return digest->of == EFFECTS || digest->fields->stores.items[store].holdsFacts;
}

static bool wantsField(const Digest *digest, KinFieldName name) {
    if (digest->of == ONE_FIELD) return name.field == digest->name.field;
    const KinFieldNotes *notes = kinFieldNotesOf(digest->fields, name);
    return digest->of == EFFECTS ? !notes->isBookkeeping : notes->kind == KIN_FACT;
}

static uint64_t digestRow(const Digest *digest, uint32_t store, const KinCell *row) {
    if (!row) return 0;
    const KinStore *owner = digest->task->world->stores.items[store];
    uint64_t result = kinDigestWord(owner->nameDigest, row[KIN_ROW_ID].bits);
    for (KinFieldName name = {store, 0}; name.field < owner->schema->fieldCount; name.field++) {
        if (!wantsField(digest, name)) continue;
        result = kinDigestWord(result, kinFieldValueOf(digest->task, name, row + KIN_ROW_FIELDS).digest);
    }
    return result;
}

static void addChange(void *context, uint32_t store, const KinCell *then, const KinCell *now) {
    Digest *digest = context;
    digest->sum += digestRow(digest, store, now) - digestRow(digest, store, then);
}

static uint64_t digestSince(const KinSnapshot *snapshot, KinFields *fields, Digest digest) {
    kinFieldsCatchUp(digest.task, fields);
    digest.fields = fields;
    kinVisitChanges(snapshot, &(KinChangeVisitor){&digest, wantsStore, addChange});
    return digest.sum;
}

uint64_t kinDigestFacts(KinTask *task, KinFields *fields) {
    return digestSince(&task->start, fields, (Digest){task, .of = FACTS});
}

uint64_t kinDigestField(KinTask *task, KinFields *fields, KinFieldName name) {
    return digestSince(&task->start, fields, (Digest){task, .of = ONE_FIELD, .name = name});
}

uint64_t kinDigestEffects(KinTask *task, KinFields *fields, const KinSnapshot *since) {
    return digestSince(since, fields, (Digest){task, .of = EFFECTS});
}

void kinFieldsFree(KinHost *host, KinFields *fields) {
    KIN_FREE_LIST(&host->memory, fields->stores);
    KIN_FREE_LIST(&host->memory, fields->all);
    KIN_FREE_LIST(&host->memory, fields->gauges);
    KIN_FREE_LIST(&host->memory, fields->counters);
}
