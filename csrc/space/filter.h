// Collision filters. Two things collide when each one's mask has a bit of the other's category.
#pragma once

#include "ecs/store.h"
#include "space/components.h"

typedef struct KinFilter {
    uint64_t category, mask;
} KinFilter;

// A game has the low 32 bits. Every solid counts as having this one in both its category and its mask, so that a search
// can ask for solids whatever their filters say.
#define KIN_ANY_SOLID ((uint64_t)1 << 32)
#define KIN_NO_FILTER ((KinFilter){KIN_ANY_SOLID, KIN_ANY_SOLID})

// That of an entity without the component.
#define KIN_DEFAULT_CATEGORY 1u
#define KIN_DEFAULT_MASK UINT32_MAX
#define KIN_DEFAULT_FILTER ((KinFilter){KIN_DEFAULT_CATEGORY, KIN_DEFAULT_MASK})

// Whether a search with this filter finds a solid with this category and mask.
static inline bool kinFilterAccepts(KinFilter filter, uint32_t category, uint32_t mask) {
    return (((category | KIN_ANY_SOLID) & filter.mask) != 0) & (((mask | KIN_ANY_SOLID) & filter.category) != 0);
}

static inline bool kinFiltersAreEqual(KinFilter a, KinFilter b) {
    return (a.category == b.category) & (a.mask == b.mask);
}

// An entity's filter, or the default one. The store may be NULL.
static inline KinFilter kinFilterOf(const KinStore *filters, KinId id) {
    const KinCell *fields = kinStoreGet(filters, id);
    return fields ? (KinFilter){fields[KIN_CATEGORY].bits, fields[KIN_MASK].bits} : KIN_DEFAULT_FILTER;
}
