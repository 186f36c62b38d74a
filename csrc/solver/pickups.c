#include "solver/pickups.h"

static size_t wordsPerSet(const KinPickups *pickups) {
    return pickups->all.count / 64 + 1;
}

static uint64_t digestKinds(const KinPickups *pickups, const uint64_t *bits) {
    // Kinds that share a bit only make the search a little less even.
    uint64_t kinds = 0;
    for (uint32_t number = 0; number < pickups->all.count; number++) {
        kinds |= (bits[number / 64] >> number % 64 & 1) << pickups->all.items[number].kind % 64;
    }
    return kinDigestWord(0, kinds);
}

uint32_t kinPickupsCollected(KinTask *task, KinPickups *pickups) {
    KinHost *host = &task->host;
    size_t words = wordsPerSet(pickups), first = pickups->sets.count * words;
    KIN_SET_COUNT(host, pickups->bits, first + words);
    uint64_t *bits = memset(pickups->bits.items + first, 0, words * sizeof *bits);

    KinPickupSet set = {.tagged = task->pickups->members};
    pickups->unreached = 0;
    for (uint32_t number = 0; number < pickups->all.count; number++) {
        KinPickup *pickup = &pickups->all.items[number];
        if (!kinStoreGet(task->pickups, pickup->id)) {
            bits[number / 64] |= (uint64_t)1 << number % 64;
            pickup->isReached = true;
            set.size++;
        }
        pickups->unreached += !pickup->isReached;
    }

    uint32_t *known = kinMapAt(host, &pickups->numbers, kinDigestBytes(set.tagged, bits, words * sizeof *bits));
    if (!*known) {
        set.kinds = digestKinds(pickups, bits);
        KIN_PUSH(host, pickups->sets, set);
        *known = pickups->sets.count;
    }
    return *known - 1;
}

static bool isAsGood(const KinPickups *pickups, uint32_t set, uint32_t other, KinPreference preference) {
    size_t words = wordsPerSet(pickups);
    const uint64_t *whole = pickups->bits.items + (preference == KIN_PREFER_MORE ? set : other) * words;
    const uint64_t *part = pickups->bits.items + (preference == KIN_PREFER_MORE ? other : set) * words;
    for (size_t word = 0; set != other && word < words; word++) {
        if (part[word] & ~whole[word]) return false;
    }
    return true;
}

static bool hasBetterSize(const KinPickups *pickups, uint32_t set, uint32_t other, KinPreference preference) {
    uint32_t size = pickups->sets.items[set].size, otherSize = pickups->sets.items[other].size;
    return preference == KIN_PREFER_MORE ? size > otherSize : size < otherSize;
}

// The sets of one key lie under a chain of keys, each the digest of the one before, as their numbers plus one.
bool kinPickupsAreClaimed(const KinPickups *pickups, const KinMap *claims, uint64_t key, uint32_t set,
                          KinPreference preference) {
    for (uint32_t held; (held = kinMapGet(claims, key)) != 0; key = kinDigestWord(key, 0)) {
        if (isAsGood(pickups, held - 1, set, preference)) return true;
    }
    return false;
}

bool kinPickupsClaim(KinHost *host, const KinPickups *pickups, KinMap *claims, uint64_t key, uint32_t set,
                     KinPreference preference, uint32_t limit) {
    if (kinPickupsAreClaimed(pickups, claims, key, set, preference)) return false;
    for (uint32_t count = 1;; count++, key = kinDigestWord(key, 0)) {
        uint32_t *held = kinMapAt(host, claims, key);
        bool isFree = !*held || isAsGood(pickups, set, *held - 1, preference);
        if (!isFree && count < limit) continue;
        if (!isFree && !hasBetterSize(pickups, set, *held - 1, preference)) return false;
        *held = set + 1;
        return true;
    }
}

void kinPickupsFree(KinHost *host, KinPickups *pickups) {
    KIN_FREE_LIST(&host->memory, pickups->all);
    KIN_FREE_LIST(&host->memory, pickups->sets);
    KIN_FREE_LIST(&host->memory, pickups->bits);
    kinMapFree(host, &pickups->numbers);
}
