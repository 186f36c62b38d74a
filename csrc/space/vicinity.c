#include "space/vicinity.h"

KinVicinities *kinVicinitiesFor(KinIndex *index, const KinStore *bodies) {
    KinMemory *memory = index->grid.memory;
    KinVicinities *vicinities = index->vicinities;
    while (vicinities && vicinities->bodies != bodies) vicinities = vicinities->next;
    if (!vicinities) {
        vicinities = kinAllocateZeroed(memory, sizeof *vicinities);
        if (!vicinities) return NULL;
        *vicinities = (KinVicinities){.bodies = bodies, .next = index->vicinities};
        index->vicinities = vicinities;
    }
    uint32_t rows = bodies->table.count + 1;

    return KIN_RESERVE(memory, vicinities->list, rows) && KIN_RESERVE(memory, vicinities->clearings, rows) ? vicinities
                                                                                                           : NULL;
}

void kinVicinitiesFree(KinIndex *index) {
    while (index->vicinities) {
        KinVicinities *vicinities = index->vicinities;
        index->vicinities = vicinities->next;
        KIN_FREE_LIST(index->grid.memory, vicinities->list);
        KIN_FREE_LIST(index->grid.memory, vicinities->clearings);
        kinFree(index->grid.memory, vicinities, sizeof *vicinities);
    }
}

// Some way all round the box, and further where the body is heading.
static KinBox regionRound(const KinBox *box, const double heading[3], double reach, int dimensions) {
    enum { TICKS_AHEAD = 32 };
    KinBox region = *box;
    for (int axis = 0; axis < dimensions; axis++) {
        double size = box->high[axis] - box->low[axis];
        double ahead = kinMax(kinMin(heading[axis] * TICKS_AHEAD, 4 * size), -4 * size);
        region.low[axis] -= reach * (size / 4 - kinMin(ahead, 0));
        region.high[axis] += reach * (size / 4 + kinMax(ahead, 0));
    }
    return kinBoxIsFinite(&region, dimensions) ? region : *box;
}

KinSurvey kinVicinitySurvey(KinVicinity *vicinity, KinIndex *index, const KinBox *box, const double heading[3]) {
    int dimensions = index->space.dimensions;
    bool recent = index->changeCount - vicinity->changeCount <= KIN_RECENT_CHANGES;
    bool holds = kinBoxContains(&vicinity->region, box, dimensions) &&
                 kinIndexUnchangedSince(index, vicinity->changeCount, &vicinity->region);
    vicinity->changeCount = index->changeCount;
    if (holds) return KIN_SURVEY_KEPT;

    // While many solids change, nothing that is kept would last until the next tick.
    KinBox region = recent ? regionRound(box, heading, vicinity->reach, dimensions) : *box;
    vicinity->region = (KinBox){{1, 1, 1}, {0, 0, 0}};

    if (!kinIndexSearch(index, &region)) return KIN_SURVEY_FAILED;

    uint32_t count = index->found.count;
    if (count > KIN_VICINITY_SOLIDS) {
        vicinity->reach /= 2;
        return KIN_SURVEY_NOT_KEPT;
    }
    if (!kinIndexSortFound(index)) return KIN_SURVEY_FAILED;
    if (count <= KIN_VICINITY_SOLIDS / 2) vicinity->reach = (float)kinMin(vicinity->reach + 0.25, 1);
    vicinity->region = region;
    vicinity->count = count;
    for (uint32_t at = 0; at < count; at++) {
        const KinBox *solid = &kinIndexFound(index, at)->box;
        KinRoughBox rough = kinRoughProbe(solid);
        rough.high[KIN_Y] = kinRoughAbove(solid->high[KIN_Y]);
        vicinity->solids[at] = index->found.items[at];
        kinLanesSet(&vicinity->boxes[at / KIN_LANES], at % KIN_LANES, &rough);
    }
    return KIN_SURVEY_KEPT;
}

KIN_INLINE bool findOverlapping(KinVicinity *vicinity, KinIndex *index, const KinBox *box, const double heading[3],
                                int dimensions) {
    if (KIN_RARELY(!kinVicinityCovers(vicinity, index, box, dimensions))) {
        KinSurvey survey = kinVicinitySurvey(vicinity, index, box, heading);
        if (survey != KIN_SURVEY_KEPT) return survey == KIN_SURVEY_NOT_KEPT && kinIndexKeepOverlapping(index, box);
    }
    KinBox offFloor = kinBoxOffFloor(*box);
    uint32_t bits = kinVicinityMeeting(vicinity, &offFloor, dimensions), count = 0;
    index->found.count = 0;
    if (!bits) return true;

    if (!KIN_RESERVE(index->grid.memory, index->found, KIN_VICINITY_SOLIDS)) return false;
    KinBox interior = kinBoxInterior(box, dimensions);
    for (; bits; bits &= bits - 1) {
        index->found.items[count] = vicinity->solids[kinLowestBit(bits)];
        count += kinBoxReaches(&kinIndexFound(index, count)->box, &interior, dimensions);
    }
    index->found.count = count;
    return true;
}

bool kinVicinityFindOverlapping(KinIndex *index, const KinStore *bodies, uint32_t row, const KinBox *box,
                                const double heading[3]) {
    KinVicinities *vicinities = index->vicinities;
    if (!vicinities || vicinities->bodies != bodies || row >= vicinities->list.capacity) {
        vicinities = kinVicinitiesFor(index, bodies);
    }
    if (!vicinities || !vicinities->list.items) return false;
    KinVicinity *vicinity = &vicinities->list.items[row];
    return index->space.dimensions == 2 ? findOverlapping(vicinity, index, box, heading, 2)
                                        : findOverlapping(vicinity, index, box, heading, 3);
}
