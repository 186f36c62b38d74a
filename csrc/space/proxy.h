// A proxy stands for one solid entity in a search: it has all that is needed to tell whether the solid is a candidate.
#pragma once

#include "space/filter.h"
#include "space/space.h"

typedef struct KinProxy {
    KinBox box;
    KinId id;
    uint64_t rank; // Solids are tested in order of rank. In an index, that is the order of the tag.
    uint32_t category, mask;
    uint32_t features;     // One bit, 1 << key, for each of KIN_SOLID_FEATURES that it has. A plain box has none.
    uint32_t movingNumber; // In an index, its place among the moving proxies plus one, or 0 while it is fixed.
} KinProxy;

// The built-in components and tags that make a solid more than a plain box.
#define KIN_SOLID_FEATURES \
    (1u << KIN_SLOPE | 1u << KIN_SLOPE_3D | 1u << KIN_ONE_WAY | 1u << KIN_GRID | 1u << KIN_SURFACE | 1u << KIN_BODY | \
     1u << KIN_CAPSULE | 1u << KIN_MESH)

static inline bool kinHasFeature(uint32_t features, KinBuiltIn feature) {
    return features >> feature & 1;
}

// A proxy is a little longer than a cache line.
KIN_INLINE void kinProxyPrefetch(const KinProxy *proxy) {
    KIN_PREFETCH(proxy);
    KIN_PREFETCH(&proxy->features);
}

// Fills in a proxy from the entity's components, all but its rank and its moving number. Returns false for an entity
// that lacks a position or a shape.
bool kinProxyRead(const KinSpace *space, KinId id, KinProxy *proxy);
