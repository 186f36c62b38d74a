#include "systems/scene.h"

static void hold(const KinScene *scene, const KinSceneInput *input) {
    KinId player = scene->rules.player;
    if (!kinStoreGet(scene->controller.input, player)) return;
    KinCell *fields = kinStoreEdit(scene->controller.input, player);
    fields[KIN_INPUT_X].number = input->x;
    fields[KIN_INPUT_Z].number = input->z;
    fields[KIN_INPUT_JUMP].bits = input->jump;
    fields[KIN_INPUT_DOWN].bits = input->down;
}

KinFault kinSceneStep(const KinScene *scene, const KinSceneInput *input, KinVerdict *verdict) {
    hold(scene, input);
    KinId overflowed = kinControllerRun(&scene->controller, scene->routes.dt);
    // Input is not state: worlds that differ only in what was held last should be equal.
    hold(scene, &(KinSceneInput){0});
    if (overflowed || kinRoutesRun(&scene->routes)) return KIN_OVERFLOW;

    KinTick tick;
    kinTickRun(&tick, &scene->kinematics, scene->routes.dt);
    kinTickFinish(&tick);
    if (kinTickFault(&tick)) return kinTickFault(&tick);
    return kinRulesRun(&scene->rules, verdict) ? KIN_NO_FAULT : KIN_OUT_OF_MEMORY;
}
