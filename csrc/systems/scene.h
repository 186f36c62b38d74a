// One tick of a scene that has only its four stock systems, for a search that steps it without entering Lua.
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

// Does what scene:step does for a scene that is still being played, but leaves the status component alone: after any
// verdict but KIN_PLAYING the caller must stop, or restore the world. `verdict` is set only when there is no fault.
KinFault kinSceneStep(const KinScene *scene, const KinSceneInput *input, KinVerdict *verdict);
