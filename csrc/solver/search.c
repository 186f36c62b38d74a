#include "solver/search.h"

#include "solver/expand.h"

// For 2D and 3D. Lengths are in units of the player's size, which is 16 pixels for the stock platformer and 1 for the
// stock walker, and speeds are in those units a second.
// clang-format off
static const KinResolution coarse[2] = {
    {.air = 1, .ground = 0.5, .speed = 10, .object = 1, .airTicks = 6, .groundTicks = 4, .gaugeSteps = 4, .pickupSets = 2},
    {.air = 2, .ground = 1, .speed = 8, .object = 1, .airTicks = 12, .groundTicks = 8, .gaugeSteps = 4, .pickupSets = 2},
};
static const KinResolution fine[2] = {
    {.air = 0.25, .ground = 0.0625, .speed = 6, .object = 0.5, .airTicks = 2, .groundTicks = 1, .gaugeSteps = 8, .pickupSets = UINT32_MAX},
    {.air = 1, .ground = 0.5, .speed = 6, .object = 1, .airTicks = 6, .groundTicks = 4, .gaugeSteps = 8, .pickupSets = UINT32_MAX},
};
// clang-format on

// The grain of speed is halved at most this often.
enum { MAX_HALVINGS = 4 };

// The ticks after which a speed pass gives up, and those that all counter passes share. Each gets a quarter at most.
enum { SPEED_PASS_TICKS = 3000000, COUNTER_PASS_TICKS = 2000000 };

// The tables count ticks of a sixtieth of a second. Longer ticks must not make the search any coarser in time.
static uint32_t scaledTicks(const KinTask *task, uint32_t ticks) {
    return (uint32_t)kinMax(1, kinMin(ticks, ticks / (60 * task->dt) + 0.5));
}

static KinResolution resolutionOf(const KinTask *task, bool isFine) {
    KinResolution resolution = isFine ? fine[task->space.dimensions == 3] : coarse[task->space.dimensions == 3];
    resolution.air *= task->unit;
    resolution.airWidth = resolution.air;
    resolution.ground *= task->unit;
    resolution.speed *= task->unit;
    resolution.verticalSpeed = resolution.speed;
    resolution.object *= task->unit;
    resolution.airTicks = scaledTicks(task, resolution.airTicks);
    resolution.groundTicks = scaledTicks(task, resolution.groundTicks);
    return resolution;
}

static KinPass *addPass(KinSearch *search, KinPassKind kind, uint16_t extraInput) {
    KinTask *task = &search->shared->task;
    KinPass pass = {kind, (uint16_t)(search->passes.count + 1), extraInput, .maxTicks = UINT64_MAX};
    pass.resolution = resolutionOf(task, kinPassIsFine(&pass));
    KIN_PUSH(&task->host, search->passes, pass);
    return &search->passes.items[search->passes.count - 1];
}

// How many inputs are worth trying one at a time. With a single one, there is little to gain.
static uint16_t countExtraInputs(const KinTask *task) {
    uint16_t count = 0;
    for (uint32_t action = 0; action < task->actions.count; action++) {
        uint16_t input = task->actions.items[action].extraInput;
        if (input != KIN_ALL_INPUTS && input > count) count = input;
    }
    return count > 1 ? count : 0;
}

void kinSearchBegin(KinSearch *search, uint32_t node) {
    search->stage = KIN_COARSE_STAGE;
    addPass(search, KIN_COARSE_PASS, countExtraInputs(&search->shared->task) ? KIN_NO_EXTRA_INPUT : KIN_ALL_INPUTS);
    kinPassAnchorStart(search, node);
}

static void addInputPasses(KinSearch *search) {
    uint16_t count = countExtraInputs(&search->shared->task);
    if (count == 0) return;
    for (uint16_t input = 1; input <= count; input++) addPass(search, KIN_COARSE_PASS, input);
    addPass(search, KIN_COARSE_PASS, KIN_ALL_INPUTS);
    addPass(search, KIN_FINE_PASS, KIN_NO_EXTRA_INPUT);
}

// Steering at an acceleration of a makes up for a difference in speed of v within a distance of v * v / 2a. So two
// speeds are as good as one when that distance is within the grain of position.
static void addSpeedPass(KinSearch *search) {
    const KinShared *shared = search->shared;
    double ground = shared->groundSteering, air = shared->airSteering;
    if (ground <= 0 && air <= 0) return;
    double onGround = ground > 0 ? ground * shared->leastGrip : air, inAir = air >= 0 ? air : ground;
    double acceleration = kinMin(onGround, inAir) / shared->task.dt;

    KinResolution resolution = resolutionOf(&shared->task, true);
    int halvings = 0;
    for (; halvings < MAX_HALVINGS && resolution.speed * resolution.speed > 2 * acceleration * resolution.air;
         halvings++) {
        resolution.speed /= 2;
    }
    if (halvings == 0) return;

    // A player that cannot steer in the air cannot make up for a difference in place there either.
    if (inAir == 0) resolution.airWidth /= 2;
    KinPass *pass = addPass(search, KIN_SPEED_PASS, KIN_ALL_INPUTS);
    pass->resolution = resolution;
    pass->maxTicks = SPEED_PASS_TICKS;
}

// A gauge that the player drives may be a count too, such as that of a dial, which its few steps would hide.
static bool isDriven(const KinFields *fields, KinFieldName gauge) {
    const KinFieldNotes *notes = kinFieldNotesOf(fields, gauge);
    return notes->rose && !notes->isClockwork && notes->high - notes->low != 1;
}

static void addCounter(KinSearch *search, uint32_t pass, KinFieldName name) {
    KIN_PUSH(&search->shared->task.host, search->passes.items[pass].counters, (KinCounter){name, 0});
}

static uint32_t addCounterPass(KinSearch *search) {
    addPass(search, KIN_COUNTER_PASS, KIN_ALL_INPUTS);
    return search->passes.count - 1;
}

// A door may want several counts at once, so those that the player drives get one more pass together.
static void addJointPass(KinSearch *search) {
    const KinFields *fields = &search->shared->fields;
    uint32_t driven = 0;
    for (uint32_t number = 0; number < fields->counters.count; number++) {
        driven += !kinFieldNotesOf(fields, fields->counters.items[number])->isClockwork;
    }
    if (driven < 2) return;
    uint32_t pass = addCounterPass(search);
    for (uint32_t number = 0; number < fields->counters.count; number++) {
        KinFieldName counter = fields->counters.items[number];
        if (!kinFieldNotesOf(fields, counter)->isClockwork) addCounter(search, pass, counter);
    }
}

static void addCounterPasses(KinSearch *search) {
    const KinFields *fields = &search->shared->fields;
    uint32_t first = search->passes.count;
    for (uint32_t number = 0; number < fields->counters.count; number++) {
        addCounter(search, addCounterPass(search), fields->counters.items[number]);
    }
    for (uint32_t number = 0; number < fields->gauges.count; number++) {
        KinFieldName gauge = fields->gauges.items[number];
        if (isDriven(fields, gauge)) addCounter(search, addCounterPass(search), gauge);
    }
    addJointPass(search);
    uint32_t count = search->passes.count - first;
    for (uint32_t number = first; number < search->passes.count; number++) {
        search->passes.items[number].maxTicks = COUNTER_PASS_TICKS / (count > 4 ? count : 4);
    }
}

bool kinSearchWiden(KinSearch *search) {
    if (search->stage == KIN_FINE_STAGE) return false;
    for (uint32_t number = 0; number < search->passes.count; number++) search->passes.items[number].ticks = 0;
    if (++search->stage == KIN_INPUTS_STAGE) {
        addInputPasses(search);
    } else {
        addPass(search, KIN_FINE_PASS, KIN_ALL_INPUTS);
        addSpeedPass(search);
        addCounterPasses(search);
    }
    return true;
}

static bool hasWork(const KinSearch *search, const KinPass *pass) {
    return pass->open.count > 0 || pass->frontRunners.count > 0 || pass->anchors < search->anchors.count;
}

// The passes share the time evenly.
static KinPass *nextPass(const KinSearch *search) {
    KinPass *next = NULL;
    for (uint32_t number = 0; number < search->passes.count; number++) {
        KinPass *pass = &search->passes.items[number];
        if (hasWork(search, pass) && pass->ticks < pass->maxTicks && (!next || pass->ticks < next->ticks)) next = pass;
    }
    return next;
}

// What other inputs have set off would only distract a pass from its own few.
static bool isOfUse(const KinSearch *search, const KinPass *pass, const KinAnchor *anchor) {
    if (search->shared->tree.items[anchor->node].pass == pass->number) return false;
    return anchor == search->anchors.items || pass->extraInput == KIN_ALL_INPUTS ||
           anchor->extraInput == KIN_NO_EXTRA_INPUT || anchor->extraInput == pass->extraInput;
}

bool kinSearchAdvance(KinSearch *search) {
    KinShared *shared = search->shared;
    KinPass *pass = nextPass(search);
    if (!pass) return false;
    if (pass->frontRunners.count == 0 && pass->anchors < search->anchors.count) {
        const KinAnchor *anchor = &search->anchors.items[pass->anchors++];
        if (isOfUse(search, pass, anchor)) kinPassTakeAnchor(search, pass, anchor->node);
        return true;
    }

    uint32_t node = kinQueuePop(pass->frontRunners.count > 0 ? &pass->frontRunners : &pass->open).item;
    uint64_t before = shared->task.ticks;
    kinPassExpand(search, pass, node);
    kinTreeRelease(&shared->task, &shared->tree, node);
    pass->ticks += shared->task.ticks - before;
    return true;
}

KinResolution kinSearchResolution(const KinSearch *search) {
    KinResolution resolution = resolutionOf(&search->shared->task, search->stage == KIN_FINE_STAGE);
    for (uint32_t number = 0; number < search->passes.count; number++) {
        const KinPass *pass = &search->passes.items[number];
        if (pass->kind == KIN_SPEED_PASS && pass->ticks < pass->maxTicks) resolution = pass->resolution;
    }
    return resolution;
}

static void clearQueue(KinShared *shared, KinQueue *queue) {
    while (queue->count > 0) kinTreeRelease(&shared->task, &shared->tree, queue->items[--queue->count].item);
    KIN_FREE_LIST(&shared->task.host.memory, *queue);
}

void kinSearchClear(KinSearch *search) {
    KinShared *shared = search->shared;
    KinHost *host = &shared->task.host;
    for (uint32_t number = 0; number < search->passes.count; number++) {
        KinPass *pass = &search->passes.items[number];
        clearQueue(shared, &pass->open);
        clearQueue(shared, &pass->frontRunners);
        kinMapFree(host, &pass->closed);
        kinMapFree(host, &pass->records);
        KIN_FREE_LIST(&host->memory, pass->counters);
    }
    for (uint32_t number = 0; number < search->anchors.count; number++) {
        kinTreeRelease(&shared->task, &shared->tree, search->anchors.items[number].node);
    }
    KIN_FREE_LIST(&host->memory, search->passes);
    KIN_FREE_LIST(&host->memory, search->anchors);
    KIN_FREE_LIST(&host->memory, search->effects);
    kinMapFree(host, &search->sites);
}
