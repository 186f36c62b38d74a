#include "base/sort.h"

static bool precedes(const KinKey *a, const KinKey *b) {
    return a->first != b->first ? a->first < b->first : a->second < b->second;
}

static void siftDown(KinKey *heap, size_t count, size_t parent) {
    KinKey sinking = heap[parent];
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
        if (child + 1 < count && precedes(&heap[child], &heap[child + 1])) child++;
        if (!precedes(&sinking, &heap[child])) break;
        heap[parent] = heap[child];
    }
    heap[parent] = sinking;
}

static void heapSort(KinKey *items, size_t count) {
    for (size_t parent = count / 2; parent-- > 0;) siftDown(items, count, parent);
    while (count-- > 1) {
        KinKey greatest = items[0];
        items[0] = items[count];
        items[count] = greatest;
        siftDown(items, count, 0);
    }
}

// Most lists are short or nearly sorted, which suits insertion. The rest run out of moves and go to the heap.
void kinKeysSort(KinKeys *keys) {
    KinKey *items = keys->items;
    size_t moves = 0, allowed = 256 + 4 * (size_t)keys->count;
    for (size_t next = 1; next < keys->count && moves <= allowed; next++) {
        KinKey key = items[next];
        size_t at = next;
        for (; at > 0 && precedes(&key, &items[at - 1]); at--) items[at] = items[at - 1];
        items[at] = key;
        moves += next - at;
    }
    if (moves > allowed) heapSort(items, keys->count);
}

KinKey *kinKeysFind(const KinKeys *keys, uint64_t first, uint64_t second) {
    KinKey wanted = {first, second, 0};
    uint32_t low = 0, high = keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (precedes(&keys->items[middle], &wanted)) low = middle + 1;
        else high = middle;
    }
    return low < keys->count && !precedes(&wanted, &keys->items[low]) ? &keys->items[low] : NULL;
}
