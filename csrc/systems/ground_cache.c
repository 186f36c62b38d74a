#include "systems/ground_cache.h"

#include "systems/free_space.h"

// Shrinks the patch to leave out another solid, and keeps the side that the middle of the body is on.
static void leaveOut(KinBox *patch, const KinBox *other, const KinBox *body) {
    for (int axis = KIN_X; axis <= KIN_Z; axis += KIN_Z) {
        if (other->high[axis] <= patch->low[axis] || other->low[axis] >= patch->high[axis]) return;
    }
    for (int axis = KIN_X; axis <= KIN_Z; axis += KIN_Z) {
        double middle = (body->low[axis] + body->high[axis]) / 2;
        if (other->high[axis] <= middle) patch->low[axis] = other->high[axis];
        else if (other->low[axis] >= middle) patch->high[axis] = other->low[axis];
        else continue;
        return;
    }
    *patch = KIN_EMPTY_BOX;
}

bool kinGroundCacheRefresh(KinGroundCache *cache, const KinSolidSet *solids, KinObstacles *scratch, const KinBox *box) {
    int dimensions = solids->space->dimensions;
    KinBox soles = *box;
    soles.low[KIN_Y] -= KIN_CLEARANCE / 2;
    KinBox region = soles;
    for (int axis = KIN_X; axis < dimensions; axis += KIN_Z) {
        double size = box->high[axis] - box->low[axis];
        if (solids->heading[axis] < 0) region.low[axis] -= size;
        if (solids->heading[axis] > 0) region.high[axis] += size;
    }
    if (!kinGather(solids, &region, scratch)) return false;

    soles = kinBoxInterior(&soles, dimensions);
    const KinObstacle *ground = NULL;
    for (uint32_t at = 0; at < scratch->count; at++) {
        const KinObstacle *piece = &scratch->items[at];
        if (!kinBoxReaches(&piece->box, &soles, 3)) continue;
        if (!ground || kinIsBetterContact(box, KIN_Y, piece, ground)) ground = piece;
    }
    *cache = (KinGroundCache){.solid = 0};
    if (!ground) return true;

    *cache = (KinGroundCache){ground->box, ground->id, ground->cellKind};
    for (int axis = KIN_X; axis <= KIN_Z; axis += KIN_Z) {
        cache->patch.low[axis] = kinMax(cache->patch.low[axis], region.low[axis]);
        cache->patch.high[axis] = kinMin(cache->patch.high[axis], region.high[axis]);
    }
    for (uint32_t at = 0; at < scratch->count; at++) {
        const KinObstacle *piece = &scratch->items[at];
        if (piece != ground) leaveOut(&cache->patch, &piece->box, box);
    }
    return true;
}
