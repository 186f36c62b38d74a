// The few planes that a body is pressed against, and the motion that they leave it.
#pragma once

#include "space/vec.h"

enum { KIN_MAX_PLANES = 4 };

// Each plane is a normal of length 1. Zeroed, there are none.
typedef struct KinPlanes {
    KinVec normals[KIN_MAX_PLANES];
    int count;
} KinPlanes;

// When there is no room, the oldest plane is forgotten. A normal that is already there is not added again.
void kinPlanesAdd(KinPlanes *planes, KinVec normal);

// The vector nearest to `wanted` that goes into none of the planes. It is never longer.
KinVec kinPlanesClip(const KinPlanes *planes, KinVec wanted);
