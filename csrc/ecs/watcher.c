#include "ecs/watcher.h"

#include "ecs/world.h"

void kinWatcherStart(KinWatcher *watcher) {
    KinWorld *world = watcher->tag->world;
    watcher->tag->watched = true;
    for (uint32_t store = 0; store < world->stores.count; store++) {
        world->stores.items[store]->watched |= kinWatcherFollows(watcher, world->stores.items[store]);
    }
    for (uint32_t row = 0; row < watcher->tag->table.count; row++) {
        world->notes.items[kinSlotOf(kinStoreIdAt(watcher->tag, row))].mayBeWatched = true;
    }
    watcher->lostTrack = true;
    watcher->next = world->watchers;
    world->watchers = watcher;
}

void kinWatcherDestroy(KinWatcher *watcher) {
    KinMemory *memory = kinWorldMemory(watcher->tag->world);
    KIN_FREE_LIST(memory, watcher->changes);
    KIN_FREE_LIST(memory, watcher->marked);
    watcher->destroy(watcher);
}

void kinWatcherMark(KinWatcher *watcher, const KinStore *store, uint32_t slot) {
    if (watcher->lostTrack) return;
    KinMemory *memory = kinWorldMemory(watcher->tag->world);
    if (!KIN_RESERVE(memory, watcher->changes, slot + 1) ||
        !KIN_RESERVE(memory, watcher->marked, watcher->marked.count + 1)) {
        watcher->lostTrack = true;
        return;
    }
    if (!watcher->changes.items[slot]) watcher->marked.items[watcher->marked.count++] = slot;
    watcher->changes.items[slot] |= store == watcher->component ? KIN_COMPONENT_CHANGED : KIN_OTHER_CHANGED;
}

void kinWatcherClear(KinWatcher *watcher) {
    while (watcher->marked.count > 0) watcher->changes.items[watcher->marked.items[--watcher->marked.count]] = 0;
    watcher->lostTrack = false;
}
