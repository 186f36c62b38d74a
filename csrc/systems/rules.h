// A scene's rules: collecting, winning and dying.
#pragma once

#include "systems/trigger.h"

typedef enum KinVerdict { KIN_PLAYING, KIN_WON, KIN_DEAD } KinVerdict;

typedef struct KinRules {
    KinId player;
    double lowest; // The player is lost once its top is below this height, which is measured upward also in 2D.
    KinTrigger pickups, goals, hazards;
    KinStore *collected, *contacts;
    KinWorkspace *workspace;
} KinRules;

// Finds the stores in the world of `space`, and leaves `player`, `lowest` and `workspace` as they are.
// Returns false when the world lacks one of a scene's tags.
bool kinRulesFind(KinRules *rules, const KinSpace *space);

// Collects what the player touched in its last tick, and says how that tick ended. Death has the last word: a goal
// reached in a hazard is not won. A player without a position or a shape is dead. Returns false when out of memory.
// The caller keeps the verdict: the status component is not written.
bool kinRulesRun(const KinRules *rules, KinVerdict *verdict);
