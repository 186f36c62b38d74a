#include "solver/queue.h"

static bool precedes(KinQueueEntry a, KinQueueEntry b) {
    return a.priority != b.priority ? a.priority < b.priority : a.item < b.item;
}

void kinQueuePush(KinHost *host, KinQueue *queue, uint32_t item, double priority) {
    KinQueueEntry entry = {priority, item};
    size_t place = queue->count;
    KIN_PUSH(host, *queue, entry);
    for (; place > 0 && precedes(entry, queue->items[(place - 1) / 2]); place = (place - 1) / 2) {
        queue->items[place] = queue->items[(place - 1) / 2];
    }
    queue->items[place] = entry;
}

KinQueueEntry kinQueuePop(KinQueue *queue) {
    KinQueueEntry first = queue->items[0], last = queue->items[--queue->count];
    size_t place = 0;
    for (size_t child = 1; child < queue->count; child = 2 * place + 1) {
        if (child + 1 < queue->count && precedes(queue->items[child + 1], queue->items[child])) child++;
        if (!precedes(queue->items[child], last)) break;
        queue->items[place] = queue->items[child];
        place = child;
    }
    queue->items[place] = last;
    return first;
}
