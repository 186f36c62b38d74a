// The states that were kept. Each was reached from its parent by holding one action, and node 0 is the start.
#pragma once

#include "solver/task.h"

enum { KIN_NO_ACTION = UINT16_MAX };

typedef struct KinNode {
    KinSnapshot *snapshot; // NULL once the node has no holder. Its route is still known.
    uint32_t holders;
    uint32_t parent, time; // The time is in ticks since the start.
    uint32_t pickups;      // The number of the set that has been collected.
    uint16_t action;

    // The rest only holds for the pass that made the node.
    uint16_t pass;
    uint16_t followed; // This action has been played on from here already.
    bool hasOwnCell;   // It was kept for the player's own place and speed, and not only for what goes on round it.
    bool isEventful;   // Something other than the player has come to a new place.
} KinNode;

typedef KIN_LIST(KinNode) KinTree;

// Adds the world as it is now. The node has no holder yet, and must be given one.
uint32_t kinTreeAdd(KinTask *task, KinTree *tree, KinNode node);

static inline uint32_t kinTreeHold(KinTree *tree, uint32_t node) {
    tree->items[node].holders++;
    return node;
}

void kinTreeRelease(KinTask *task, KinTree *tree, uint32_t node);

// Removes the nodes from `count` on, held or not.
void kinTreeTruncate(KinTask *task, KinTree *tree, uint32_t count);

// Replaces `actions` by the action of each tick from the start to a node.
void kinTreeRoute(KinHost *host, const KinTree *tree, uint32_t node, KinUintList *actions);
