#include "solver/softlocks.h"

#include "solver/search.h"

static uint32_t pickupsOf(const KinShared *shared, const KinAnchor *anchor) {
    return kinPickupsThatMatter(&shared->task, shared->tree.items[anchor->node].pickups);
}

// A site that is safe is so with more pickups too, and one that is a trap is so with fewer.
static bool isListed(const KinShared *shared, const KinMap *sites, const KinAnchor *anchor, KinPreference preference) {
    return kinPickupsAreClaimed(&shared->pickups, sites, anchor->site, pickupsOf(shared, anchor), preference);
}

static void list(KinShared *shared, KinMap *sites, const KinAnchor *anchor, KinPreference preference) {
    kinPickupsClaim(&shared->task.host, &shared->pickups, sites, anchor->site, pickupsOf(shared, anchor), preference,
                    UINT32_MAX);
}

// Those at rest come first, so that a pit is reported at its bottom and not where the player slides over its edge.
static const KinAnchor *nextCandidate(KinSoftlocks *softlocks, const KinSearch *exploration) {
    const KinShared *shared = exploration->shared;
    while (softlocks->nextMoving < exploration->anchors.count) {
        bool wantsStill = softlocks->nextStill < exploration->anchors.count;
        const KinAnchor *anchor =
            &exploration->anchors.items[wantsStill ? softlocks->nextStill++ : softlocks->nextMoving++];
        if (anchor->isStanding && anchor->isStill == wantsStill &&
            !isListed(shared, &softlocks->safeSites, anchor, KIN_PREFER_FEWER) &&
            !isListed(shared, &softlocks->trappedSites, anchor, KIN_PREFER_MORE)) {
            return anchor;
        }
    }
    return NULL;
}

// Anchors come in the order of their nodes, and a parent comes before its child.
static void markWayOut(KinSoftlocks *softlocks) {
    const KinSearch *escape = &softlocks->escape;
    uint32_t node = escape->solution;
    for (uint32_t number = escape->anchors.count; number > 0; number--) {
        const KinAnchor *anchor = &escape->anchors.items[number - 1];
        while (node > anchor->node) node = escape->shared->tree.items[node].parent;
        if (node == anchor->node) list(escape->shared, &softlocks->safeSites, anchor, KIN_PREFER_FEWER);
    }
}

// It is an old softlock when it begins in one, whatever the facts are, or when it leads into one.
static void markTrap(KinSoftlocks *softlocks) {
    const KinSearch *escape = &softlocks->escape;
    KinShared *shared = escape->shared;
    const KinAnchor *anchors = escape->anchors.items;
    bool isOld = kinMapGet(&softlocks->trappedPlaces, anchors[0].place) != 0;
    for (uint32_t number = 0; number < escape->anchors.count; number++) {
        isOld |= isListed(shared, &softlocks->trappedSites, &anchors[number], KIN_PREFER_MORE);
    }
    for (uint32_t number = 0; number < escape->anchors.count; number++) {
        list(shared, &softlocks->trappedSites, &anchors[number], KIN_PREFER_MORE);
        kinMapAdd(&shared->task.host, &softlocks->trappedPlaces, anchors[number].place);
    }
    if (!isOld) KIN_PUSH(&shared->task.host, softlocks->found, kinTreeHold(&shared->tree, anchors[0].node));
}

static void endEscape(KinShared *shared, KinSoftlocks *softlocks) {
    kinSearchClear(&softlocks->escape);
    kinTreeTruncate(&shared->task, &shared->tree, softlocks->treeCount);
    softlocks->isEscaping = false;
}

bool kinSoftlocksAdvance(KinSoftlocks *softlocks, const KinSearch *exploration) {
    KinShared *shared = exploration->shared;
    KinSearch *escape = &softlocks->escape;
    if (!softlocks->isEscaping) {
        const KinAnchor *candidate = nextCandidate(softlocks, exploration);
        if (!candidate) return false;
        *escape = (KinSearch){.shared = shared, .purpose = KIN_TO_ESCAPE, .safeSites = &softlocks->safeSites};
        softlocks->treeCount = shared->tree.count;
        softlocks->isEscaping = true;
        kinSearchBegin(escape, candidate->node);
    } else if (escape->isSolved) {
        markWayOut(softlocks);
        endEscape(shared, softlocks);
    } else if (!kinSearchAdvance(escape) && !kinSearchWiden(escape)) {
        markTrap(softlocks);
        endEscape(shared, softlocks);
    }
    return true;
}

void kinSoftlocksClear(KinShared *shared, KinSoftlocks *softlocks) {
    KinHost *host = &shared->task.host;
    if (softlocks->isEscaping) endEscape(shared, softlocks);
    for (uint32_t number = 0; number < softlocks->found.count; number++) {
        kinTreeRelease(&shared->task, &shared->tree, softlocks->found.items[number]);
    }
    KIN_FREE_LIST(&host->memory, softlocks->found);
    kinMapFree(host, &softlocks->safeSites);
    kinMapFree(host, &softlocks->trappedSites);
    kinMapFree(host, &softlocks->trappedPlaces);
    softlocks->nextStill = softlocks->nextMoving = 0;
}
