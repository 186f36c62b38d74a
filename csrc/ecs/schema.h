// What a component is made of. A tag is a schema without fields.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A generation in the high bits and a slot in the low ones. 0 is no entity.
typedef uint64_t KinId;

enum { KIN_SLOT_BITS = 24, KIN_MAX_SLOT = (1 << KIN_SLOT_BITS) - 1, KIN_MAX_FIELDS = 128 };

// Every id is exact as a double.
#define KIN_MAX_ID (((KinId)1 << 53) - 1)

static inline uint32_t kinSlotOf(KinId id) {
    return (uint32_t)(id & KIN_MAX_SLOT);
}

// One field of one entity.
typedef union KinCell {
    uint64_t bits;
    int64_t integer;
    double number;
} KinCell;

// Saves store these numbers.
typedef enum KinType {
    KIN_NUMBER,
    KIN_INTEGER,
    KIN_BOOLEAN,
    KIN_ENTITY,
    KIN_STRING, // this and the next are references to the host's values, or 0
    KIN_ANY,
    KIN_AXIS, // 0 for x, 2 for z
} KinType;

static inline bool kinIsReference(KinType type) {
    return type == KIN_STRING || type == KIN_ANY;
}

typedef struct KinField {
    const char *name;
    KinType type;
    bool required;
    bool bounded; // from 0 to `maximum`
    double maximum;
    KinCell fallback;
} KinField;

// The built-in definitions, which the systems know by role.
typedef enum KinRole {
    KIN_CUSTOM,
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
    KIN_ROLE_COUNT,
} KinRole;

// The role that does in these dimensions what `role` does in 2D.
static inline KinRole kinRoleIn(int dimensions, KinRole role) {
    return dimensions == 2 ? role : (KinRole)(role + KIN_POSITION_3D - KIN_POSITION);
}

typedef struct KinSchema {
    const char *name;
    const KinField *fields;
    uint32_t fieldCount;
    KinRole role;
    bool isTag;
} KinSchema;

extern const KinSchema kinBuiltIns[KIN_ROLE_COUNT];

// Where the built-in components keep their fields. Normals are three cells each.
enum { KIN_GRAVITY_SCALE, KIN_STEP_SCALE, KIN_BOUNCE, KIN_DROP_THROUGH };
enum { KIN_CATEGORY, KIN_MASK };
enum { KIN_ON_WALL, KIN_ON_CEILING, KIN_CRUSHED, KIN_CONTACT_IDS, KIN_CONTACT_NORMALS = 6 };
enum { KIN_TOP_MIN, KIN_TOP_MAX, KIN_BOTTOM_MIN, KIN_BOTTOM_MAX };

// Returns -1 when there is no such field.
int kinSchemaFind(const KinSchema *schema, const char *name);

bool kinFieldAccepts(const KinField *field, KinCell cell);

// The four cuts of a slope in these dimensions. In 3D they come after the axis.
static inline const KinCell *kinSlopeCuts(int dimensions, const KinCell *slope) {
    return slope + (dimensions == 3);
}

// Returns the end (KIN_TOP_MIN or KIN_TOP_MAX) where a slope cuts away more than its shape has, or -1.
int kinSlopeOvercut(int dimensions, const KinCell *slope, const KinCell *shape);
