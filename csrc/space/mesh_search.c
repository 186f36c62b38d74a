#include "space/mesh_search.h"

#include "space/mesh.h"

typedef struct Search {
    const KinMesh *mesh;
    const KinObstacle *whole;
    double offset[3]; // from where the mesh was made to where it is
    KinBox box;       // where the mesh was made
    KinFloatBox roundedBox;
    const KinPath *path; // likewise, or NULL
    KinMemory *memory;
    KinObstacles *obstacles;
} Search;

// The leaf is only read later, when its memory has arrived.
static bool noteLeaf(const Search *search, uint32_t number) {
    KinObstacles *obstacles = search->obstacles;
    if (!KIN_RESERVE(search->memory, *obstacles, obstacles->count + 1)) return false;
    obstacles->items[obstacles->count++].part = number;
    return true;
}

// Fills in the obstacles from `first` on, which have only their parts, and drops those that the floats let through.
static void readLeaves(const Search *search, uint32_t first) {
    KinObstacles *obstacles = search->obstacles;
    uint32_t kept = first;
    for (uint32_t at = first; at < obstacles->count; at++) {
        uint32_t number = obstacles->items[at].part;
        const KinMeshLeaf *leaf = &search->mesh->leaves.items[number];
        if (!kinBoxMeets(&leaf->box, &search->box, 3)) continue;
        KinObstacle *obstacle = &obstacles->items[kept++];
        *obstacle = *search->whole;
        obstacle->box = kinBoxMoved(leaf->box, search->offset, 1);
        obstacle->part = number;
        obstacle->triangle = &leaf->triangle;
    }
    obstacles->count = kept;
}

static bool isOnPath(const Search *search, KinFloatBox rounded) {
    KinBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = rounded.low[axis] - FLT_EPSILON * fabsf(rounded.low[axis]);
        box.high[axis] = rounded.high[axis] + FLT_EPSILON * fabsf(rounded.high[axis]);
    }
    return kinPathMeets(search->path, &box, 3);
}

// Most of a search is waiting for memory, so all the children of a node are asked for at once.
KIN_INLINE void prefetch(const KinMesh *mesh, const KinMeshNode *node, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t child = node->children[kinLowestBit(lanes)];
        const char *bytes = child & KIN_LEAF_BIT ? (const char *)&mesh->leaves.items[child - KIN_LEAF_BIT]
                                                 : (const char *)&mesh->nodes.items[child];
        KIN_PREFETCH(bytes);
        KIN_PREFETCH(bytes + KIN_CACHE_LINE);
        KIN_PREFETCH(bytes + (child & KIN_LEAF_BIT ? sizeof(KinMeshLeaf) : sizeof(KinMeshNode)) - 1);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool visit(const Search *search, const KinMeshNode *node) {
    uint32_t lanes = kinLanesMeet(&node->boxes, &search->roundedBox, 3);
    prefetch(search->mesh, node, lanes);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)kinLowestBit(lanes), child = node->children[lane];
        if (search->path && !isOnPath(search, kinLanesGet(&node->boxes, lane))) continue;
        if (child & KIN_LEAF_BIT ? !noteLeaf(search, child - KIN_LEAF_BIT)
                                 : !visit(search, &search->mesh->nodes.items[child])) {
            return false;
        }
    }
    return true;
}

bool kinSplitIntoTriangles(const KinSpace *space, const KinBox *box, const KinPath *path, KinObstacles *obstacles) {
    const KinObstacle last = obstacles->items[--obstacles->count], *whole = &last;
    KinWorld *world = kinSpaceWorld(space);
    const KinMesh *mesh = kinMeshIn(kinStoreGet(world->byKey[KIN_MESH], whole->id));
    if (mesh->nodes.count == 0) return true;

    Search search = {.mesh = mesh, .whole = whole, .memory = kinWorldMemory(world), .obstacles = obstacles};
    kinVectorRead(&space->position, kinStoreGet(space->position.store, whole->id), 3, search.offset);
    kinVecStore(kinSub(kinVecOf(search.offset), kinMeshCenter(mesh)), search.offset);
    // A triangle that has just moved counts as having been all along its way.
    search.box = kinBoxMoved(whole->hasMoved ? kinBoxSwept(*box, whole->shift, 3) : *box, search.offset, -1);
    // This rounding keeps the box finite, so that it never meets the empty box of a missing child.
    search.roundedBox = kinFloatBox(&search.box);
    KinPath localPath;
    if (path && !whole->hasMoved) {
        localPath = *path;
        localPath.box = kinBoxMoved(kinBoxPadded(path->box, 3), search.offset, -1);
        search.path = &localPath;
    }
    uint32_t first = obstacles->count;
    bool isWhole = visit(&search, &mesh->nodes.items[0]);
    readLeaves(&search, first);
    return isWhole;
}
