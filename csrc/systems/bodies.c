#include "systems/bodies.h"

bool kinIsBody(const KinKinematics *system, KinId id) {
    return kinStoreGet(kinBodiesOf(system), id) && kinHasBodyTags(system, kinSlotOf(id), system->space.dimensions) &&
           kinStoreGet(system->velocity.store, id) && kinStoreGet(system->space.position.store, id) &&
           kinStoreGet(system->space.shape, id);
}
