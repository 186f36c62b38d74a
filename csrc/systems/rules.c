#include "systems/rules.h"

#include "systems/scene_schemas.h"

// It is swept, so that a fast fall cannot skip a thin hazard. Saves know it by its name, which is that of the tag.
static KinTrigger playerTouching(const KinSpace *space, KinSceneSchema tag) {
    const KinWorld *world = kinSpaceWorld(space);
    KinStore *others = kinWorldStoreOf(world, &kinSceneSchemas[tag]);
    return (KinTrigger){
        .space = *space,
        .a = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_PLAYER]),
        .b = others,
        .swept = true,
        .nameDigest = others ? others->nameDigest : 0,
    };
}

bool kinRulesFind(KinRules *rules, const KinSpace *space) {
    rules->pickups = playerTouching(space, KIN_SCENE_PICKUP);
    rules->goals = playerTouching(space, KIN_SCENE_GOAL);
    rules->hazards = playerTouching(space, KIN_SCENE_HAZARD);
    rules->collected = kinWorldStoreOf(kinSpaceWorld(space), &kinSceneSchemas[KIN_SCENE_COLLECTED]);
    rules->contacts = kinWorldStoreOf(kinSpaceWorld(space), &kinBuiltIns[KIN_CONTACTS]);
    return rules->pickups.a && rules->pickups.b && rules->goals.b && rules->hazards.b && rules->collected;
}

static bool collect(const KinRules *rules) {
    KinEvents events;
    if (!kinTriggerFind(&rules->pickups, rules->workspace, &events)) return false;
    for (KinEvent event; kinTriggerNext(&events, &event);) {
        if (event.kind == KIN_EXIT) continue;
        if (!kinStoreReserve(rules->collected, event.b)) return false;
        kinStoreDelete(rules->pickups.b, event.b);
        kinStorePut(rules->collected, event.b, NULL);
    }
    return true;
}

// Sets `verdict` to `ifTouched` when the trigger has a pair. Returns false when out of memory.
static bool judge(const KinRules *rules, const KinTrigger *trigger, KinVerdict ifTouched, KinVerdict *verdict) {
    KinEvents events;
    if (!kinTriggerFind(trigger, rules->workspace, &events)) return false;
    for (KinEvent event; kinTriggerNext(&events, &event);) {
        if (event.kind != KIN_EXIT) *verdict = ifTouched;
    }
    return true;
}

static bool isLost(const KinRules *rules) {
    const KinSpace *space = &rules->hazards.space;
    const KinCell *contacts = kinStoreGet(rules->contacts, rules->player);
    KinPlace place;
    if (!kinSpacePlace(space, rules->player, space->dimensions, &place)) return true;
    return (contacts && contacts[KIN_CRUSHED].bits) || kinPlaceBox(&place).high[KIN_Y] < rules->lowest;
}

bool kinRulesRun(const KinRules *rules, KinVerdict *verdict) {
    *verdict = KIN_PLAYING;
    if (!collect(rules) || !judge(rules, &rules->goals, KIN_WON, verdict) ||
        !judge(rules, &rules->hazards, KIN_DEAD, verdict)) {
        return false;
    }
    if (isLost(rules)) *verdict = KIN_DEAD;
    return true;
}
