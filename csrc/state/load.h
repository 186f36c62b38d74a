// Reads a save. It goes into a world of its own first, and only replaces the real one's state once all of it is sound.
#pragma once

#include "state/loader.h"

void kinLoaderInit(KinLoader *loader, KinHeap *heap);

// Due however the work ended, and harmless twice.
void kinLoaderFree(KinLoader *loader);

// Makes the draft. `world` only supplies the definitions.
bool kinLoaderRead(KinLoader *loader, const KinWorld *world, const void *bytes, size_t length);

// Gives the draft's state to the world. Returns false, having changed nothing, when out of memory.
bool kinLoaderCommit(KinLoader *loader, KinWorld *world);
