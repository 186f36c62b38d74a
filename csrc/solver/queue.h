// A priority queue of numbers, as a binary heap. Zeroed, it is empty.
#pragma once

#include "solver/host.h"

typedef struct KinQueueEntry {
    double priority;
    uint32_t item;
} KinQueueEntry;

typedef KIN_LIST(KinQueueEntry) KinQueue;

void kinQueuePush(KinHost *host, KinQueue *queue, uint32_t item, double priority);

// Takes the entry of the lowest priority, and of those the lowest item. The queue must not be empty.
KinQueueEntry kinQueuePop(KinQueue *queue);
