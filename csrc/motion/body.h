// A body while it is being moved. It is a copy, so the world sees nothing of a move until all of it has succeeded.
// Everything is in the core's axes, with y up.
#pragma once

#include "space/obstacle.h"
#include "space/space.h"

// These are in the order of the contacts component.
typedef enum KinContactKind { KIN_GROUND, KIN_WALL, KIN_CEILING, KIN_CONTACT_KINDS } KinContactKind;

typedef struct KinContact {
    KinId solid; // It is 0 for no contact, and the other members then mean nothing.
    uint8_t cellKind;
    double normal[3];
} KinContact;

typedef struct KinBody {
    KinId id;
    KinPlace place;
    double start[3];    // Where it was when the tick began. Other bodies may have shoved it since.
    double velocity[3]; // A hit takes away the part of it that goes into the solid.
    double pull;        // The speed that gravity added to its fall in this tick.
    double stepHeight, bounce;
    bool isCapsule; // It is the upright capsule inside its box.
    bool dropThrough;
    bool isUpsideDown; // Its ground is above it. It is moved by the usual rules, in a world that is mirrored in y.
    bool wasRising;    // It was moving up before this tick's gravity, and so does not ride what it stands on.

    // These two come from the last tick, and a move brings them up to date.
    bool onGround;
    unsigned squeezedAxes; // One bit for each axis on which a mover has it pressed against a solid.

    // A move fills these in.
    bool crushed;
    bool rodeMover;       // A mover carried it,
    double moverShift[3]; // and this is how far that mover went.
    KinContact contacts[KIN_CONTACT_KINDS];
} KinBody;

// Takes away the speed on one axis, or bounces it back, after a hit on a face that looks toward `sign`.
KIN_INLINE void kinBodyStop(KinBody *body, int axis, double sign) {
    double *speed = &body->velocity[axis];
    if (body->bounce == 0) {
        *speed = 0;
    } else if (*speed * sign < 0) {
        *speed *= -body->bounce;
        // A rebound that the next tick's gravity would undo never leaves the surface, and would never die down.
        if (axis == KIN_Y && *speed * sign <= body->pull * sign) *speed = 0;
    }
}

// How much of a carrier's `shift` along one axis is left for a rider that has already been moved by `gone`. So a body
// that is both pushed and carried the same way does not go twice as far.
static inline double kinStillToGo(double shift, double gone) {
    return shift > 0 ? kinMax(shift - kinMax(gone, 0), 0) : kinMin(shift - kinMin(gone, 0), 0);
}

// What a level or upright face is to a body, if it looks toward `sign` on this axis.
KIN_INLINE KinContactKind kinContactKindOf(int axis, double sign) {
    if (axis != KIN_Y) return KIN_WALL;
    return sign > 0 ? KIN_GROUND : KIN_CEILING;
}

// Notes a contact with such a face.
KIN_INLINE void kinBodyTouch(KinBody *body, const KinObstacle *obstacle, int axis, double sign) {
    KinContact *contact = &body->contacts[kinContactKindOf(axis, sign)];
    contact->solid = obstacle->id;
    contact->cellKind = obstacle->cellKind;
    for (int other = 0; other < 3; other++) contact->normal[other] = other == axis ? sign : 0;
}

// Puts the body flush against the face of a box that looks toward `sign`.
KIN_INLINE void kinBodyPlaceAgainst(KinBody *body, const KinBox *box, int axis, double sign) {
    KinPlace *place = &body->place;
    place->at[axis] = sign > 0 ? box->high[axis] + place->below[axis] : box->low[axis] - place->above[axis];
}

// Of two obstacles that stop a box in the same place on this axis, the contact is the one that it has more of its face
// against, or else the one that was made first.
static inline bool kinIsBetterContact(const KinBox *box, int axis, const KinObstacle *a, const KinObstacle *b) {
    double areaOfA = kinBoxSharedArea(&a->box, box, axis), areaOfB = kinBoxSharedArea(&b->box, box, axis);
    if (areaOfA != areaOfB) return areaOfA > areaOfB;
    return a->id != b->id ? a->id < b->id : a->part < b->part;
}
