#include "solver/surroundings.h"

#include "solver/grains.h"

// In units of the player's size. On the ground it counts sideways only, as that is where a leap is timed from.
enum { NEAR_IN_AIR = 2, NEAR_ON_GROUND = 8 };

// For kinDigestSurroundings. The grain is a share of the player's size.
enum { LASTING_GAUGE_STEPS = 4 };
#define LASTING_GRAIN 0.25

typedef struct Claims {
    const KinShared *shared;
    const KinResolution *resolution;
    const KinView *view;
    KinClaim *claim;
    void *context;
    KinNovelty *novelty;
} Claims;

static bool isWithin(const Claims *claims, const KinBox *box, double units, bool mindsHeight) {
    const double *centre = claims->view->player.centre;
    KinBox point = kinBoxOfSides(centre, centre);
    double reach = units * claims->shared->task.unit;
    return kinGapOn(&point, box, KIN_X) <= reach && kinGapOn(&point, box, KIN_Z) <= reach &&
           (!mindsHeight || kinGapOn(&point, box, KIN_Y) <= reach);
}

// `path` is where the thing is expected to go.
static bool isNear(const Claims *claims, const KinBox *box, const KinBox *path) {
    const KinView *view = claims->view;
    bool canChooseMoment = view->player.isGrounded || view->player.isStill || view->isInCoyoteTime;
    return canChooseMoment ? isWithin(claims, path, NEAR_ON_GROUND, false) : isWithin(claims, box, NEAR_IN_AIR, true);
}

static uint64_t headingOf(const KinTask *task, KinId id) {
    double velocity[3];
    kinTaskVelocityOf(task, id, velocity);
    return kinHeadingOf(velocity);
}

// A crate that was pushed stays so, wherever the player goes next.
static bool wasLeft(const KinShared *shared, const KinObject *object, const KinBox *box) {
    return !object->isMover && !object->isClockwork && headingOf(&shared->task, object->id) == 0 &&
           kinObjectIsDisplaced(&shared->objects, object, box);
}

static uint64_t keyOfBox(const KinTask *task, uint64_t key, const KinBox *box, double grain) {
    return kinKeyOf(key, kinPlaceCell(task, box->low, grain, grain), kinSizeCell(box, grain));
}

// `object` is NULL for an entity that was spawned in play. Those are all alike, or their ids would never end.
static void claimObject(const Claims *claims, KinId id, const KinObject *object) {
    const KinTask *task = &claims->shared->task;
    KinBox box;
    if (!kinTaskBoxOf(task, id, &box)) return;
    uint64_t identity = kinKeyOf(0, object ? id : 0, headingOf(task, id));
    bool isMover = object && object->isMover;

    // Wherever the player is, a bullet must be followed to the end of its flight, and a mover round its path.
    if (claims->claim(claims->context, keyOfBox(task, identity ^ claims->view->base, &box, task->unit))) {
        claims->novelty->isNew = true;
        claims->novelty->isEventful |= !isMover;
    }

    if (!isNear(claims, &box, isMover ? &object->travel : &box) && !(object && wasLeft(claims->shared, object, &box))) {
        return;
    }
    bool isClose = isWithin(claims, &box, NEAR_IN_AIR, true);
    double grain = isClose ? claims->resolution->object : 2 * claims->resolution->object;
    uint64_t key = keyOfBox(task, (identity + isClose) ^ claims->view->zone, &box, grain);
    claims->novelty->isNew |= claims->claim(claims->context, key);
}

static uint64_t readGauge(const KinShared *shared, KinFieldName name, const KinCell *cells, uint32_t steps) {
    const KinFieldNotes *notes = kinFieldNotesOf(&shared->fields, name);
    KinFieldValue value = kinFieldValueOf(&shared->task, name, cells);
    if (!value.isNumber || !notes->rose) return value.digest;

    // The ends are steps of their own: a cooldown that has run out is not nearly one that has not.
    if (!(value.number > notes->low)) return 0;
    double share = (value.number - notes->low) / (notes->high - notes->low);
    return 1 + (share < 1 ? (uint64_t)(share * steps) : steps);
}

static uint64_t keyOfGauge(const KinShared *shared, uint32_t gauge, KinId id, uint32_t steps) {
    KinFieldName name = shared->fields.gauges.items[gauge];
    const KinCell *cells = kinStoreGet(shared->task.world->stores.items[name.store], id);
    return kinKeyOf(kinDigestWord(gauge, 0), id, readGauge(shared, name, cells, steps));
}

static void claimGauge(const Claims *claims, uint32_t gauge) {
    const KinShared *shared = claims->shared;
    KinFieldName name = shared->fields.gauges.items[gauge];
    const KinStore *store = shared->task.world->stores.items[name.store];
    bool isClockwork = kinFieldNotesOf(&shared->fields, name)->isClockwork;
    for (uint32_t row = 0; row < store->table.count; row++) {
        KinId id = kinStoreIdAt(store, row);
        KinBox box;
        if (!id || (isClockwork && kinTaskBoxOf(&shared->task, id, &box) && !isNear(claims, &box, &box))) continue;
        uint64_t key = keyOfGauge(shared, gauge, id, claims->resolution->gaugeSteps);
        claims->novelty->isNew |= claims->claim(claims->context, kinDigestWord(claims->view->zone, key));
    }
}

void kinClaimSurroundings(const KinShared *shared, const KinResolution *resolution, const KinView *view,
                          KinClaim *claim, void *context, KinNovelty *novelty) {
    Claims claims = {shared, resolution, view, claim, context, novelty};
    const KinObjects *objects = &shared->objects;
    for (uint32_t number = 0; number < objects->moving.count; number++) {
        claimObject(&claims, objects->moving.items[number].id, &objects->moving.items[number]);
    }
    for (uint32_t number = 0; number < objects->spawned.count; number++) {
        claimObject(&claims, objects->spawned.items[number], NULL);
    }
    for (uint32_t gauge = 0; gauge < shared->fields.gauges.count; gauge++) claimGauge(&claims, gauge);
}

uint64_t kinDigestSurroundings(const KinShared *shared) {
    const KinTask *task = &shared->task;
    uint64_t sum = 0;
    for (uint32_t number = 0; number < shared->objects.moving.count; number++) {
        const KinObject *object = &shared->objects.moving.items[number];
        KinBox box;
        if (kinTaskBoxOf(task, object->id, &box) && wasLeft(shared, object, &box)) {
            sum += keyOfBox(task, object->id, &box, LASTING_GRAIN * task->unit);
        }
    }
    for (uint32_t gauge = 0; gauge < shared->fields.gauges.count; gauge++) {
        KinFieldName name = shared->fields.gauges.items[gauge];
        const KinStore *store = task->world->stores.items[name.store];
        for (uint32_t row = 0; row < store->table.count && !kinFieldNotesOf(&shared->fields, name)->isClockwork;
             row++) {
            KinId id = kinStoreIdAt(store, row);
            if (id) sum += keyOfGauge(shared, gauge, id, LASTING_GAUGE_STEPS);
        }
    }
    return sum;
}
