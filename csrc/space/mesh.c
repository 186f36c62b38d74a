#include "space/mesh.h"

#include "base/digest.h"
#include "base/sort.h"

static void destroy(KinResource *resource) {
    KinMesh *mesh = (KinMesh *)resource;
    KinMemory memory = mesh->memory;
    KIN_FREE_LIST(&memory, mesh->coordinates);
    KIN_FREE_LIST(&memory, mesh->corners);
    KIN_FREE_LIST(&memory, mesh->leaves);
    KIN_FREE_LIST(&memory, mesh->nodes);
    kinFree(&memory, mesh, sizeof *mesh);
}

KinMesh *kinMeshBegin(const KinMemory *memory, uint32_t vertexCount, uint32_t triangleCount) {
    KinMemory own = {.reallocate = memory->reallocate, .context = memory->context};
    KinMesh *mesh = kinAllocateZeroed(&own, sizeof *mesh);
    if (!mesh) return NULL;
    mesh->resource = (KinResource){.type = &kinMeshType, .owners = 1};
    mesh->memory = own;
    if (!KIN_RESERVE(&mesh->memory, mesh->coordinates, 3 * (size_t)vertexCount) ||
        !KIN_RESERVE(&mesh->memory, mesh->corners, 3 * (size_t)triangleCount)) {
        destroy(&mesh->resource);
        return NULL;
    }
    mesh->coordinates.count = 3 * vertexCount;
    mesh->corners.count = 3 * triangleCount;
    return mesh;
}

// Checks the numbers, and finds the bounds and the digest.
static bool survey(KinMesh *mesh, KinProblem *problem) {
    uint32_t vertexCount = mesh->coordinates.count / 3;
    mesh->bounds = vertexCount > 0 ? KIN_EMPTY_BOX : (KinBox){{0}, {0}};
    mesh->digest = kinDigestWord(vertexCount, mesh->corners.count / 3);
    for (uint32_t at = 0; at < mesh->coordinates.count; at++) {
        double value = mesh->coordinates.items[at] += 0; // This turns a negative zero into a plain one.
        if (!(fabs(value) <= KIN_MAX_COORDINATE)) {
            return kinRefuse(problem, "%c of vertex %u must be a number from -1e9 to 1e9", "xyz"[at % 3], at / 3 + 1);
        }
        mesh->bounds.low[at % 3] = kinMin(mesh->bounds.low[at % 3], value);
        mesh->bounds.high[at % 3] = kinMax(mesh->bounds.high[at % 3], value);
        mesh->digest = kinDigestWord(mesh->digest, (KinCell){.number = value}.bits);
    }
    for (uint32_t at = 0; at < mesh->corners.count; at++) {
        if (mesh->corners.items[at] >= vertexCount) {
            return kinRefuse(problem, "triangle %u has a vertex that the mesh lacks", at / 3 + 1);
        }
        mesh->digest = kinDigestWord(mesh->digest, mesh->corners.items[at]);
    }
    return true;
}

// Returns false for a triangle of no area.
static bool makeLeaf(const KinMesh *mesh, size_t triangle, KinMeshLeaf *leaf) {
    const double *vertices[3];
    leaf->box = KIN_EMPTY_BOX;
    for (size_t corner = 0; corner < 3; corner++) {
        vertices[corner] = mesh->coordinates.items + 3 * (size_t)mesh->corners.items[3 * triangle + corner];
        KinBox point = kinBoxOfSides(vertices[corner], vertices[corner]);
        leaf->box = kinBoxUnion(leaf->box, &point);
    }
    for (int corner = 0; corner < 3; corner++) {
        leaf->triangle.corners[corner] = kinSub(kinVecOf(vertices[corner]), kinVecOf(leaf->box.low));
    }
    return kinTriangleFinish(&leaf->triangle);
}

// The bits of the box's centre on the three axes, interleaved. Boxes that are close in this order are close in space.
static uint64_t mortonCode(const KinMesh *mesh, const KinBox *box) {
    enum { BITS = 21 };
    KinVec place = kinSub(kinRoundedBoxOf(box, false).center, kinVecOf(mesh->bounds.low));
    place.y /= 4; // Bodies are tall and ground is wide, so parting triangles by height gains less.
    double size = kinLargestPart(kinMeshSize(mesh));
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)(kinClamp(kinVecPart(place, axis) / size, 0, 1) * ((1 << BITS) - 1));
        for (int bit = 0; bit < BITS; bit++) code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

// Leaves in `order` the Morton code of each leaf.
static bool makeLeaves(KinMesh *mesh, KinKeys *order) {
    uint32_t triangleCount = mesh->corners.count / 3;
    if (!KIN_RESERVE(&mesh->memory, *order, triangleCount) ||
        !KIN_RESERVE(&mesh->memory, mesh->leaves, triangleCount)) {
        return false;
    }
    for (uint32_t triangle = 0; triangle < triangleCount; triangle++) {
        KinMeshLeaf leaf;
        if (!makeLeaf(mesh, triangle, &leaf)) continue;
        order->items[order->count++] = (KinKey){.first = mortonCode(mesh, &leaf.box), .second = triangle};
    }
    kinKeysSort(order);
    for (uint32_t at = 0; at < order->count; at++) {
        makeLeaf(mesh, (size_t)order->items[at].second, &mesh->leaves.items[mesh->leaves.count++]);
    }
    return true;
}

// Where to part the leaves from `first` up to `end`: at the highest bit in which their codes differ.
static uint32_t findSplit(const KinKey *order, uint32_t first, uint32_t end) {
    uint32_t low = first, high = end - 1;
    if (order[low].first == order[high].first) return first + (end - first) / 2;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        uint64_t code = order[middle].first;
        if ((code ^ order[first].first) < (code ^ order[end - 1].first)) low = middle;
        else high = middle;
    }
    return high;
}

// Parts the leaves into at most one run for each lane, always halving the longest. Returns the number of runs.
static uint32_t findRuns(const KinKey *order, uint32_t first, uint32_t end, uint32_t starts[KIN_LANES + 1]) {
    uint32_t count = 1;
    starts[0] = first;
    starts[1] = end;
    for (; count < KIN_LANES && count < end - first; count++) {
        uint32_t longest = 0;
        for (uint32_t run = 1; run < count; run++) {
            if (starts[run + 1] - starts[run] > starts[longest + 1] - starts[longest]) longest = run;
        }
        uint32_t split = findSplit(order, starts[longest], starts[longest + 1]);
        for (uint32_t run = count; run > longest; run--) starts[run + 1] = starts[run];
        starts[longest + 1] = split;
    }
    return count;
}

// Appends a node for some leaves, and gives their bounds. Each level uses up a bit of the codes or halves the leaves,
// so there are fewer than 90. NOLINTNEXTLINE(misc-no-recursion)
static bool addNode(KinMesh *mesh, const KinKey *order, uint32_t first, uint32_t end, KinBox *bounds) {
    if (!KIN_RESERVE(&mesh->memory, mesh->nodes, mesh->nodes.count + 1)) return false;
    uint32_t number = mesh->nodes.count++, starts[KIN_LANES + 1], runs = findRuns(order, first, end, starts);
    *bounds = KIN_EMPTY_BOX;
    for (uint32_t lane = 0; lane < KIN_LANES; lane++) {
        KinBox box = KIN_EMPTY_BOX;
        uint32_t child = mesh->nodes.count;
        if (lane < runs && starts[lane + 1] - starts[lane] == 1) {
            box = mesh->leaves.items[starts[lane]].box;
            child = starts[lane] | KIN_LEAF_BIT;
        } else if (lane < runs && !addNode(mesh, order, starts[lane], starts[lane + 1], &box)) {
            return false;
        }
        KinFloatBox rounded = kinFloatProbe(&box);
        kinLanesSet(&mesh->nodes.items[number].boxes, lane, &rounded);
        mesh->nodes.items[number].children[lane] = child;
        *bounds = kinBoxUnion(*bounds, &box);
    }
    return true;
}

bool kinMeshBuild(KinMesh *mesh, KinProblem *problem) {
    problem->text[0] = '\0';
    KinKeys order = {0};
    KinBox bounds;
    bool built = survey(mesh, problem) && makeLeaves(mesh, &order) &&
                 (order.count == 0 || addNode(mesh, order.items, 0, order.count, &bounds));
    KIN_FREE_LIST(&mesh->memory, order);
    return built;
}

static uint64_t digest(KinResource *resource) {
    return ((const KinMesh *)resource)->digest;
}

static void save(const KinResource *resource, KinWriter *writer) {
    const KinMesh *mesh = (const KinMesh *)resource;
    kinWriteNumber(writer, mesh->coordinates.count / 3, 4);
    kinWriteNumber(writer, mesh->corners.count / 3, 4);
    for (uint32_t at = 0; at < mesh->coordinates.count; at++) {
        kinWriteNumber(writer, (KinCell){.number = mesh->coordinates.items[at]}.bits, 8);
    }
    for (uint32_t at = 0; at < mesh->corners.count; at++) kinWriteNumber(writer, mesh->corners.items[at], 4);
}

static KinResource *load(KinMemory *memory, KinReader *reader, KinProblem *problem) {
    uint32_t vertexCount = kinReadCount(reader, 24), triangleCount = kinReadCount(reader, 12);
    if (vertexCount > KIN_MAX_VERTICES || triangleCount > KIN_MAX_TRIANGLES) {
        kinRefuse(problem, "a mesh has too many vertices or triangles");
        return NULL;
    }
    KinMesh *mesh = kinMeshBegin(memory, vertexCount, triangleCount);
    if (!mesh) return NULL;
    for (uint32_t at = 0; at < mesh->coordinates.count; at++) {
        mesh->coordinates.items[at] = (KinCell){.bits = kinReadNumber(reader, 8)}.number;
    }
    for (uint32_t at = 0; at < mesh->corners.count; at++) mesh->corners.items[at] = (uint32_t)kinReadNumber(reader, 4);
    if (kinMeshBuild(mesh, problem)) return &mesh->resource;
    destroy(&mesh->resource);
    return NULL;
}

const KinResourceType kinMeshType = {destroy, digest, save, load};
