// A world's state as bytes, and as a hash. Neither depends on the platform, nor on the order of registering.
// docs/saves.md describes the format.
#pragma once

#include "base/bytes.h"
#include "base/sort.h"
#include "ecs/resource.h"
#include "ecs/world.h"

#define KIN_SAVE_MAGIC "\x89KINW\r\n\x1A"

enum { KIN_SAVE_MAGIC_SIZE = 8, KIN_SAVE_HEADER_SIZE = 20, KIN_SAVE_CHECKSUM_SIZE = 8 };

// Version 2 adds internal stores and their resources. A save has the lowest version that can hold it.
enum { KIN_PLAIN_SAVE_VERSION = 1, KIN_SAVE_VERSION = 2 };

// What a saved store is of.
enum { KIN_SAVED_COMPONENT, KIN_SAVED_TAG, KIN_SAVED_INTERNAL };

// Writes the value behind a reference that is not 0. It may jump out, and must not change the world.
typedef void KinEncode(void *context, const KinStore *store, KinId id, uint32_t field, KinWriter *writer);

// The caller sets `writer.memory`, `encode` and `context`, and frees the saver however the work ended.
typedef struct KinSaver {
    KinWriter writer;
    KinKeys order;
    KIN_LIST(const KinResource *) resources; // those that have been written
    bool hasInternalStores;
    KinEncode *encode; // may be NULL for a world without references
    void *context;
} KinSaver;

void kinSaverFree(KinSaver *saver);

// Both return false when out of memory.
bool kinWorldSave(const KinWorld *world, KinSaver *saver);
bool kinWorldHash(const KinWorld *world, KinSaver *saver, uint64_t *hash);
