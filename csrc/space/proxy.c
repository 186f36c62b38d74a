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

    // An entity can be in a 2D and a 3D space at once, and each has its own slope.
    uint32_t features = KIN_SOLID_FEATURES & ~(1u << (space->dimensions == 2 ? KIN_SLOPE_3D : KIN_SLOPE));
    for (; features; features &= features - 1) {
        int key = kinLowestBit(features);
        if (kinStoreGet(world->byKey[key], id)) proxy->features |= 1u << key;
    }
    if (kinHasFeature(proxy->features, KIN_GRID)) {
        const KinGrid *grid = kinGridIn(world, id, space->dimensions);
        if (grid) proxy->category |= grid->kinds->categories;
        else proxy->features &= ~(1u << KIN_GRID);
    }
    return true;
}
