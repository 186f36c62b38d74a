// The built-in components and tags: where they keep their fields, and what values they take.
#pragma once

#include "ecs/schema.h"

// Each is the key of its schema, so `world->byKey[KIN_POSITION]` is the world's store of positions, or NULL.
typedef enum KinBuiltIn {
    KIN_CUSTOM, // stands for all that games define
    KIN_POSITION,
    KIN_VELOCITY,
    KIN_SHAPE,
    KIN_GROUNDED,
    KIN_SLOPE,
    KIN_POSITION_3D,
    KIN_VELOCITY_3D,
    KIN_SHAPE_3D,
    KIN_GROUNDED_3D,
    KIN_SLOPE_3D,
    KIN_BODY,
    KIN_FILTER,
    KIN_CONTACTS,
    KIN_ONE_WAY,
    KIN_SURFACE,
    KIN_GRID, // It is internal, and its one field holds a KinGrid.
    KIN_CAPSULE,
    KIN_MESH, // It is internal, and its one field holds a KinMesh.
    KIN_BUILT_IN_COUNT,
} KinBuiltIn;

extern const KinSchema kinBuiltIns[KIN_BUILT_IN_COUNT];

// The counterpart in 2 or 3 dimensions of one of the 2D components, from KIN_POSITION to KIN_SLOPE.
static inline KinBuiltIn kinBuiltInFor(int dimensions, KinBuiltIn flat) {
    return dimensions == 2 ? flat : (KinBuiltIn)(flat + KIN_POSITION_3D - KIN_POSITION);
}

// The fields of KIN_BODY.
enum {
    KIN_GRAVITY_SCALE,
    KIN_STEP_SCALE,
    KIN_BOUNCE,
    KIN_DROP_THROUGH,
    KIN_CARRIES,
    KIN_PUSHABLE,
    KIN_UPSIDE_DOWN,
    KIN_BODY_FIELDS
};

// The fields of KIN_SURFACE.
enum { KIN_SURFACE_VX, KIN_SURFACE_VZ, KIN_GRIP, KIN_SURFACE_FIELDS };

// The fields of KIN_FILTER.
enum { KIN_CATEGORY, KIN_MASK };

// The fields of KIN_CONTACTS. The ids, the normals and the kinds of cell are those of the ground, the wall and the
// ceiling, in that order, and a normal takes three cells.
enum { KIN_ON_WALL, KIN_ON_CEILING, KIN_CRUSHED, KIN_CONTACT_IDS, KIN_CONTACT_NORMALS = 6 };
enum { KIN_CONTACT_CELL_KINDS = 15, KIN_CONTACTS_FIELDS = 18 };

// The four cuts of a slope. MIN is the end with the lower coordinate, which in 2D is the left.
enum { KIN_TOP_MIN, KIN_TOP_MAX, KIN_BOTTOM_MIN, KIN_BOTTOM_MAX };

// Finds those cuts among the fields of a slope. In 3D they come after the axis.
static inline const KinCell *kinSlopeCuts(int dimensions, const KinCell *slope) {
    return slope + (dimensions == 3);
}
