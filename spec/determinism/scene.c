// Prints the hash of a busy scene. It needs only the core, so it also runs where there is no Lua to be had.
// scene.lua is its twin, function for function, and explains it: change both or neither.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/digest.h"
#include "ecs/write.h"
#include "state/save.h"
#include "systems/tick.h"
#include "systems/trigger.h"

enum { TICKS = 1500, BODIES = 48, DEPTH = 4 };
static const double origin = 1000.1;

// The stores: the built-in ones by key, and then these.
enum { LOG = KIN_BUILT_IN_COUNT, SOLID, BLOCK, MOVER, COIN, WALKER, CRATE, PUCK, STORES };

static const KinField logFields[] = {{.name = "digest", .type = KIN_INTEGER, .required = true}};
static const KinSchema schemas[STORES] = {
    [LOG] = {.name = "log", .fields = logFields, .fieldCount = 1},
    [SOLID] = {.name = "solid", .isTag = true},
    [BLOCK] = {.name = "block", .isTag = true},
    [MOVER] = {.name = "mover", .isTag = true},
    [COIN] = {.name = "coin", .isTag = true},
    [WALKER] = {.name = "walker", .isTag = true},
    [CRATE] = {.name = "crate", .isTag = true},
    [PUCK] = {.name = "puck", .isTag = true},
};

typedef struct Piece {
    enum { A_BLOCK, A_SLOPE, A_ONE_WAY, A_GATE, A_MOVER } kind;
    double x, y, w, h, a, b;
} Piece;

// clang-format off
static const Piece pieces[] = {
    {A_BLOCK, -1, -1, 42, 1, 0, 0},
    {A_BLOCK, -1, 12, 42, 1, 0, 0},
    {A_BLOCK, -1, 0, 1, 12, 0, 0},
    {A_BLOCK, 40, 0, 1, 12, 0, 0},
    {A_SLOPE, 2, 0, 3, 1.3, 1.3, 0},
    {A_BLOCK, 5, 0, 1.7, 1.3, 0, 0},
    {A_SLOPE, 6.7, 0, 0.9, 1.3, 0, 1.3},
    {A_BLOCK, 10, 0, 4, 0.3, 0, 0},
    {A_BLOCK, 11, 0.3, 2, 0.3, 0, 0},
    {A_BLOCK, 11.4, 3.1, 1.2, 0.7, 0, 0},
    {A_ONE_WAY, 15, 1.6, 4, 0.2, 0, 0},
    {A_ONE_WAY, 16, 3.3, 4, 0.2, 0, 0},
    {A_GATE, 21, 0, 0.4, 5, 0, 0},
    {A_MOVER, 23, 0.2, 3, 0.4, 0, 2.1},
    {A_MOVER, 28, 0, 3, 3, 0, 1.7},
    {A_MOVER, 32, 1.4, 2.5, 0.3, 1.9, 0},
    {A_MOVER, 37.3, 0, 0.9, 1.1, 1.1, 0},
};
// clang-format on
enum { PIECES = sizeof pieces / sizeof *pieces };

typedef struct Scene {
    KinHeap heap;
    KinWorld world;
    KinStore stores[STORES];
    KinWorkspace workspace;
    int dimensions;
    double cell;
    KinId log, pieces[PIECES], bodies[BODIES];
} Scene;

static void must(bool done) {
    if (done) return;
    (void)fputs("the scene could not be played\n", stderr);
    abort();
}

static void *reallocate(void *context, void *block, size_t oldSize, size_t newSize) {
    (void)context, (void)oldSize;
    if (newSize > 0) return realloc(block, newSize);
    free(block);
    return NULL;
}

static int noise(int a, int b) {
    int64_t mixed = (a * 7919 + b * 104729 + 12345) % 65521;
    return (int)((mixed * mixed + a) % 65521 % 1000);
}

static double between(double low, double high, int a, int b) {
    return low + (high - low) * noise(a, b) / 1000;
}

// The store that does in this scene's dimensions what `builtIn` does in 2D.
static KinStore *spatial(Scene *scene, KinBuiltIn builtIn) {
    return &scene->stores[kinBuiltInFor(scene->dimensions, builtIn)];
}

// Adds a component with its defaults, or a tag, and returns its fields.
static KinCell *put(KinStore *store, KinId id) {
    KinCell defaults[KIN_MAX_FIELDS] = {{0}};
    for (uint32_t field = 0; field < store->schema->fieldCount; field++) {
        defaults[field] = store->schema->fields[field].fallback;
    }
    KinProblem problem;
    must(kinEntitySet(store, id, defaults, &problem));
    return kinStoreEdit(store, id);
}

// Like the binding, it stores no negative zero.
static void putVector(Scene *scene, KinBuiltIn builtIn, KinId id, double x, double y, double z) {
    KinCell *fields = put(spatial(scene, builtIn), id);
    fields[KIN_X].number = x + 0;
    fields[KIN_Y].number = y + 0;
    if (scene->dimensions == 3) fields[KIN_Z].number = z + 0;
}

static void note(Scene *scene, uint64_t number) {
    KinCell *digest = kinStoreEdit(&scene->stores[LOG], scene->log);
    digest->bits = (digest->bits * 31 + number) % 1000000007;
}

static KinId createEntity(Scene *scene) {
    KinProblem problem;
    KinId id = kinEntitySpawn(&scene->world, NULL, 0, &problem);
    must(id != 0);
    return id;
}

static KinId spawnBox(Scene *scene, double x, double y, double z, double w, double h, double d) {
    KinId id = createEntity(scene);
    double cell = scene->cell;
    if (scene->dimensions == 2) {
        putVector(scene, KIN_POSITION, id, origin + x * cell, origin - (y + h) * cell, 0);
    } else {
        putVector(scene, KIN_POSITION, id, origin + (x + w / 2) * cell, origin + (y + h / 2) * cell,
                  (z + d / 2) * cell);
    }
    putVector(scene, KIN_SHAPE, id, w * cell, h * cell, d * cell);
    return id;
}

static void setVelocity(Scene *scene, KinId id, double vx, double vy, double vz) {
    double cell = scene->cell;
    putVector(scene, KIN_VELOCITY, id, vx * cell, (scene->dimensions == 2 ? -vy : vy) * cell, vz * cell);
}

static void build(Scene *scene) {
    KinStore *stores = scene->stores;
    for (int number = 0; number < PIECES; number++) {
        Piece piece = pieces[number];
        KinId id = scene->pieces[number] = spawnBox(scene, piece.x, piece.y, 0, piece.w, piece.h, DEPTH);
        put(&stores[SOLID], id);
        if (piece.kind == A_BLOCK || piece.kind == A_GATE) put(&stores[BLOCK], id);
        if (piece.kind == A_GATE) put(&stores[KIN_FILTER], id)[KIN_CATEGORY].integer = 2;
        if (piece.kind == A_ONE_WAY) put(&stores[KIN_ONE_WAY], id);
        if (piece.kind == A_MOVER) put(&stores[MOVER], id);
        if (piece.kind == A_SLOPE) {
            KinCell *cuts = put(spatial(scene, KIN_SLOPE), id) + (scene->dimensions == 3);
            cuts[KIN_TOP_MIN].number = piece.a * scene->cell;
            cuts[KIN_TOP_MAX].number = piece.b * scene->cell;
        }
    }
    for (int side = 0; scene->dimensions == 3 && side < 2; side++) {
        KinId id = spawnBox(scene, -1, -1, side * (DEPTH + 1) - 1, 42, 14, 1);
        put(&stores[SOLID], id);
        put(&stores[BLOCK], id);
    }
}

static KinId spawnBody(Scene *scene, int tick) {
    double x = between(0, 39, tick, 1), y = between(0, 5, tick, 2), z = between(0, 3, tick, 3);
    KinId id = spawnBox(scene, x, y, z, between(0.4, 0.9, tick, 4), between(0.5, 1.2, tick, 5), 0.7);
    int kind = noise(tick, 6) % 8;
    put(&scene->stores[kind == 0 ? CRATE : kind == 1 && scene->dimensions == 2 ? PUCK : WALKER], id);
    setVelocity(scene, id, 0, 0, 0);
    put(spatial(scene, KIN_GROUNDED), id);
    if (noise(tick, 12) < 700) put(&scene->stores[KIN_CONTACTS], id);
    KinCell *body = put(&scene->stores[KIN_BODY], id);
    body[KIN_GRAVITY_SCALE].number = between(0.7, 1.3, tick, 7);
    body[KIN_BOUNCE].number = noise(tick, 8) < 250 ? 0.6 : 0;
    if (noise(tick, 9) < 400) put(&scene->stores[KIN_FILTER], id)[KIN_MASK].integer = 1;
    return id;
}

static void steer(Scene *scene, int tick) {
    if (tick % 7 == 0) {
        int slot = tick / 7 % BODIES;
        kinEntityDestroy(&scene->world, scene->bodies[slot]);
        scene->bodies[slot] = spawnBody(scene, tick);
    }
    if (tick % 13 == 0) {
        KinId id = spawnBox(scene, between(0, 39, tick, 10), between(0, 4, tick, 11), 1.1, 0.3, 0.3, 1.7);
        put(&scene->stores[COIN], id);
    }
    for (int slot = 0; slot < BODIES; slot++) {
        KinId id = scene->bodies[slot];
        if (!id || (tick + slot * 5) % 45 != 0) continue;
        int salt = 20 + slot * 4;
        double jump = noise(tick, salt) < 350 ? 15.7 : 0;
        setVelocity(scene, id, between(-9, 9, tick, salt + 1), jump, between(-3, 3, tick, salt + 2));
        kinStoreEdit(&scene->stores[KIN_BODY], id)[KIN_DROP_THROUGH].bits = noise(tick, salt + 3) < 200;
    }
    for (int number = 0; number < PIECES; number++) {
        if (pieces[number].kind != A_MOVER || tick % 90 != 0) continue;
        double way = tick % 180 == 0 ? 1 : -1;
        setVelocity(scene, scene->pieces[number], way * pieces[number].a, way * pieces[number].b, 0);
    }
}

static KinSpace spaceOf(Scene *scene) {
    return (KinSpace){scene->dimensions, {spatial(scene, KIN_POSITION), {0, 1, 2}}, spatial(scene, KIN_SHAPE)};
}

static void move(Scene *scene, KinSettings settings, int staticTag, int dynamicTag) {
    KinKinematics system = {
        .settings = &settings,
        .space = spaceOf(scene),
        .velocity = {spatial(scene, KIN_VELOCITY), {0, 1, 2}},
        .grounded = spatial(scene, KIN_GROUNDED),
        .staticTag = &scene->stores[staticTag],
        .dynamicTag = &scene->stores[dynamicTag],
        .moverTag = dynamicTag == WALKER ? &scene->stores[MOVER] : NULL,
        .workspace = &scene->workspace,
    };
    KinTick tick;
    must(kinTickRun(&tick, &system, 1.0 / 60));
    kinTickFinish(&tick);
}

static void runSystems(Scene *scene) {
    double cell = scene->cell;
    KinSettings crates = {.gravity = 41.3 * cell, .terminalVelocity = 19.1 * cell, .maxGradient = kinGradientOf(45)};
    KinSettings walkers = crates, pucks = crates;
    walkers.mode = pucks.mode = KIN_CONTINUOUS;
    pucks.topDown = true;
    walkers.stepHeight = 0.35 * cell;
    walkers.cornerCorrection = 0.2 * cell;
    walkers.maxGradient = kinGradientOf(37.5);
    crates.stepHeight = scene->dimensions == 3 ? 0.35 * cell : 0;
    pucks.gravity = 0;
    pucks.terminalVelocity = INFINITY;
    move(scene, walkers, SOLID, WALKER);
    move(scene, crates, BLOCK, CRATE);
    if (scene->dimensions == 2) move(scene, pucks, SOLID, PUCK);

    KinTrigger trigger = {
        .space = spaceOf(scene),
        .a = &scene->stores[WALKER],
        .b = &scene->stores[COIN],
        .margin = 0.05 * cell,
        .swept = true,
        .nameDigest = kinDigestName("coins"),
    };
    KinEvents events;
    must(kinTriggerFind(&trigger, &scene->workspace, &events));
    for (KinEvent event; kinTriggerNext(&events, &event);) {
        note(scene, event.kind + event.a % 1000 * 3 + event.b % 1000 * 3000);
        if (event.kind == KIN_STAY) kinEntityDestroy(&scene->world, event.b);
    }
}

static uint64_t hashOf(Scene *scene) {
    KinSaver saver = {.writer.memory = &scene->heap.memory};
    uint64_t hash = 0;
    must(kinWorldHash(&scene->world, &saver, &hash));
    kinSaverFree(&saver);
    return hash;
}

static uint64_t lowBits(uint64_t hash) {
    return hash & 0xFFFFFFF;
}

static uint64_t play(Scene *scene, int dimensions, uint64_t digest) {
    *scene = (Scene){.heap.memory.reallocate = reallocate, .dimensions = dimensions};
    scene->cell = dimensions == 2 ? 16.3 : 1.1;
    kinWorldInit(&scene->world, &scene->heap);
    for (int store = KIN_CUSTOM + 1; store < STORES; store++) {
        const KinSchema *schema = store < KIN_BUILT_IN_COUNT ? &kinBuiltIns[store] : &schemas[store];
        must(kinWorldAddStore(&scene->world, &scene->stores[store], schema));
    }
    scene->log = createEntity(scene);
    put(&scene->stores[LOG], scene->log)->bits = digest;
    build(scene);
    for (int tick = 0; tick < TICKS; tick++) {
        steer(scene, tick);
        runSystems(scene);
        if (tick % 10 == 0) note(scene, lowBits(hashOf(scene)));
    }
    return hashOf(scene);
}

int main(void) {
    // Their memory goes with the process.
    static Scene flat, deep;
    return printf("scene %016" PRIx64 "\n", play(&deep, 3, lowBits(play(&flat, 2, 0)))) < 0;
}
