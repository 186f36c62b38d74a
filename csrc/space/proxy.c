#include "space/proxy.h"

#include "space/grid/placed.h"

bool kinProxyRead(const KinSpace *space, KinId id, KinProxy *proxy) {
    KinPlace place;
    if (!(space->dimensions == 2 ? kinSpacePlace(space, id, 2, &place) : kinSpacePlace(space, id, 3, &place))) {
        return false;
    }
    const KinWorld *world = kinSpaceWorld(space);
    KinFilter filter = kinFilterOf(world->byKey[KIN_FILTER], id);
    proxy->box = kinPlaceBox(&place);
    proxy->id = id;
    proxy->category = (uint32_t)filter.category;
    proxy->mask = (uint32_t)filter.mask;
    proxy->features = 0;

    // An entity can be in a 2D and a 3D space at once, and each has its own shapes.
    uint32_t foreign =
        space->dimensions == 2 ? 1u << KIN_SLOPE_3D | 1u << KIN_CAPSULE | 1u << KIN_MESH : 1u << KIN_SLOPE;
    uint32_t features = KIN_SOLID_FEATURES & ~foreign;
    for (; features; features &= features - 1) {
        int key = kinLowestBit(features);
        if (kinStoreGet(world->byKey[key], id)) proxy->features |= 1u << key;
    }
    // A solid that has a shape of its own keeps it.
    if (proxy->features & (1u << KIN_SLOPE_3D | 1u << KIN_GRID | 1u << KIN_MESH))
        proxy->features &= ~(1u << KIN_CAPSULE);
    if (kinHasFeature(proxy->features, KIN_GRID)) {
        const KinGrid *grid = kinGridIn(world, id, space->dimensions);
        if (grid) proxy->category |= grid->kinds->categories;
        else proxy->features &= ~(1u << KIN_GRID);
    }
    return true;
}
