#include "lua/state.h"

#include <stdio.h>

#include "lua/entity_cache.h"
#include "lua/fields.h"
#include "lua/plain.h"
#include "lua/store.h"
#include "state/load.h"
#include "state/save.h"
#include "systems/ledgers.h"

static const KinLuaType snapshotType = {"kinematics.Snapshot", "a snapshot"};
static const KinLuaType workbenchType = {"kinematics.Workbench", "a workbench"};

static int snapshotCollect(lua_State *L) {
    KinSnapshot *snapshot = lua_touserdata(L, 1);
    KinCall call = {L, "snapshot", (KinLuaWorld *)snapshot->world, 1};
    kinSnapshotRelease(snapshot);
    if (call.world) kinDropUnusedValues(&call);
    return 0;
}

int kinLuaWorldSnapshot(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:snapshot");
    KinSnapshot *snapshot = kinNewWorldObject(&call, sizeof *snapshot, &snapshotType, NULL, snapshotCollect);
    if (!kinSnapshotTake(snapshot, &call.world->core)) kinRaiseOutOfMemory(&call);
    kinFinishChange(&call);
    return 1;
}

// Raises unless the argument is a snapshot of the call's world.
static const KinSnapshot *checkSnapshot(const KinCall *call, int index) {
    const KinSnapshot *snapshot = kinCheckObject(call, index, &snapshotType, "snapshot");
    if (!snapshot->world) kinRaise(call, "the snapshot has been garbage-collected");
    if (snapshot->world != &call->world->core) kinRaise(call, "the snapshot is of another world");
    return snapshot;
}

int kinLuaWorldRestore(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:restore");
    const KinSnapshot *snapshot = checkSnapshot(&call, 2);
    kinCheckUnlocked(&call, "restore");
    kinSnapshotRestore(snapshot);
    kinEvictAllEntities(&call);
    kinFinishChange(&call);
    return 0;
}

// Owns the memory of one hash, save or load, so that an error on the way leaks none of it.
typedef struct Workbench {
    KinCall call;
    KinSaver saver;
    KinPlainEncoder encoder;
    KinLoader loader;
} Workbench;

static void clear(Workbench *workbench) {
    kinSaverFree(&workbench->saver);
    KIN_FREE_LIST(workbench->saver.writer.memory, workbench->encoder.entries);
    kinLoaderFree(&workbench->loader);
}

static int workbenchCollect(lua_State *L) {
    clear(lua_touserdata(L, 1));
    return 0;
}

static void encodeField(void *context, const KinStore *store, KinId id, uint32_t field, KinWriter *writer) {
    Workbench *workbench = context;
    const KinCall *call = &workbench->call;
    workbench->encoder.writer = writer;
    kinPushField(call, KIN_ANY, kinStoreGet(store, id)[field]);
    const char *problem = kinPlainEncode(call->L, &workbench->encoder);
    lua_pop(call->L, 1);
    if (!problem) return;
    kinRaise(call, "%s.%s of entity %s is not plain data: it holds %s", store->schema->name,
             store->schema->fields[field].name, kinDescribeNumber(call->L, (double)id), problem);
}

static uint32_t decodeField(void *context, KinType type, KinReader bytes) {
    const KinCall *call = &((Workbench *)context)->call;
    int top = lua_gettop(call->L);
    bool sound = kinPlainDecode(call->L, &bytes) && (type == KIN_ANY || lua_type(call->L, -1) == LUA_TSTRING);
    uint32_t reference = sound ? kinNewReference(call, -1) : 0;
    lua_settop(call->L, top);
    return reference;
}

static Workbench *newWorkbench(const KinCall *call) {
    Workbench *workbench = kinNewWorldObject(call, sizeof *workbench, &workbenchType, NULL, workbenchCollect);
    workbench->call = *call;
    workbench->saver =
        (KinSaver){.writer.memory = &call->world->heap.memory, .encode = encodeField, .context = workbench};
    kinLoaderInit(&workbench->loader, &call->world->heap);
    workbench->loader.decode = decodeField;
    workbench->loader.defaults = kinDefaultsOf;
    workbench->loader.context = workbench;
    workbench->loader.ledgerKinds = kinLedgerKinds;
    workbench->loader.ledgerKindCount = KIN_LEDGER_KINDS;
    workbench->loader.schemas = kinBuiltIns;
    workbench->loader.schemaCount = KIN_BUILT_IN_COUNT;
    return workbench;
}

int kinLuaWorldHash(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:hash");
    Workbench *workbench = newWorkbench(&call);
    workbench->encoder.byValueOnly = true;
    uint64_t hash;
    if (!kinWorldHash(&call.world->core, &workbench->saver, &hash)) kinRaiseOutOfMemory(&call);
    clear(workbench);
    char text[17];
    (void)snprintf(text, sizeof text, "%016llx", (unsigned long long)hash);
    lua_pushstring(L, text);
    return 1;
}

int kinLuaWorldSerialize(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:serialize");
    Workbench *workbench = newWorkbench(&call);
    if (!kinWorldSave(&call.world->core, &workbench->saver)) kinRaiseOutOfMemory(&call);
    lua_pushlstring(L, (const char *)workbench->saver.writer.bytes.items, workbench->saver.writer.bytes.count);
    clear(workbench);
    return 1;
}

int kinLuaWorldDeserialize(lua_State *L) {
    KinCall call = kinWorldMethod(L, "world:deserialize");
    if (lua_type(L, 2) != LUA_TSTRING) kinRaiseBadValue(&call, 2, "text", "a string");
    kinCheckUnlocked(&call, "load into");
    size_t length;
    const char *bytes = lua_tolstring(L, 2, &length);
    Workbench *workbench = newWorkbench(&call);
    KinLoader *loader = &workbench->loader;
    bool loaded = kinLoaderRead(loader, &call.world->core, bytes, length) && !call.world->collected &&
                  kinLoaderCommit(loader, &call.world->core);
    kinEvictAllEntities(&call);
    clear(workbench);
    kinFinishChange(&call);
    if (!loaded && !loader->problem.text[0]) kinRaiseOutOfMemory(&call);
    if (!loaded) kinRaiseProblem(&call, &loader->problem);
    lua_pushboolean(L, true);
    return 1;
}
