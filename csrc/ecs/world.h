// A world: its entities, and the stores, ledgers and watchers that belong to it.
#pragma once

#include "ecs/ledger.h"
#include "ecs/store.h"

typedef struct KinSnapshot KinSnapshot;

// A free slot's cell is this bit, its next generation, and the next free slot. Slot 0 holds the first free slot.
#define KIN_FREE_SLOT ((uint64_t)1 << 62)

enum { KIN_SCHEMA_BUCKETS = 64 };

struct KinWorld {
    KinTable births;   // by slot: the clock when its entity was made. First, so that its callback can find the world
    KinTable entities; // by slot: the id that lives there
    KinSlotNotes notes;
    uint64_t clock; // the last stamp given to a row; a restore does not turn it back
    KinHeap *heap;
    KinStore *byKey[KIN_MAX_KEYS]; // the stores whose schemas have a key
    // The other stores, by a hash of the schema's address. One that lost its bucket to a later one is found in
    // `stores`.
    KinStore *bySchema[KIN_SCHEMA_BUCKETS];
    KIN_LIST(KinStore *) stores;
    KIN_LIST(KinLedger *) ledgers; // in order of kind, space and owner
    KIN_LIST(KinTable *) tables;   // of stores and ledgers alike, in the order they came
    struct KinWatcher *watchers;
    KinSnapshot *snapshots;
    uint32_t restoresSinceValidation;
};

// The caller provides the room for a world and its stores, and keeps them, their schemas and the heap in place.
void kinWorldInit(KinWorld *world, KinHeap *heap);

// Frees all that the world holds. Its stores stay valid and empty, and so does the world.
void kinWorldRelease(KinWorld *world);

bool kinWorldAddStore(KinWorld *world, KinStore *store, const KinSchema *schema);

// Finds or adds the store of an internal schema, for which the world itself provides the room. Returns NULL when out of
// memory.
KinStore *kinWorldOpenStore(KinWorld *world, const KinSchema *schema);

static inline size_t kinBucketOf(const KinSchema *schema) {
    return (size_t)((uintptr_t)schema * 0x9E3779B97F4A7C15u >> 32) % KIN_SCHEMA_BUCKETS;
}

// Looks through all the stores. kinWorldStoreOf falls back on it when the schema's bucket does not have the store.
KinStore *kinWorldSearchStores(const KinWorld *world, const KinSchema *schema);

// Both return NULL when the world has no such store. An internal one cannot be found by its name, which a game may use.
KinStore *kinWorldFindStore(const KinWorld *world, const char *name);
static inline KinStore *kinWorldStoreOf(const KinWorld *world, const KinSchema *schema) {
    if (schema->key) return world->byKey[schema->key];
    KinStore *likely = world->bySchema[kinBucketOf(schema)];
    return likely && likely->schema == schema ? likely : kinWorldSearchStores(world, schema);
}

static inline KinMemory *kinWorldMemory(const KinWorld *world) {
    return &world->heap->memory;
}

// The store with this key, or NULL unless it has members. A system then pays nothing for a component that nobody uses.
static inline KinStore *kinWorldStoreInUse(const KinWorld *world, uint32_t key) {
    KinStore *store = world->byKey[key];
    return store && store->members > 0 ? store : NULL;
}

// The id that the next entity will get, or 0 when the world is full.
KinId kinEntityPeek(const KinWorld *world);

// Makes room for this many slots, so that kinEntityCreate cannot fail for an id below that.
bool kinEntityReserve(KinWorld *world, uint32_t slots);
KinId kinEntityCreate(KinWorld *world);

// Returns whether the entity was alive.
bool kinEntityDestroy(KinWorld *world, KinId id);

static inline bool kinEntityIsAlive(const KinWorld *world, KinId id) {
    uint32_t slot = kinSlotOf(id);
    return slot != 0 && slot < world->entities.count && world->entities.cells[slot].bits == id && id <= KIN_MAX_ID;
}

// After a restore the same id can name a new entity. This tells one life of an id from another. It is no part of the
// state: equal worlds may differ in it.
typedef struct KinLife {
    uint64_t birth;
    uint32_t undoings;
} KinLife;

KinLife kinEntityLife(const KinWorld *world, KinId id);

// Whether the entity with this id, if it is alive, is that one, and no restore has taken it away since.
bool kinEntityHasLife(const KinWorld *world, KinId id, KinLife life);

// Starts a new life in a slot for which there is room.
void kinEntityRenew(KinWorld *world, uint32_t slot);
