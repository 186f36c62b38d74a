// Collects the members of a tag that came, went, moved or changed shape, so that an index can catch up when asked.
#pragma once

#include "ecs/store.h"

typedef struct KinWatcher {
    KinStore *tag, *position, *shape;
    KIN_LIST(bool) isMarked; // by slot
    KinNumbers marked;
    bool lostTrack; // anything may have changed: this is how a write survives running out of memory
    struct KinWatcher *next;
    void (*destroy)(struct KinWatcher *watcher); // frees whatever the watcher is part of
} KinWatcher;

// From now on the tag's world owns the watcher.
void kinWatcherStart(KinWatcher *watcher);
void kinWatcherDestroy(KinWatcher *watcher);

void kinWatcherMark(KinWatcher *watcher, uint32_t slot);
void kinWatcherClear(KinWatcher *watcher);
