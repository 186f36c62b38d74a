// The sets of pickups that states have collected. Equal sets have the same number, and set 0 is that of the start.
#pragma once

#include "solver/map.h"
#include "solver/task.h"

typedef struct KinPickup {
    KinId id;
    uint32_t kind; // Pickups of one class and name have the same number here.
    bool isReached;
} KinPickup;

typedef struct KinPickupSet {
    uint32_t size;
    uint32_t tagged; // How many entities had the pickup tag. While that stays the same, so does the set.
    uint64_t kinds;  // A digest of the kinds that it holds, however many of each.
} KinPickupSet;

typedef struct KinPickups {
    KIN_LIST(KinPickup) all; // Those of the start. The caller fills it in.
    KIN_LIST(KinPickupSet) sets;
    KIN_LIST(uint64_t) bits; // For each set, one bit for each pickup.
    KinMap numbers;          // From the digest of a set to its number plus one.
    uint32_t unreached;
} KinPickups;

// The set of the world as it is now. Its pickups count as reached from then on.
uint32_t kinPickupsCollected(KinTask *task, KinPickups *pickups);

// The set to file a state under. Where pickups make no difference, all sets are one.
static inline uint32_t kinPickupsThatMatter(const KinTask *task, uint32_t set) {
    return kinTaskMindsPickups(task) ? set : 0;
}

// Which of two sets makes the other needless, when it includes or is included in it.
typedef enum KinPreference { KIN_PREFER_MORE, KIN_PREFER_FEWER } KinPreference;

// Enters a set under a key, unless the key already has one that is as good. Returns whether it did. Once a key has
// `limit` sets, a further one can only take the place of the last, if its size is better.
bool kinPickupsClaim(KinHost *host, const KinPickups *pickups, KinMap *claims, uint64_t key, uint32_t set,
                     KinPreference preference, uint32_t limit);

// Whether the key has a set that is as good as this one.
bool kinPickupsAreClaimed(const KinPickups *pickups, const KinMap *claims, uint64_t key, uint32_t set,
                          KinPreference preference);

void kinPickupsFree(KinHost *host, KinPickups *pickups);
