#include "systems/body_fields.h"

bool kinBodyRead(const KinKinematics *system, KinId id, KinBody *body) {
    KinBodyRows rows = kinBodyRowsOf(system, id);
    if (!rows.position || !rows.shape || kinStoreIdAt(system->space.shape, rows.shape - 1) != id) return false;
    if (system->space.dimensions == 2) kinBodyReadRows(system, id, rows, body, 2);
    else kinBodyReadRows(system, id, rows, body, 3);
    return true;
}

void kinStorePosition(const KinKinematics *system, KinId id, const double at[3]) {
    const KinVectorStore *position = &system->space.position;
    uint32_t row = kinStoreFindSlot(position->store, kinSlotOf(id));
    if (system->space.dimensions == 2) kinStoreVector(position, id, row, at, 2);
    else kinStoreVector(position, id, row, at, 3);
}
