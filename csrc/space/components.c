#include "space/components.h"

#include "ecs/write.h"
#include "space/grid/grid.h"
#include "space/mesh.h"

// Whether a slope cuts away no more than there is of a box of this height.
static bool checkSlopeFits(int dimensions, const KinCell *slope, double height, KinProblem *problem) {
    const KinSchema *schema = &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SLOPE)];
    for (int end = KIN_TOP_MIN; end <= KIN_TOP_MAX; end++) {
        const KinCell *top = kinSlopeCuts(dimensions, slope) + end, *bottom = top + KIN_BOTTOM_MIN;
        if (top->number - height + bottom->number <= 1e-9 + 4 * DBL_EPSILON * height) continue;
        return kinRefuse(problem,
                         "%s cuts away more than its box: %s (%.16g) and %s (%.16g) exceed h (%.16g); lower them, or "
                         "make the shape taller first",
                         schema->name, schema->fields[top - slope].name, top->number,
                         schema->fields[bottom - slope].name, bottom->number, height);
    }
    return true;
}

static bool checkGrid(const KinDraft *entity, KinProblem *problem) {
    const KinCell *fields = kinDraftGet(entity, &kinBuiltIns[KIN_GRID]);
    if (!fields) return true;
    const KinGrid *grid = (const KinGrid *)kinResourceIn(fields[0]);
    int dimensions = grid->kinds->dimensions;
    if (kinDraftGet(entity, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SLOPE)])) {
        return kinRefuse(problem, "a grid cannot be a slope: give the slope to a kind of its cells");
    }
    const KinCell *shape = kinDraftGet(entity, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SHAPE)]);
    for (int axis = 0; shape && axis < 3 && axis < dimensions; axis++) {
        if (shape[axis].number == kinGridLength(grid, axis)) continue;
        return kinRefuse(problem, "a grid cannot be resized: its %s must stay %.16g",
                         (const char *[]){"w", "h", "d"}[axis], kinGridLength(grid, axis));
    }
    return true;
}

static bool has(const KinDraft *entity, KinBuiltIn component) {
    return kinDraftGet(entity, &kinBuiltIns[component]) != NULL;
}

static bool checkMesh(const KinDraft *entity, KinProblem *problem) {
    const KinCell *fields = kinDraftGet(entity, &kinBuiltIns[KIN_MESH]);
    if (!fields) return true;
    if (has(entity, KIN_SLOPE_3D) || has(entity, KIN_GRID))
        return kinRefuse(problem, "a mesh cannot also be a slope or a grid");
    const KinCell *shape = kinDraftGet(entity, &kinBuiltIns[KIN_SHAPE_3D]);
    for (int axis = 0; shape && axis < 3; axis++) {
        double size = kinVecPart(kinMeshSize(kinMeshIn(fields)), axis);
        if (shape[axis].number == size) continue;
        return kinRefuse(problem, "a mesh cannot be resized: its %c must stay %.16g", "whd"[axis], size);
    }
    return true;
}

static bool checkShape(const KinDraft *entity, int dimensions, KinProblem *problem) {
    if (!checkGrid(entity, problem) || (dimensions == 3 && !checkMesh(entity, problem))) return false;
    const KinCell *slope = kinDraftGet(entity, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SLOPE)]);
    const KinCell *shape = kinDraftGet(entity, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_SHAPE)]);
    return !slope || !shape || checkSlopeFits(dimensions, slope, shape[1].number, problem);
}

static bool checkShape2D(const KinDraft *entity, KinProblem *problem) {
    return checkShape(entity, 2, problem);
}

static bool checkShape3D(const KinDraft *entity, KinProblem *problem) {
    return checkShape(entity, 3, problem);
}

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
    ZERO("carries", KIN_BOOLEAN),
    ZERO("pushable", KIN_BOOLEAN),
    ZERO("upsideDown", KIN_BOOLEAN),
};
static const KinField surfaceFields[] = {
    NUMBER("vx"), NUMBER("vz"), {.name = "grip", .bounded = true, .maximum = DBL_MAX, .fallback.number = 1},
};
static const KinField filterFields[] = {BITS("category", 1), BITS("mask", UINT32_MAX)};
static const KinField contactsFields[] = {
    ZERO("onWall", KIN_BOOLEAN), ZERO("onCeiling", KIN_BOOLEAN), ZERO("crushed", KIN_BOOLEAN),
    ZERO("ground", KIN_ENTITY),  ZERO("wall", KIN_ENTITY),       ZERO("ceiling", KIN_ENTITY),
    NUMBER("groundNx"),          NUMBER("groundNy"),             NUMBER("groundNz"),
    NUMBER("wallNx"),            NUMBER("wallNy"),               NUMBER("wallNz"),
    NUMBER("ceilingNx"),         NUMBER("ceilingNy"),            NUMBER("ceilingNz"),
    ZERO("groundKind", KIN_INTEGER), ZERO("wallKind", KIN_INTEGER), ZERO("ceilingKind", KIN_INTEGER),
};
static const KinField gridFields[] = {{.name = "grid", .type = KIN_RESOURCE, .required = true, .resource = &kinGridType}};
static const KinField meshFields[] = {{.name = "mesh", .type = KIN_RESOURCE, .required = true, .resource = &kinMeshType}};
// clang-format on

#define COMPONENT(number, text, list, count, rule) \
    [number] = {.name = (text), .fields = (list), .fieldCount = (count), .key = (number), .check = (rule)}
#define TAG(number, text) [number] = {.name = (text), .isTag = true, .key = (number)}

const KinSchema kinBuiltIns[KIN_BUILT_IN_COUNT] = {
    COMPONENT(KIN_POSITION, "position", positionFields, 2, NULL),
    COMPONENT(KIN_VELOCITY, "velocity", velocityFields, 2, NULL),
    COMPONENT(KIN_SHAPE, "shape-aabb", shapeFields, 2, checkShape2D),
    COMPONENT(KIN_GROUNDED, "grounded", groundedFields, 1, NULL),
    COMPONENT(KIN_SLOPE, "kinematics.slope", slopeFields, 4, checkShape2D),
    COMPONENT(KIN_POSITION_3D, "position3d", positionFields, 3, NULL),
    COMPONENT(KIN_VELOCITY_3D, "velocity3d", velocityFields, 3, NULL),
    COMPONENT(KIN_SHAPE_3D, "shape-aabb3", shapeFields, 3, checkShape3D),
    COMPONENT(KIN_GROUNDED_3D, "grounded3d", groundedFields, 1, NULL),
    COMPONENT(KIN_SLOPE_3D, "kinematics.slope3d", slope3Fields, 5, checkShape3D),
    COMPONENT(KIN_BODY, "kinematics.body", bodyFields, KIN_BODY_FIELDS, NULL),
    COMPONENT(KIN_FILTER, "kinematics.filter", filterFields, 2, NULL),
    COMPONENT(KIN_CONTACTS, "kinematics.contacts", contactsFields, KIN_CONTACTS_FIELDS, NULL),
    TAG(KIN_ONE_WAY, "kinematics.one-way"),
    COMPONENT(KIN_SURFACE, "kinematics.surface", surfaceFields, KIN_SURFACE_FIELDS, NULL),
    [KIN_GRID] = {"kinematics.grid", gridFields, 1, .key = KIN_GRID, .check = checkGrid, .isInternal = true},
    TAG(KIN_CAPSULE, "kinematics.capsule"),
    [KIN_MESH] = {"kinematics.mesh", meshFields, 1, .key = KIN_MESH, .check = checkMesh, .isInternal = true},
};

_Static_assert((int)KIN_BUILT_IN_COUNT <= (int)KIN_MAX_KEYS, "each built-in needs a key");
