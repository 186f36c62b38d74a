// Counts the uses of the host's values (strings, tables). Cells hold their numbers, and the host holds the values.
#pragma once

#include "base/memory.h"

typedef struct KinReference {
    uint64_t uses;
    uint32_t next; // in the list of free ones, or of doubtful ones
    bool doubtful;
} KinReference;

typedef struct KinReferences {
    KIN_LIST(KinReference) list;
    uint32_t firstFree;
    uint32_t firstDoubtful; // those that had no use at some time since the host last asked
} KinReferences;

// What a world shares with its snapshots, which may outlive its contents.
typedef struct KinHeap {
    KinMemory memory;
    KinReferences references;
} KinHeap;

// Returns a reference with no use yet, or 0 when out of memory. One that never gets a use is not leaked.
uint32_t kinReferenceCreate(KinHeap *heap);

// Both ignore 0.
void kinReferenceRetain(KinHeap *heap, uint64_t reference);
void kinReferenceRelease(KinHeap *heap, uint64_t reference);

// Frees one reference that has no use and returns it, so that the host can drop its value. 0 when there is none.
uint32_t kinReferenceCollect(KinHeap *heap);

// After this the heap only frees.
void kinHeapClose(KinHeap *heap);
