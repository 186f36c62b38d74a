#include "ecs/write.h"

#include <string.h>

static bool refuseMemory(KinProblem *problem) {
    return kinRefuse(problem, "not enough memory");
}

const KinCell *kinDraftGet(const KinDraft *entity, const KinSchema *schema) {
    for (uint32_t change = 0; change < entity->changeCount; change++) {
        if (entity->changes[change].store->schema == schema) return entity->changes[change].fields;
    }
    return entity->id ? kinStoreGet(kinWorldStoreOf(entity->world, schema), entity->id) : NULL;
}

static bool checkValues(const KinSchema *schema, uint32_t first, uint32_t count, const KinCell *values,
                        KinProblem *problem) {
    for (uint32_t at = 0; at < count; at++) {
        const KinField *field = &schema->fields[first + at];
        if (kinFieldAccepts(field, values[at])) continue;
        return kinRefuse(problem, "%s.%s must be %s", schema->name, field->name, kinFieldExpects(field));
    }
    return true;
}

bool kinDraftCheck(const KinDraft *entity, KinProblem *problem) {
    for (uint32_t change = 0; change < entity->changeCount; change++) {
        const KinSchema *schema = entity->changes[change].store->schema;
        if (!checkValues(schema, 0, schema->fieldCount, entity->changes[change].fields, problem)) return false;
    }
    for (uint32_t change = 0; change < entity->changeCount; change++) {
        KinEntityCheck *check = entity->changes[change].store->schema->check;
        if (check && !check(entity, problem)) return false;
    }
    return true;
}

bool kinEntityCheckWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values,
                         KinProblem *problem) {
    const KinSchema *schema = store->schema;
    const KinCell *before = kinStoreGet(store, id);
    if (!before) return kinRefuse(problem, "entity %llu has no %s to write", (unsigned long long)id, schema->name);
    if (first > schema->fieldCount || count > schema->fieldCount - first) {
        return kinRefuse(problem, "%s has only %u fields", schema->name, (unsigned)schema->fieldCount);
    }
    if (!schema->check) return checkValues(schema, first, count, values, problem);

    KinCell after[KIN_MAX_FIELDS];
    memcpy(after, before, schema->fieldCount * sizeof(KinCell));
    memcpy(after + first, values, count * sizeof(KinCell));
    return kinDraftCheck(&(KinDraft){store->world, id, &(KinComponent){store, after}, 1}, problem);
}

bool kinEntityWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values,
                    KinProblem *problem) {
    if (!kinEntityCheckWrite(store, id, first, count, values, problem)) return false;
    kinStoreWrite(store, id, first, count, values);
    return true;
}

bool kinEntitySet(KinStore *store, KinId id, const KinCell *fields, KinProblem *problem) {
    if (!kinEntityIsAlive(store->world, id)) {
        return kinRefuse(problem, "entity %llu is not alive, so it cannot have %s", (unsigned long long)id,
                         store->schema->name);
    }
    if (!kinDraftCheck(&(KinDraft){store->world, id, &(KinComponent){store, fields}, 1}, problem)) return false;
    if (!kinStoreGet(store, id) && !kinStoreReserve(store, id)) return refuseMemory(problem);
    kinStorePut(store, id, fields);
    return true;
}

static bool prepareSpawn(KinWorld *world, const KinComponent *components, uint32_t count, KinProblem *problem) {
    KinId id = kinEntityPeek(world);
    if (!id) return kinRefuse(problem, "a world holds at most %d entities", KIN_MAX_SLOT);
    bool hasRoom = kinEntityReserve(world, kinSlotOf(id) + 1);
    for (uint32_t at = 0; hasRoom && at < count; at++) hasRoom = kinStoreReserve(components[at].store, id);
    return hasRoom || refuseMemory(problem);
}

KinId kinEntitySpawn(KinWorld *world, const KinComponent *components, uint32_t count, KinProblem *problem) {
    if (!kinDraftCheck(&(KinDraft){world, 0, components, count}, problem)) return 0;
    return kinEntitySpawnUnchecked(world, components, count, problem);
}

KinId kinEntitySpawnUnchecked(KinWorld *world, const KinComponent *components, uint32_t count, KinProblem *problem) {
    if (!prepareSpawn(world, components, count, problem)) return 0;
    KinId id = kinEntityCreate(world);
    for (uint32_t at = 0; at < count; at++) kinStorePut(components[at].store, id, components[at].fields);
    return id;
}
