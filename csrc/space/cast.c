#include "space/cast.h"

typedef struct Cast {
    KinIndex *index;
    KinFeatures features;
    KinCastFilter filter;
    KinBox box;
    const double *motion;
    int flatAxes; // one bit for each axis on which the box has neither size nor motion
} Cast;

static Cast beginCast(KinIndex *index, const KinBox *box, const double motion[3], KinCastFilter filter) {
    Cast cast = {index, kinFeaturesOf(&index->space), filter, *box, motion, 0};
    for (int axis = 0; axis < 3 && axis < index->space.dimensions; axis++) {
        double extent = box->high[axis] - box->low[axis] + fabs(motion[axis]);
        if (extent <= 2 * kinTolerance(box, axis)) cast.flatAxes |= 1 << axis;
    }
    return cast;
}

static bool readObstacle(const Cast *cast, uint32_t found, KinObstacle *obstacle) {
    const KinSolid *solid = kinIndexFound(cast->index, found);
    if (solid->id == cast->filter.ignore) return false;
    if (!(kinFilterOf(&cast->features, solid->id).category & cast->filter.mask)) return false;
    kinObstacleInit(obstacle, &cast->features, solid->id, &solid->box);
    return true;
}

// A ray that runs exactly along a seam only touches the solids on either side, yet it must not get through. So it is
// tried just to each side: `side` has a bit for each flat axis on which it goes the positive way.
static KinBox besideSeam(const Cast *cast, int side) {
    double nudge[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (cast->flatAxes >> axis & 1) nudge[axis] = (side >> axis & 1 ? 3 : -3) * kinTolerance(&cast->box, axis);
    }
    return kinBoxMoved(cast->box, nudge, 1);
}

// Whether on every side some solid holds the box at this time.
static bool isSealed(const Cast *cast, double time) {
    for (int side = 0; side < 8; side++) {
        if (side & ~cast->flatAxes) continue;
        KinBox box = besideSeam(cast, side);
        bool held = false;
        for (uint32_t found = 0; !held && found < cast->index->found.count; found++) {
            KinObstacle obstacle;
            KinPassage passage;
            held = readObstacle(cast, found, &obstacle) &&
                   kinObstaclePassage(&obstacle, &box, cast->motion, &passage) && passage.touch <= time &&
                   time <= passage.leave;
        }
        if (!held) return false;
    }
    return true;
}

static bool meets(const Cast *cast, const KinObstacle *obstacle, KinPassage *passage) {
    if (kinObstaclePassage(obstacle, &cast->box, cast->motion, passage)) return kinPassageArrives(passage);
    for (int side = 0; cast->flatAxes && side < 8; side++) {
        KinBox box = besideSeam(cast, side);
        if (!(side & ~cast->flatAxes) && kinObstaclePassage(obstacle, &box, cast->motion, passage) &&
            kinPassageArrives(passage) && isSealed(cast, passage->enter)) {
            return true;
        }
    }
    return false;
}

static void findFirstHit(const Cast *cast, KinCastHit *hit, uint64_t *rank) {
    for (uint32_t found = 0; found < cast->index->found.count; found++) {
        KinObstacle obstacle;
        KinPassage passage;
        if (!readObstacle(cast, found, &obstacle) || !meets(cast, &obstacle, &passage)) continue;
        double time = kinPassageTime(&passage);
        uint64_t ownRank = kinIndexFound(cast->index, found)->rank;
        if (hit->id && (time > hit->time || (time == hit->time && ownRank >= *rank))) continue;
        hit->id = obstacle.id;
        hit->time = time;
        kinObstacleNormal(&obstacle, passage.face, hit->normal);
        *rank = ownRank;
    }
}

// The path is searched a stretch at a time, longer where it is empty, so that a near hit never pays for a far end.
bool kinCast(KinIndex *index, const KinBox *box, const double motion[3], KinCastFilter filter, KinCastHit *hit) {
    enum { FEW = 8, MANY = 64 };
    Cast cast = beginCast(index, box, motion, filter);
    double length = 0, shortest = kinGridFinestCell(&index->grid);
    for (int axis = 0; axis < index->space.dimensions; axis++) {
        length = kinMax(length, fabs(motion[axis]));
        shortest = kinMax(shortest, box->high[axis] - box->low[axis]);
    }
    shortest = kinMax(kinMin(shortest / length, 1), DBL_MIN);

    uint64_t rank = 0;
    *hit = (KinCastHit){.time = 1};
    for (double done = 0, stretch = shortest; length > 0 && done < hit->time;) {
        double end = kinMin(done + stretch, 1);
        KinBox from = kinBoxMoved(*box, motion, done), to = kinBoxMoved(*box, motion, end);
        for (int axis = 0; axis < index->space.dimensions; axis++) {
            double padding = 8 * (kinTolerance(box, axis) + kinTolerance(&to, axis));
            from.low[axis] = kinMin(from.low[axis], to.low[axis]) - padding;
            from.high[axis] = kinMax(from.high[axis], to.high[axis]) + padding;
        }
        if (!kinIndexSearch(index, &from)) return false;
        findFirstHit(&cast, hit, &rank);

        done = end;
        if (index->found.count < FEW) stretch *= 2;
        if (index->found.count > MANY) stretch /= 2;
        stretch = kinMax(stretch, kinMax(shortest, done / 256));
    }
    return true;
}

bool kinFits(KinIndex *index, const KinBox *box, KinCastFilter filter, bool *fits) {
    static const double still[3] = {0};
    Cast cast = beginCast(index, box, still, filter);
    KinBox region = kinBoxPadded(*box, index->space.dimensions);
    if (!kinIndexSearch(index, &region)) return false;
    *fits = !isSealed(&cast, 0);
    return true;
}
