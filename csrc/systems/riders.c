#include "systems/riders.h"

#include "motion/move.h"
#include "systems/body_fields.h"

// No mode leaves a body that stands on a solid further from it than this, apart from rounding.
#define GREATEST_RESTING_GAP 0.002

static bool standsOn(KinSurroundings *surroundings, KinId id, KinId carrier) {
    KinBody body;
    if (id == carrier || !kinIsBody(surroundings->system, id)) return false;
    if (!kinBodyRead(surroundings->system, id, &body) || body.wasRising) return false;
    kinSurroundingsFocusOn(surroundings, id, (const double[3]){0});
    if (!kinFindSupports(&surroundings->context, &body)) return false;
    const KinObstacles *supports = surroundings->context.obstacles;
    for (uint32_t at = 0; at < supports->count; at++) {
        if (supports->items[at].id == carrier) return true;
    }
    return false;
}

// Riders need not be solid, so they are looked for in an index of the bodies. Only worlds with carriers ever make it.
bool kinFindRiders(KinSurroundings *surroundings, KinId carrier, KinKeys *riders) {
    const KinKinematics *system = surroundings->system;
    KinMoveContext *context = &surroundings->context;
    KinProxy proxy;
    if (!kinProxyRead(&system->space, carrier, &proxy)) return true;
    KinBox near = kinBoxGrown(kinBoxPadded(proxy.box, context->dimensions), GREATEST_RESTING_GAP, context->dimensions);
    KinIndex *bodies = kinIndexOf(&system->space, kinBodiesOf(system));
    if (!bodies || !kinFindOverlapping(bodies, &near, NULL, NULL) ||
        !KIN_RESERVE(kinMemoryOf(system), *riders, (size_t)riders->count + bodies->found.count)) {
        return kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
    }

    // The candidates are copied out first, because a broadphase may search the same index.
    uint32_t first = riders->count, end = first + bodies->found.count;
    for (uint32_t at = first; at < end; at++)
        riders->items[at] = (KinKey){.payload = kinIndexFound(bodies, at - first)->id};
    for (uint32_t at = first; at < end && !context->fault; at++) {
        if (standsOn(surroundings, riders->items[at].payload, carrier))
            riders->items[riders->count++] = riders->items[at];
    }
    return !context->fault;
}

bool kinStandsOnCrate(KinSurroundings *surroundings, const KinBody *body) {
    if (!kinFindSupports(&surroundings->context, body)) return false;
    const KinObstacles *supports = surroundings->context.obstacles;
    for (uint32_t at = 0; at < supports->count; at++) {
        KinId id = supports->items[at].id;
        if (kinIsCrate(surroundings->system, id) && kinIsBody(surroundings->system, id)) return true;
    }
    return false;
}
