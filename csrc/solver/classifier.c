#include "solver/classifier.h"

#include "solver/changes.h"

// A field is restless after this many changes on one route, or this many while the player does nothing.
enum { RESTLESS = 12, RESTLESS_WHEN_IDLE = 2 };

// A store spawns often when it gets more new entities than this on one route.
enum { FEW_SPAWNS = 4 };

typedef struct Watch {
    KinClassifier *classifier;
    KinTask *task;
    KinFields *fields;
    const KinObjects *objects;
    uint32_t tick;    // From 1.
    bool isIdle;      // The player is doing nothing,
    bool isUntouched; // and has done nothing since the start.
    bool isAtPickup;
} Watch;

static const KinStore *storeAt(const Watch *watch, uint32_t store) {
    return watch->task->world->stores.items[store];
}

static KinFieldNotes *noteChange(const Watch *watch, KinFieldName name, KinId id) {
    KinFieldNotes *notes = kinFieldNotesOf(watch->fields, name);
    uint64_t key = kinDigestWord(kinDigestWord(id, name.store), 2 * name.field + watch->isIdle);
    uint32_t changes = ++*kinMapAt(&watch->task->host, &watch->classifier->changes, key);
    if (changes >= (watch->isIdle ? RESTLESS_WHEN_IDLE : RESTLESS)) {
        notes->isRestless = true;
        notes->isClockwork |= watch->isUntouched;
    }
    notes->hasChanged = true;
    notes->changesWithPickup += watch->isAtPickup;
    notes->changedWithoutPickup |= !watch->isAtPickup;
    return notes;
}

static void noteMembership(const Watch *watch, uint32_t store, KinId id) {
    noteChange(watch, (KinFieldName){store, storeAt(watch, store)->schema->fieldCount}, id);
}

static void compareField(const Watch *watch, KinFieldName name, KinId id, const KinCell *then, const KinCell *now) {
    KinFieldValue before = kinFieldValueOf(watch->task, name, then);
    KinFieldValue after = kinFieldValueOf(watch->task, name, now);
    if (before.digest == after.digest) return;
    KinFieldNotes *notes = noteChange(watch, name, id);
    notes->holdsTables |= after.isTable;
    if (!before.isNumber || !after.isNumber) return;

    if (!notes->rose && !notes->fell) notes->low = notes->high = before.number;
    notes->low = kinMin(notes->low, kinMin(before.number, after.number));
    notes->high = kinMax(notes->high, kinMax(before.number, after.number));
    notes->rose |= after.number > before.number;
    notes->fell |= after.number < before.number;
}

static bool isClassified(void *context, uint32_t store) {
    return !((Watch *)context)->fields->stores.items[store].isReadBySearch;
}

static uint32_t *lastMemberTick(const Watch *watch, uint32_t store, KinId id) {
    return kinMapAt(&watch->task->host, &watch->classifier->lastMembers, kinDigestWord(kinDigestWord(0, id), store));
}

static void followOldMember(void *context, uint32_t store, const KinCell *then, const KinCell *row) {
    (void)row;
    const Watch *watch = context;
    if (!then) return;
    KinId id = then[KIN_ROW_ID].bits;
    const KinCell *now = kinStoreGet(storeAt(watch, store), id);
    *lastMemberTick(watch, store, id) = watch->tick;
    if (!now) noteMembership(watch, store, id);
    for (KinFieldName name = {store, 0}; now && name.field < storeAt(watch, store)->schema->fieldCount; name.field++) {
        compareField(watch, name, id, then + KIN_ROW_FIELDS, now);
    }
}

static void findNewMember(void *context, uint32_t store, const KinCell *row, const KinCell *now) {
    (void)row;
    const Watch *watch = context;
    if (!now || *lastMemberTick(watch, store, now[KIN_ROW_ID].bits) == watch->tick) return;
    KinId id = now[KIN_ROW_ID].bits;
    noteMembership(watch, store, id);
    watch->fields->stores.items[store].spawns += !kinObjectsStartOf(watch->objects, id);
}

void kinClassifierWatch(KinClassifier *classifier, KinTask *task, KinFields *fields, KinObjects *objects,
                        const KinUintList *route, uint32_t idleTicks) {
    Watch watch = {classifier, task, fields, objects, .isUntouched = route->count == 0};
    kinSnapshotRestore(&task->start);
    kinClassifierFree(&task->host, classifier);
    for (uint32_t store = 0; store < fields->stores.count; store++) fields->stores.items[store].spawns = 0;

    bool wasAtPickup = false;
    for (watch.tick = 1; watch.tick <= route->count + idleTicks && task->ticks < task->maxTicks; watch.tick++) {
        kinSnapshotRelease(&classifier->previous);
        if (!task->isStock) kinHostCheck(&task->host, kinSnapshotTake(&classifier->previous, task->world));
        uint32_t tagged = task->pickups->members;
        KinPlayer player;
        watch.isIdle = watch.tick > route->count;
        uint32_t action = watch.isIdle ? KIN_WAIT_ACTION : route->items[watch.tick - 1];
        if (kinTaskStep(task, action, &player) != KIN_PLAYING) break;
        kinObjectsScan(task, objects, watch.isUntouched);
        if (task->isStock) continue;

        // A system that runs before the scene's rules learns of a pickup one tick late.
        watch.isAtPickup = wasAtPickup || task->pickups->members != tagged;
        wasAtPickup = task->pickups->members != tagged;
        kinFieldsCatchUp(task, fields);
        kinVisitChanges(&classifier->previous, &(KinChangeVisitor){&watch, isClassified, followOldMember});
        kinVisitChanges(&classifier->previous, &(KinChangeVisitor){&watch, isClassified, findNewMember});
    }
    for (uint32_t store = 0; store < fields->stores.count; store++) {
        fields->stores.items[store].spawnsOften |= fields->stores.items[store].spawns > FEW_SPAWNS;
    }
}

static KinFieldKind kindOf(const KinFieldNotes *notes) {
    bool isScore = notes->changesWithPickup >= 2 && !notes->changedWithoutPickup;
    if (notes->isBookkeeping || isScore) return KIN_IMPLIED;
    if (!notes->isRestless) return KIN_FACT;
    return notes->holdsTables || notes->rose != notes->fell ? KIN_COUNTER : KIN_GAUGE;
}

static bool classifyStore(KinTask *task, KinFields *fields, uint32_t store) {
    KinStoreNotes *notes = &fields->stores.items[store];
    bool isChanged = false, hasLiveFact = false;
    KinFieldName name = {store, 0};
    for (; name.field < task->world->stores.items[store]->schema->fieldCount; name.field++) {
        KinFieldNotes *field = kinFieldNotesOf(fields, name);
        isChanged |= field->kind != kindOf(field);
        field->kind = kindOf(field);
        hasLiveFact |= field->kind == KIN_FACT && field->hasChanged;
        if (field->kind == KIN_GAUGE && !notes->spawnsOften) KIN_PUSH(&task->host, fields->gauges, name);
        if (field->kind == KIN_COUNTER && !notes->spawnsOften) KIN_PUSH(&task->host, fields->counters, name);
    }

    bool recordsPickups = kindOf(kinFieldNotesOf(fields, name)) == KIN_IMPLIED && !notes->shapesLevel && !hasLiveFact;
    bool holdsFacts = !notes->spawnsOften && !recordsPickups;
    isChanged |= notes->holdsFacts != holdsFacts;
    notes->holdsFacts = holdsFacts;
    return isChanged;
}

bool kinClassify(KinTask *task, KinFields *fields) {
    bool isChanged = false;
    fields->gauges.count = fields->counters.count = 0;
    for (uint32_t store = 0; store < fields->stores.count; store++) {
        if (!fields->stores.items[store].isReadBySearch) isChanged |= classifyStore(task, fields, store);
    }
    return isChanged;
}

void kinClassifierFree(KinHost *host, KinClassifier *classifier) {
    kinSnapshotRelease(&classifier->previous);
    kinMapFree(host, &classifier->changes);
    kinMapFree(host, &classifier->lastMembers);
}
