#include "solver/objects.h"

#include "base/digest.h"
#include "solver/changes.h"

typedef struct Scan {
    KinTask *task;
    KinObjects *objects;
} Scan;

static KinOrigin *originOf(const KinObjects *objects, KinId id) {
    uint32_t slot = kinSlotOf(id);
    return slot < objects->origins.count && objects->origins.items[slot].id == id ? &objects->origins.items[slot]
                                                                                  : NULL;
}

static bool areEqual(const KinBox *a, const KinBox *b) {
    return kinBoxContains(a, b, 3) && kinBoxContains(b, a, 3);
}

static void list(KinTask *task, KinObjects *objects, KinOrigin *origin) {
    KinObject object = {origin->id, origin->box, .isMover = kinStoreGet(task->movers, origin->id) != NULL};
    KIN_PUSH(&task->host, objects->moving, object);
    origin->isListed = true;
}

void kinObjectsOpen(KinTask *task, KinObjects *objects) {
    const KinStore *positions = task->space.position.store;
    KIN_SET_COUNT(&task->host, objects->origins, task->world->entities.count);
    for (uint32_t row = 0; row < positions->table.count; row++) {
        KinId id = kinStoreIdAt(positions, row);
        if (!id) continue;
        KinOrigin *origin = &objects->origins.items[kinSlotOf(id)];
        *origin = (KinOrigin){id, .isListed = id == task->player, .isPickup = kinStoreGet(task->pickups, id)};
        kinTaskBoxOf(task, id, &origin->box);
        if (!origin->isListed && kinStoreGet(task->velocity.store, id)) list(task, objects, origin);
    }
}

static bool isPositionOrShape(void *context, uint32_t store) {
    const KinTask *task = ((Scan *)context)->task;
    const KinStore *changed = task->world->stores.items[store];
    return changed == task->space.position.store || changed == task->space.shape;
}

static void noteChange(void *context, uint32_t store, const KinCell *then, const KinCell *now) {
    KinTask *task = ((Scan *)context)->task;
    KinObjects *objects = ((Scan *)context)->objects;
    const KinStore *changed = task->world->stores.items[store];
    bool isPosition = changed == task->space.position.store;

    const KinOrigin *old = then && isPosition ? originOf(objects, then[KIN_ROW_ID].bits) : NULL;
    if (old && !old->isPickup && !kinStoreGet(changed, old->id)) objects->destroyed += kinDigestWord(0, old->id);
    if (!now) return;

    KinId id = now[KIN_ROW_ID].bits;
    KinOrigin *origin = originOf(objects, id);
    KinBox box;
    if (!origin && isPosition) KIN_PUSH(&task->host, objects->spawned, id);
    if (origin && !origin->isListed && kinTaskBoxOf(task, id, &box) && !areEqual(&box, &origin->box)) {
        list(task, objects, origin);
    }
}

void kinObjectsScan(KinTask *task, KinObjects *objects, bool isUntouched) {
    objects->spawned.count = 0;
    objects->destroyed = 0;
    if (!task->isStock) {
        kinVisitChanges(&task->start, &(KinChangeVisitor){&(Scan){task, objects}, isPositionOrShape, noteChange});
    }
    for (uint32_t number = 0; number < objects->moving.count; number++) {
        KinObject *object = &objects->moving.items[number];
        KinBox box;
        if (!kinTaskBoxOf(task, object->id, &box)) continue;
        for (int axis = 0; axis < 3; axis++) {
            object->travel.low[axis] = kinMin(object->travel.low[axis], box.low[axis]);
            object->travel.high[axis] = kinMax(object->travel.high[axis], box.high[axis]);
        }
        if (isUntouched && kinObjectIsDisplaced(objects, object, &box)) object->isClockwork = true;
    }
}

const KinBox *kinObjectsStartOf(const KinObjects *objects, KinId id) {
    const KinOrigin *origin = originOf(objects, id);
    return origin ? &origin->box : NULL;
}

bool kinObjectIsDisplaced(const KinObjects *objects, const KinObject *object, const KinBox *box) {
    return !areEqual(box, &objects->origins.items[kinSlotOf(object->id)].box);
}

void kinObjectsFree(KinHost *host, KinObjects *objects) {
    KIN_FREE_LIST(&host->memory, objects->origins);
    KIN_FREE_LIST(&host->memory, objects->moving);
    KIN_FREE_LIST(&host->memory, objects->spawned);
}
