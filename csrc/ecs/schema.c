#include "ecs/schema.h"

#include <string.h>

#include "base/compiler.h"

// clang-format off
#define REQUIRED(text) {.name = (text), .required = true}
#define SIZE(text) {.name = (text), .required = true, .bounded = true, .maximum = DBL_MAX}
#define CUT(text) {.name = (text), .bounded = true, .maximum = DBL_MAX}
#define ZERO(text, kind) {.name = (text), .type = (kind)}
#define NUMBER(text) ZERO(text, KIN_NUMBER)
#define BITS(text, value) \
    {.name = (text), .type = KIN_INTEGER, .bounded = true, .maximum = UINT32_MAX, .fallback.integer = (value)}

static const KinField positionFields[] = {REQUIRED("x"), REQUIRED("y"), REQUIRED("z")};
static const KinField velocityFields[] = {NUMBER("vx"), NUMBER("vy"), NUMBER("vz")};
static const KinField shapeFields[] = {SIZE("w"), SIZE("h"), SIZE("d")};
static const KinField groundedFields[] = {ZERO("onGround", KIN_BOOLEAN)};
static const KinField slopeFields[] = {CUT("topLeft"), CUT("topRight"), CUT("bottomLeft"), CUT("bottomRight")};
static const KinField slope3Fields[] = {
    ZERO("axis", KIN_AXIS), CUT("topMin"), CUT("topMax"), CUT("bottomMin"), CUT("bottomMax"),
};
static const KinField bodyFields[] = {
    {.name = "gravityScale", .fallback.number = 1},
    {.name = "stepScale", .bounded = true, .maximum = DBL_MAX, .fallback.number = 1},
    {.name = "bounce", .bounded = true, .maximum = 1},
    ZERO("dropThrough", KIN_BOOLEAN),
};
static const KinField filterFields[] = {BITS("category", 1), BITS("mask", UINT32_MAX)};
static const KinField contactsFields[] = {
    ZERO("onWall", KIN_BOOLEAN), ZERO("onCeiling", KIN_BOOLEAN), ZERO("crushed", KIN_BOOLEAN),
    ZERO("ground", KIN_ENTITY),  ZERO("wall", KIN_ENTITY),       ZERO("ceiling", KIN_ENTITY),
    NUMBER("groundNx"),          NUMBER("groundNy"),             NUMBER("groundNz"),
    NUMBER("wallNx"),            NUMBER("wallNy"),               NUMBER("wallNz"),
    NUMBER("ceilingNx"),         NUMBER("ceilingNy"),            NUMBER("ceilingNz"),
};
// clang-format on

const KinSchema kinBuiltIns[KIN_ROLE_COUNT] = {
    [KIN_POSITION] = {"position", positionFields, 2, KIN_POSITION, false},
    [KIN_VELOCITY] = {"velocity", velocityFields, 2, KIN_VELOCITY, false},
    [KIN_SHAPE] = {"shape-aabb", shapeFields, 2, KIN_SHAPE, false},
    [KIN_GROUNDED] = {"grounded", groundedFields, 1, KIN_GROUNDED, false},
    [KIN_SLOPE] = {"kinematics.slope", slopeFields, 4, KIN_SLOPE, false},
    [KIN_POSITION_3D] = {"position3d", positionFields, 3, KIN_POSITION_3D, false},
    [KIN_VELOCITY_3D] = {"velocity3d", velocityFields, 3, KIN_VELOCITY_3D, false},
    [KIN_SHAPE_3D] = {"shape-aabb3", shapeFields, 3, KIN_SHAPE_3D, false},
    [KIN_GROUNDED_3D] = {"grounded3d", groundedFields, 1, KIN_GROUNDED_3D, false},
    [KIN_SLOPE_3D] = {"kinematics.slope3d", slope3Fields, 5, KIN_SLOPE_3D, false},
    [KIN_BODY] = {"kinematics.body", bodyFields, 4, KIN_BODY, false},
    [KIN_FILTER] = {"kinematics.filter", filterFields, 2, KIN_FILTER, false},
    [KIN_CONTACTS] = {"kinematics.contacts", contactsFields, 15, KIN_CONTACTS, false},
    [KIN_ONE_WAY] = {"kinematics.one-way", NULL, 0, KIN_ONE_WAY, true},
};

int kinSchemaFind(const KinSchema *schema, const char *name) {
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (strcmp(schema->fields[field].name, name) == 0) return (int)field;
    }
    return -1;
}

static bool withinBounds(const KinField *field, double value) {
    return !field->bounded || (value >= 0 && value <= field->maximum);
}

bool kinFieldAccepts(const KinField *field, KinCell cell) {
    switch (field->type) {
    case KIN_NUMBER: return kinIsFinite(cell.number) && withinBounds(field, cell.number);
    case KIN_INTEGER: return withinBounds(field, (double)cell.integer);
    case KIN_BOOLEAN: return cell.bits <= 1;
    case KIN_ENTITY: return cell.bits <= KIN_MAX_ID;
    case KIN_AXIS: return cell.bits == 0 || cell.bits == 2;
    default: return true;
    }
}

int kinSlopeOvercut(int dimensions, const KinCell *slope, const KinCell *shape) {
    const KinCell *cuts = kinSlopeCuts(dimensions, slope);
    double height = shape[1].number;
    for (int end = KIN_TOP_MIN; end <= KIN_TOP_MAX; end++) {
        double excess = cuts[end].number - height + cuts[end + KIN_BOTTOM_MIN].number;
        if (excess > 1e-9 + 4 * DBL_EPSILON * height) return end;
    }
    return -1;
}
