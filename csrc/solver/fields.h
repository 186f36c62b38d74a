// What the fields of a game's own components are to the search, and digests of them.
//
// Most fields are facts, such as an open door: states that differ in one are never merged. That would be endless for a
// field that keeps changing. Such a field is a gauge when it goes up and down, like a cooldown, and is told apart in a
// few steps. It is a counter when it only goes one way, like a clock, and only a pass of its own tells it apart.
// classifier.h finds out which is which.
#pragma once

#include "solver/task.h"

typedef enum KinFieldKind {
    KIN_FACT,
    KIN_GAUGE,
    KIN_COUNTER,
    KIN_IMPLIED, // It follows from what the search knows anyway, as a score does from the pickups.
} KinFieldKind;

// What has been seen of one field, over every entity and route.
typedef struct KinFieldNotes {
    KinFieldKind kind;
    bool isBookkeeping; // It is the engine's own, and implied whatever it does.
    bool hasChanged, isRestless;
    bool isClockwork; // It changes whatever the player does.
    bool rose, fell, holdsTables;
    bool changedWithoutPickup;
    uint32_t changesWithPickup;
    double low, high; // These are set once it rose or fell.
} KinFieldNotes;

typedef struct KinStoreNotes {
    uint32_t firstField; // In the list of all fields. After its last comes one more, for membership.
    bool isReadBySearch; // It is a position, a velocity or the like, and not classified.
    bool shapesLevel;    // It says what is solid, harmful or the goal, so it is never a mere record of pickups.
    bool spawnsOften;    // It keeps getting new entities, such as bullets, and is left out.
    bool holdsFacts;
    uint32_t spawns; // On the route that is being watched.
} KinStoreNotes;

typedef struct KinFieldName {
    uint32_t store, field; // The store's place in the world's list, and the field's in its schema.
} KinFieldName;

typedef struct KinFields {
    KIN_LIST(KinStoreNotes) stores;
    KIN_LIST(KinFieldNotes) all;
    KIN_LIST(KinFieldName) gauges, counters;
} KinFields;

// Takes in the stores that the world has got since the last call. At first, all of a game's fields are facts.
void kinFieldsCatchUp(KinTask *task, KinFields *fields);

static inline KinFieldNotes *kinFieldNotesOf(const KinFields *fields, KinFieldName name) {
    return &fields->all.items[fields->stores.items[name.store].firstField + name.field];
}

// `cells` are the fields of one member of the store.
KinFieldValue kinFieldValueOf(const KinTask *task, KinFieldName name, const KinCell *cells);

// A digest of the facts of the world as it is now.
uint64_t kinDigestFacts(KinTask *task, KinFields *fields);

// A digest of one field over all entities.
uint64_t kinDigestField(KinTask *task, KinFields *fields, KinFieldName name);

// A digest of all that has changed since a snapshot, apart from the engine's bookkeeping.
uint64_t kinDigestEffects(KinTask *task, KinFields *fields, const KinSnapshot *since);

void kinFieldsFree(KinHost *host, KinFields *fields);
