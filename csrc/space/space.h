// How a game's components become the core's boxes, and back.
//
// In 2D a position is the top-left corner and y points down. In 3D it is the centre and y points up.
#pragma once

#include "ecs/world.h"
#include "space/box.h"
#include "space/components.h"

// A component with a number for each axis, wherever it keeps them.
typedef struct KinVectorStore {
    KinStore *store;
    uint8_t field[3];
} KinVectorStore;

// The components that give entities their boxes.
typedef struct KinSpace {
    int dimensions;
    KinVectorStore position;
    KinStore *shape;
} KinSpace;

// A box as its owner thinks of it: a point in the core's axes, and how far the box reaches from there.
typedef struct KinPlace {
    double at[3], below[3], above[3];
} KinPlace;

// Turns a game's coordinate into the core's, or back. It never gives a negative zero.
KIN_INLINE double kinMirror(double value, int axis, int dimensions) {
    return dimensions == 2 && axis == KIN_Y ? 0 - value : value + 0;
}

// Only a 3D system can be given other components than the built-in ones.
KIN_INLINE int kinFieldOf(const KinVectorStore *vector, int axis, int dimensions) {
    return dimensions == 2 ? axis : vector->field[axis];
}

KIN_INLINE void kinVectorRead(const KinVectorStore *vector, const KinCell *fields, int dimensions, double out[3]) {
    out[KIN_X] = fields[kinFieldOf(vector, KIN_X, dimensions)].number;
    out[KIN_Y] = kinMirror(fields[kinFieldOf(vector, KIN_Y, dimensions)].number, KIN_Y, dimensions);
    out[KIN_Z] = dimensions == 3 ? fields[vector->field[KIN_Z]].number : 0;
}

KIN_INLINE void kinVectorWrite(const KinVectorStore *vector, KinCell *fields, int dimensions, const double values[3]) {
    for (int axis = 0; axis < dimensions; axis++) {
        fields[kinFieldOf(vector, axis, dimensions)].number = kinMirror(values[axis], axis, dimensions);
    }
}

KIN_INLINE void kinPlaceResize(KinPlace *place, double width, double height, double depth, int dimensions) {
    bool flat = dimensions == 2;
    place->below[KIN_X] = flat ? 0 : width / 2;
    place->above[KIN_X] = flat ? width : width / 2;
    place->below[KIN_Y] = flat ? height : height / 2;
    place->above[KIN_Y] = flat ? 0 : height / 2;
    place->below[KIN_Z] = place->above[KIN_Z] = flat ? 1 : depth / 2;
}

// The box that the place would have at another point. It is written number by number for the same reason as
// kinBoxOfSides.
KIN_INLINE KinBox kinPlaceBoxAt(const KinPlace *place, const double at[3]) {
    double x = at[KIN_X], y = at[KIN_Y], z = at[KIN_Z];
    return (KinBox){{x - place->below[KIN_X], y - place->below[KIN_Y], z - place->below[KIN_Z]},
                    {x + place->above[KIN_X], y + place->above[KIN_Y], z + place->above[KIN_Z]}};
}

KIN_INLINE KinBox kinPlaceBox(const KinPlace *place) {
    return kinPlaceBoxAt(place, place->at);
}

// The box that encloses a move from `start`. It adds up its numbers in the same order as kinPlaceBoxAt, so it contains
// the moved box exactly after the step along each axis. kinBoxSwept can miss that by a rounding error.
KIN_INLINE KinBox kinPlaceSwept(const KinPlace *place, const double start[3], const double motion[3], int dimensions) {
    KinBox box = kinPlaceBoxAt(place, start);
    for (int axis = 0; axis < 3 && axis < dimensions; axis++) {
        double end = start[axis] + motion[axis];
        box.low[axis] = kinMin(start[axis], end) - place->below[axis];
        box.high[axis] = kinMax(start[axis], end) + place->above[axis];
    }
    return kinBoxOfSides(box.low, box.high);
}

// Mirrors a place in y.
static inline void kinPlaceFlip(KinPlace *place) {
    double below = place->below[KIN_Y];
    place->at[KIN_Y] = -place->at[KIN_Y];
    place->below[KIN_Y] = place->above[KIN_Y];
    place->above[KIN_Y] = below;
}

static inline KinPlace kinPlaceOfBox(const KinBox *box, int dimensions) {
    KinPlace place = {.at = {box->low[KIN_X], box->high[KIN_Y], 0}};
    for (int axis = 0; dimensions == 3 && axis < 3; axis++) place.at[axis] = box->low[axis] / 2 + box->high[axis] / 2;
    kinPlaceResize(&place, box->high[KIN_X] - box->low[KIN_X], box->high[KIN_Y] - box->low[KIN_Y],
                   box->high[KIN_Z] - box->low[KIN_Z], dimensions);
    return place;
}

KIN_INLINE void kinPlaceRead(const KinSpace *space, const KinCell *position, const KinCell *shape, int dimensions,
                             KinPlace *place) {
    kinVectorRead(&space->position, position, dimensions, place->at);
    kinPlaceResize(place, shape[0].number, shape[1].number, dimensions == 3 ? shape[2].number : 0, dimensions);
}

// Returns false for an entity without a position or a shape.
KIN_INLINE bool kinSpacePlace(const KinSpace *space, KinId id, int dimensions, KinPlace *place) {
    const KinCell *position = kinStoreGet(space->position.store, id), *shape = kinStoreGet(space->shape, id);
    if (!position || !shape) return false;
    kinPlaceRead(space, position, shape, dimensions, place);
    return true;
}

static inline KinWorld *kinSpaceWorld(const KinSpace *space) {
    return space->shape->world;
}

// The number that identifies this space in ledgers. It is the same in every world.
static inline uint64_t kinSpaceKey(const KinSpace *space) {
    return space->position.store->nameDigest;
}
