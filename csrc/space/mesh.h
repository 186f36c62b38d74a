// A triangle mesh, with a bounding volume hierarchy. It never changes once it is built, so worlds share it.
#pragma once

#include "ecs/resource.h"
#include "space/lanes.h"
#include "space/triangle.h"

enum { KIN_MAX_TRIANGLES = 2000000, KIN_MAX_VERTICES = 3 * KIN_MAX_TRIANGLES };

// Past this, numbers are too coarse for a body to keep its distance from a surface.
#define KIN_MAX_COORDINATE 1e9

typedef struct KinMeshLeaf {
    KinBox box;
    KinTriangle triangle;
} KinMeshLeaf;

// A child is another node, or a leaf if its number has KIN_LEAF_BIT. The boxes of children that are missing are empty.
typedef struct KinMeshNode {
    KinLanes boxes;
    uint32_t children[KIN_LANES];
} KinMeshNode;

#define KIN_LEAF_BIT ((uint32_t)1 << 31)

typedef struct KinMesh {
    KinResource resource;
    KinMemory memory; // A mesh may outlive any world, so it keeps an allocator of its own.

    // What it was made from: x, y and z of each vertex, and three numbers of vertices, from 0, for each triangle.
    KIN_LIST(double) coordinates;
    KinUintList corners;

    KinBox bounds; // round all the vertices
    uint64_t digest;
    KIN_LIST(KinMeshLeaf) leaves; // The triangles that have an area, in the order of the hierarchy.
    KIN_LIST(KinMeshNode) nodes;  // The first is the root.
} KinMesh;

extern const KinResourceType kinMeshType;

// Starts a mesh with one owner. The caller fills in its coordinates and corners, whose counts are set and within the
// limits above, and then calls kinMeshBuild. Returns NULL when out of memory.
KinMesh *kinMeshBegin(const KinMemory *memory, uint32_t vertexCount, uint32_t triangleCount);

// Returns false with the problem filled in for a bad vertex or triangle, or left empty when out of memory.
bool kinMeshBuild(KinMesh *mesh, KinProblem *problem);

static inline const KinMesh *kinMeshIn(const KinCell *fields) {
    return (const KinMesh *)kinResourceIn(fields[0]);
}

// An entity that holds the mesh where it was made has this position, and always has this size.
static inline KinVec kinMeshCenter(const KinMesh *mesh) {
    return kinRoundedBoxOf(&mesh->bounds, false).center;
}

static inline KinVec kinMeshSize(const KinMesh *mesh) {
    return kinSub(kinVecOf(mesh->bounds.high), kinVecOf(mesh->bounds.low));
}
