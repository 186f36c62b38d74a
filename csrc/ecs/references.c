#include "ecs/references.h"

static void doubt(KinReferences *references, uint32_t number) {
    KinReference *reference = &references->list.items[number];
    if (reference->doubtful) return;
    reference->doubtful = true;
    reference->next = references->firstDoubtful;
    references->firstDoubtful = number;
}

uint32_t kinReferenceCreate(KinHeap *heap) {
    KinReferences *references = &heap->references;
    uint32_t number = references->firstFree;
    if (number) {
        references->firstFree = references->list.items[number].next;
    } else {
        number = references->list.count ? references->list.count : 1;
        if (number == INT32_MAX || !KIN_RESERVE(&heap->memory, references->list, number + 1)) return 0;
        references->list.count = number + 1;
    }
    doubt(references, number);
    return number;
}

// A closed heap has no list any more, but snapshots may still let go of what they held.
static bool isCounted(const KinHeap *heap, uint64_t reference) {
    return reference != 0 && reference < heap->references.list.count;
}

void kinReferenceRetain(KinHeap *heap, uint64_t reference) {
    if (isCounted(heap, reference)) heap->references.list.items[reference].uses++;
}

void kinReferenceRelease(KinHeap *heap, uint64_t reference) {
    if (isCounted(heap, reference) && --heap->references.list.items[reference].uses == 0) {
        doubt(&heap->references, (uint32_t)reference);
    }
}

uint32_t kinReferenceCollect(KinHeap *heap) {
    KinReferences *references = &heap->references;
    while (references->firstDoubtful) {
        uint32_t number = references->firstDoubtful;
        KinReference *reference = &references->list.items[number];
        references->firstDoubtful = reference->next;
        reference->doubtful = false;
        if (reference->uses > 0) continue;
        reference->next = references->firstFree;
        references->firstFree = number;
        return number;
    }
    return 0;
}

void kinHeapClose(KinHeap *heap) {
    KIN_FREE_LIST(&heap->memory, heap->references.list);
    heap->references.firstFree = heap->references.firstDoubtful = 0;
    heap->memory.closed = true;
}
