#include "solver/map.h"

// Keys are digests, so their low bits serve as the hash. 0 marks a free entry, and so shares its place with 1.
static KinMapEntry *find(const KinMap *map, uint64_t key) {
    key += key == 0;
    size_t mask = map->capacity - 1, place = (size_t)key & mask;
    while (map->entries[place].key != key && map->entries[place].key != 0) place = (place + 1) & mask;
    return &map->entries[place];
}

static void grow(KinHost *host, KinMap *map) {
    KinMap larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 64};
    kinHostCheck(host, larger.capacity <= SIZE_MAX / sizeof(KinMapEntry));
    larger.entries = kinAllocateZeroed(&host->memory, larger.capacity * sizeof(KinMapEntry));
    kinHostCheck(host, larger.entries != NULL);
    for (size_t place = 0; place < map->capacity; place++) {
        if (map->entries[place].key) *find(&larger, map->entries[place].key) = map->entries[place];
    }
    kinMapFree(host, map);
    *map = larger;
}

uint32_t *kinMapAt(KinHost *host, KinMap *map, uint64_t key) {
    if (map->count >= map->capacity / 4 * 3) grow(host, map);
    KinMapEntry *entry = find(map, key);
    if (!entry->key) {
        entry->key = key + (key == 0);
        map->count++;
    }
    return &entry->value;
}

uint32_t kinMapGet(const KinMap *map, uint64_t key) {
    return map->capacity ? find(map, key)->value : 0;
}

void kinMapFree(KinHost *host, KinMap *map) {
    kinFree(&host->memory, map->entries, map->capacity * sizeof(KinMapEntry));
    *map = (KinMap){0};
}
