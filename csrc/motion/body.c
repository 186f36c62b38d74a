#include "motion/body.h"

void kinBodyStoreContacts(const KinStep *step, const KinBody *body) {
    if (!kinStoreGet(step->contacts, body->id)) return;
    KinCell *fields = kinStoreEdit(step->contacts, body->id);
    fields[KIN_ON_WALL].bits = body->touched[KIN_WALL] != 0;
    fields[KIN_ON_CEILING].bits = body->touched[KIN_CEILING] != 0;
    fields[KIN_CRUSHED].bits = body->crushed;
    for (int side = 0; side < KIN_SIDES; side++) {
        fields[KIN_CONTACT_IDS + side].bits = body->touched[side];
        for (int axis = 0; axis < 3; axis++) {
            double normal = body->touched[side] ? body->normals[side][axis] : 0;
            fields[KIN_CONTACT_NORMALS + 3 * side + axis].number = kinMirror(normal, axis, step->space.dimensions);
        }
    }
}
