// The members of one component or tag, in the order they were added.
//
// Each row has a stamp from the world's clock, which only runs forward. Removing a member leaves a hole, and holes are
// closed later without changing the order. So stamps always ascend, and a loop can find its place again by its stamp
// whatever happened meanwhile: nothing is locked and nothing is copied.
#pragma once

#include "ecs/table.h"

typedef struct KinWorld KinWorld;

// A row's cells. In a hole, all but the stamp are zero.
enum { KIN_ROW_ID, KIN_ROW_STAMP, KIN_ROW_FIELDS };

// What a world notes about each slot apart from its state, so that a restore does not turn it back.
typedef struct KinSlotNote {
    uint64_t undoneBirth; // of the last entity that a restore took from here,
    uint32_t undoings;    // and how often that happened
    bool mayBeWatched;    // it has been in a watched tag; writes to other slots need tell nobody
} KinSlotNote;

typedef KIN_LIST(KinSlotNote) KinSlotNotes;

typedef struct KinStore {
    KinTable table;        // first, so that a table's callback can find its store
    KinUintList rowOfSlot; // the row plus one, or 0
    uint32_t members;
    uint32_t firstHole; // no row before it is a hole
    uint32_t deletions; // since the holes were last closed; a restore does not turn it back
    uint32_t changesSinceValidation;
    bool watched; // some watcher may want to know of writes
    const KinSchema *schema;
    KinWorld *world;
    KinSlotNotes *notes; // the world's
    uint64_t nameDigest;
} KinStore;

void kinStoreInit(KinStore *store, KinWorld *world, const KinSchema *schema);
void kinStoreRelease(KinStore *store);

// Makes room for this entity, so that kinStorePut cannot fail.
bool kinStoreReserve(KinStore *store, KinId id);

// Adds or replaces a living entity's component. This and kinStoreWrite check nothing: see ecs/write.h for calls that
// do.
void kinStorePut(KinStore *store, KinId id, const KinCell *fields);

// Returns whether the entity was a member.
bool kinStoreDelete(KinStore *store, KinId id);

// Tells the watchers of this store that an entity changed.
void kinStoreNotify(const KinStore *store, KinId id);

// The row of whoever has this slot now, plus one, or 0. Like every pointer into a store, it lasts until a member is
// added or removed.
static inline uint32_t kinStoreFindSlot(const KinStore *store, uint32_t slot) {
    return kinLookUp(&store->rowOfSlot, slot);
}

static inline const KinCell *kinStoreRowOfSlot(const KinStore *store, uint32_t slot) {
    uint32_t found = kinStoreFindSlot(store, slot);
    return found ? kinTableRow(&store->table, found - 1) : NULL;
}

static inline const KinCell *kinFieldsAt(const KinStore *store, uint32_t rowPlusOne) {
    return kinTableRow(&store->table, rowPlusOne - 1) + KIN_ROW_FIELDS;
}

// An entity's fields, or NULL when it is no member. A store that is NULL has no members.
static inline const KinCell *kinStoreGet(const KinStore *store, KinId id) {
    const KinCell *row = store ? kinStoreRowOfSlot(store, kinSlotOf(id)) : NULL;
    return row && row[KIN_ROW_ID].bits == id ? row + KIN_ROW_FIELDS : NULL;
}

static inline uint64_t kinStampOf(const KinCell *fields) {
    return fields[KIN_ROW_STAMP - KIN_ROW_FIELDS].bits;
}

// 0 for a hole.
static inline KinId kinStoreIdAt(const KinStore *store, uint32_t row) {
    return kinTableRow(&store->table, row)[KIN_ROW_ID].bits;
}

// A member's fields, for writing. References must be written with kinStoreWrite.
static inline KinCell *kinStoreEditRow(KinStore *store, uint32_t row, KinId id) {
    KIN_ASSERT(row < store->table.count && kinStoreIdAt(store, row) == id);
    if (store->watched && store->notes->items[kinSlotOf(id)].mayBeWatched) kinStoreNotify(store, id);
    return kinTableEdit(&store->table, row) + KIN_ROW_FIELDS;
}

static inline KinCell *kinStoreEdit(KinStore *store, KinId id) {
    return kinStoreEditRow(store, store->rowOfSlot.items[kinSlotOf(id)] - 1, id);
}

// Writes `count` of a member's fields, from `first` on.
void kinStoreWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values);

// A loop over the members that there were when it began.
typedef struct KinCursor {
    uint64_t lastStamp, endStamp;
    uint32_t row;
} KinCursor;

KinCursor kinStoreBegin(const KinStore *store);

// Returns 0 at the end.
KinId kinStoreNext(const KinStore *store, KinCursor *cursor);
