#include "base/digest.h"
#include "lua/system.h"
#include "systems/trigger.h"

typedef struct Trigger {
    KinSpaceChoice space;
    const KinSchema *a, *b;
    KinTrigger settings;
} Trigger;

// One upvalue for each kind of event.
#define HANDLER(kind) lua_upvalueindex(KIN_RUN_UPVALUES + 1 + (int)(kind))

static int run(lua_State *L) {
    const Trigger *system = lua_touserdata(L, KIN_RUN_SETTINGS);
    KinCall call = kinRunBegin(L, NULL);
    KinTrigger trigger = system->settings;
    trigger.space = kinCheckSpace(&call, &system->space);
    trigger.a = kinCheckRegistered(&call, system->a);
    trigger.b = kinCheckRegistered(&call, system->b);

    KinEvents events;
    if (!kinTriggerFind(&trigger, &call.world->workspace, &events)) kinRaiseOutOfMemory(&call);
    for (KinEvent event; !call.world->collected && kinTriggerNext(&events, &event);) {
        if (lua_isnil(L, HANDLER(event.kind))) continue;
        lua_pushvalue(L, HANDLER(event.kind));
        lua_pushvalue(L, KIN_RUN_CTX);
        kinPushInteger(L, event.a);
        kinPushInteger(L, event.b);
        lua_call(L, 3, 0);
    }
    kinFinishChange(&call);
    return 0;
}

int kinLuaNewTriggerRun(lua_State *L) {
    static const char *const handlers[KIN_EVENT_KINDS] = {
        [KIN_EXIT] = "onExit", [KIN_ENTER] = "onEnter", [KIN_STAY] = "onStay"};
    KinFactory factory;
    Trigger *system = kinFactoryBegin(L, sizeof *system, &factory);
    system->space = kinFactorySpace(&factory);
    system->a = kinFactoryDefinition(&factory, "a", KIN_WANT_TAG);
    system->b = kinFactoryDefinition(&factory, "b", KIN_WANT_TAG);
    if (!system->a || !system->b) kinRaise(&factory.call, "option %s is required", system->a ? "b" : "a");
    system->settings.margin = kinFactoryNumber(&factory, "margin", 0);
    system->settings.swept = kinFactoryFlag(&factory, "swept");
    lua_getfield(L, KIN_FACTORY_SYSTEM, "name");
    system->settings.nameDigest = kinDigestName(luaL_checkstring(L, -1));
    lua_pop(L, 1);

    for (int kind = 0; kind < KIN_EVENT_KINDS; kind++) kinFactoryPush(&factory, handlers[kind]);
    lua_pushcclosure(L, run, KIN_RUN_UPVALUES + KIN_EVENT_KINDS);
    return 1;
}
