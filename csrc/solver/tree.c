#include "solver/tree.h"

#include "base/assert.h"

static void dropSnapshot(KinTask *task, KinNode *node) {
    if (!node->snapshot) return;
    kinSnapshotRelease(node->snapshot);
    kinFree(&task->host.memory, node->snapshot, sizeof(KinSnapshot));
    node->snapshot = NULL;
}

uint32_t kinTreeAdd(KinTask *task, KinTree *tree, KinNode node) {
    KinHost *host = &task->host;
    node.followed = KIN_NO_ACTION;
    KIN_PUSH(host, *tree, node);
    KinSnapshot *snapshot = kinAllocateZeroed(&host->memory, sizeof *snapshot);
    tree->items[tree->count - 1].snapshot = snapshot;
    kinHostCheck(host, snapshot && kinSnapshotTake(snapshot, task->world));
    return tree->count - 1;
}

void kinTreeRelease(KinTask *task, KinTree *tree, uint32_t node) {
    KIN_ASSERT(tree->items[node].holders > 0);
    if (--tree->items[node].holders == 0) dropSnapshot(task, &tree->items[node]);
}

void kinTreeTruncate(KinTask *task, KinTree *tree, uint32_t count) {
    while (tree->count > count) dropSnapshot(task, &tree->items[--tree->count]);
}

void kinTreeRoute(KinHost *host, const KinTree *tree, uint32_t node, KinUintList *actions) {
    KIN_SET_COUNT(host, *actions, tree->items[node].time);
    for (uint32_t tick = actions->count; tick > 0; tick--) {
        while (tree->items[tree->items[node].parent].time >= tick) node = tree->items[node].parent;
        actions->items[tick - 1] = tree->items[node].action;
    }
}
