// Collects the members of a tag that came, went or had certain components written, so that derived data can catch up
// when it is next needed.
#pragma once

#include "ecs/store.h"

// What has changed about a slot. With nothing but the first, the owner need not read the other stores again.
enum { KIN_COMPONENT_CHANGED = 1, KIN_OTHER_CHANGED = 2 };

// The owner fills in the members down to `destroy`, and zeroes the rest.
typedef struct KinWatcher {
    KinStore *tag;
    const KinStore *component; // A component to follow, which may lack a key.
    uint32_t keys; // Further components to follow, also once they are registered later: one bit for each key.
    void (*destroy)(struct KinWatcher *watcher); // Frees whatever the watcher is part of.

    KIN_LIST(uint8_t) changes; // by slot
    KinUintList marked;        // the slots that changed
    bool lostTrack;            // Anything may have changed. This is how a write survives running out of memory.
    struct KinWatcher *next;
} KinWatcher;

// From now on the tag's world owns the watcher. It starts with `lostTrack` set.
void kinWatcherStart(KinWatcher *watcher);
void kinWatcherDestroy(KinWatcher *watcher);

static inline bool kinWatcherFollows(const KinWatcher *watcher, const KinStore *store) {
    return store == watcher->component || (watcher->keys >> store->schema->key & 1);
}

// Notes that a slot changed in this store.
void kinWatcherMark(KinWatcher *watcher, const KinStore *store, uint32_t slot);

// Forgets all marks, once the owner has caught up with them.
void kinWatcherClear(KinWatcher *watcher);
