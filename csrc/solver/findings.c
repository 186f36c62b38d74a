#include "solver/findings.h"

// Of the states with new facts or pickups, this many become samples.
enum { SAMPLED_KINDS = 12 };

void kinFindingsOpen(const KinTask *task, KinTree *tree, KinFindings *findings) {
    findings->area.size = task->unit / 2;
    findings->nearest = kinTreeHold(tree, 0);
    findings->newest = kinTreeHold(tree, 0);
    findings->nearestDistance = findings->nearestGap = INFINITY;
}

void kinFindingsAddPlace(KinTask *task, KinFindings *findings, const double centre[3]) {
    KinArea *area = &findings->area;
    uint64_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        double cells = kinMirror(centre[axis], axis, task->space.dimensions) / area->size + KIN_AREA_ORIGIN;
        at[axis] = (uint32_t)kinMin(kinMax(cells, 1), 2.0 * KIN_AREA_ORIGIN);
    }
    KinKey cell = {at[KIN_Z] << 32 | at[KIN_Y], at[KIN_X], 0};
    if (cell.first == area->last.first && cell.second == area->last.second) return;
    area->last = cell;
    if (kinMapAdd(&task->host, &area->seen, kinDigestWord(kinDigestWord(0, cell.first), cell.second))) {
        KIN_PUSH(&task->host, area->cells, cell);
    }
}

bool kinFindingsIsNearest(const KinTask *task, KinFindings *findings, const KinPlayer *player, double distance) {
    if (distance > findings->nearestDistance) return false;
    double gap = kinTaskGap(task, &player->box);
    if (distance == findings->nearestDistance && gap >= findings->nearestGap) return false;
    findings->nearestDistance = distance;
    findings->nearestGap = gap;
    return true;
}

static void replace(KinTask *task, KinTree *tree, uint32_t *held, uint32_t node) {
    kinTreeHold(tree, node);
    kinTreeRelease(task, tree, *held);
    *held = node;
}

void kinFindingsSetNearest(KinTask *task, KinTree *tree, KinFindings *findings, uint32_t node) {
    replace(task, tree, &findings->nearest, node);
}

void kinFindingsSample(KinTask *task, KinTree *tree, KinFindings *findings, uint32_t node, uint64_t facts) {
    uint32_t set = tree->items[node].pickups;
    bool isFirstOfKind = kinMapAdd(&task->host, &findings->facts, facts) || set > findings->pickupSets;
    bool isDue = ++findings->kept > findings->nextSample;
    if (isDue) findings->nextSample = findings->kept * 4;
    if (isFirstOfKind) {
        if (set > findings->pickupSets) findings->pickupSets = set;
        replace(task, tree, &findings->newest, node);
    }
    if (isDue || (isFirstOfKind && ++findings->kinds <= SAMPLED_KINDS)) {
        KIN_PUSH(&task->host, findings->samples, kinTreeHold(tree, node));
    }
}

void kinFindingsForgetSamples(KinTask *task, KinTree *tree, KinFindings *findings) {
    while (findings->samples.count > 0) kinTreeRelease(task, tree, findings->samples.items[--findings->samples.count]);
    kinMapFree(&task->host, &findings->facts);
    findings->watchedSamples = findings->pickupSets = findings->kinds = findings->kept = findings->nextSample = 0;
}

void kinFindingsFree(KinHost *host, KinFindings *findings) {
    kinMapFree(host, &findings->area.seen);
    KIN_FREE_LIST(&host->memory, findings->area.cells);
    KIN_FREE_LIST(&host->memory, findings->samples);
    kinMapFree(host, &findings->facts);
}
