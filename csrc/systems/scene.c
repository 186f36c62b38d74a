#include "systems/scene.h"

void kinSceneHold(const KinScene *scene, const KinSceneInput *input) {
    KinId player = scene->rules.player;
    if (!kinStoreGet(scene->controller.input, player)) return;
    KinCell *fields = kinStoreEdit(scene->controller.input, player);
    fields[KIN_INPUT_X].number = input->x;
    fields[KIN_INPUT_Z].number = input->z;
    fields[KIN_INPUT_JUMP].bits = input->jump;
    fields[KIN_INPUT_DOWN].bits = input->down;
}

KinFault kinSceneRun(const KinScene *scene, KinSceneSystem system, double dt, KinVerdict *verdict) {
    if (system == KIN_CONTROLLER_SYSTEM) return kinControllerRun(&scene->controller, dt) ? KIN_OVERFLOW : KIN_NO_FAULT;
    if (system == KIN_MOVERS_SYSTEM) return kinRoutesRun(&scene->routes) ? KIN_OVERFLOW : KIN_NO_FAULT;
    if (system == KIN_RULES_SYSTEM) return kinRulesRun(&scene->rules, verdict) ? KIN_NO_FAULT : KIN_OUT_OF_MEMORY;

    KinTick tick;
    kinTickRun(&tick, &scene->kinematics, dt);
    kinTickFinish(&tick);
    return kinTickFault(&tick);
}
