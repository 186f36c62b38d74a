// What is known while a save is being read. See state/load.h.
#pragma once

#include "base/bytes.h"
#include "ecs/resource.h"
#include "ecs/world.h"

// Returns a new reference for the value in these bytes, or 0 when they hold no value of this type.
// It may jump out, and it may change the real world.
typedef uint32_t KinDecode(void *context, KinType type, KinReader bytes);

// A store's default for each field, which for a reference only the host knows.
typedef const KinCell *KinDefaults(const KinStore *store);

typedef struct KinLoader {
    KinWorld draft;
    KinDecode *decode;
    KinDefaults *defaults;
    void *context;
    const KinLedgerKind *ledgerKinds; // those that a save may hold, in order of number from 0
    uint32_t ledgerKindCount;
    const KinSchema *schemas; // A save may hold the internal ones among these.
    uint32_t schemaCount;

    uint32_t version;
    KIN_LIST(KinResource *) resources; // those that have been read, of which the loader is one owner
    KinProblem problem;                // why a save was refused; empty when memory ran out
} KinLoader;

// For what the checksum vouches for but no world can have written.
static inline bool kinRefuseDamage(KinLoader *loader, const char *part) {
    return kinRefuse(&loader->problem, "the save is damaged: its %s make no sense", part);
}
