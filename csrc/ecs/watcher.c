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
    KIN_FREE_LIST(memory, watcher->isMarked);
    KIN_FREE_LIST(memory, watcher->marked);
    watcher->destroy(watcher);
}

void kinWatcherMark(KinWatcher *watcher, uint32_t slot) {
    if (watcher->lostTrack) return;
    KinMemory *memory = kinWorldMemory(watcher->tag->world);
    if (!KIN_RESERVE(memory, watcher->isMarked, slot + 1) ||
        !KIN_RESERVE(memory, watcher->marked, watcher->marked.count + 1)) {
        watcher->lostTrack = true;
    } else if (!watcher->isMarked.items[slot]) {
        watcher->isMarked.items[slot] = true;
        watcher->marked.items[watcher->marked.count++] = slot;
    }
}

void kinWatcherClear(KinWatcher *watcher) {
    while (watcher->marked.count > 0) watcher->isMarked.items[watcher->marked.items[--watcher->marked.count]] = false;
    watcher->lostTrack = false;
}
