// The four stock systems of a scene, for a search that runs them without entering Lua.
#pragma once

#include "systems/controller.h"
#include "systems/routes.h"
#include "systems/rules.h"
#include "systems/tick.h"

// What the player holds during one tick. `x` and `z` are finite, and no negative zero.
typedef struct KinSceneInput {
    double x, z;
    bool jump, down;
} KinSceneInput;

// The four systems, in the order they run. It holds only settings and stores, so it outlasts a restore.
typedef struct KinScene {
    KinController controller;
    KinRoutes routes;
    KinKinematics kinematics;
    KinRules rules;
} KinScene;

typedef enum KinSceneSystem {
    KIN_CONTROLLER_SYSTEM,
    KIN_MOVERS_SYSTEM,
    KIN_KINEMATICS_SYSTEM,
    KIN_RULES_SYSTEM,
    KIN_SCENE_SYSTEM_COUNT,
} KinSceneSystem;

// Writes the player's input. scene:step does so before a tick, and zeroes it afterwards.
void kinSceneHold(const KinScene *scene, const KinSceneInput *input);

// Runs one system for `dt` seconds. Only the rules set `verdict`, and they leave the status component alone.
KinFault kinSceneRun(const KinScene *scene, KinSceneSystem system, double dt, KinVerdict *verdict);
