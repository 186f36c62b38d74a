// All that moving one body needs to know of the world round it.
#pragma once

#include "motion/body.h"
#include "motion/hit.h"
#include "motion/settings.h"
#include "space/gather.h"

typedef enum KinFault {
    KIN_NO_FAULT,
    KIN_OUT_OF_MEMORY,
    KIN_BAD_SETTINGS, // A setting, or the time step, has a value that it cannot take.
    KIN_OVERFLOW,
    KIN_NOTHING_TO_MOVE, // The entity is dead, or lacks a position or a shape.
    KIN_SLOPE_IN_PUSH_OUT,
    KIN_ONE_WAY_IN_PUSH_OUT,
    KIN_BELT_IN_PUSH_OUT,
    KIN_CARRIES_IN_PUSH_OUT,
    KIN_PUSHABLE_IN_PUSH_OUT,
    KIN_MESH_NEEDS_SLIDE,
    KIN_CAPSULE_NEEDS_SLIDE,
} KinFault;

typedef enum KinSolidRole { KIN_FIXED_SOLID, KIN_MOVER, KIN_SOLID_BODY } KinSolidRole;

// An obstacle that a body passes through, and that gives a hit when it does.
typedef struct KinSensor {
    KinObstacle shape;
    bool isCrossed;
} KinSensor;

typedef KIN_LIST(KinSensor) KinSensors;

typedef struct KinMoveContext KinMoveContext;

struct KinMoveContext {
    const KinSettings *settings;
    int dimensions;
    double dt; // The seconds that a move takes, from which hits get their speeds.

    double beltTime; // The seconds for which belts carry the body. It is 0 outside a tick.

    KinSolidSet solids;
    bool hasSlopes;      // Some solid in the world is a slope.
    bool needsBoxes;     // The world has meshes or capsules, and the mode knows neither.
    double longestShift; // The furthest that any solid has just moved along an axis.

    // A game's own broadphase, or NULL. It is asked before obstacles are gathered in a place, and narrows `solids`
    // down. It returns false after a fault. It may also jump out of the move, which then has changed nothing but the
    // body.
    bool (*broadphase)(KinMoveContext *context, const KinPlace *place);
    bool hasSameSolids; // Its last answer was the one before, and none of those solids has changed meanwhile.

    // It is NULL, or is called after each gathering. It may take obstacles out, and make sensors of them. Like the
    // broadphase, it returns false after a fault, and may jump out.
    bool (*screen)(KinMoveContext *context);
    KinSensors *sensors; // NULL when there are none

    // It is asked only about solids that a body overlaps or is held by.
    KinSolidRole (*roleOf)(const KinMoveContext *context, KinId solid);

    KinObstacles *obstacles; // working memory
    KinHits *hits;           // Hits are appended here,
    unsigned reportedCauses; // if this has the bit, 1 << cause, for them.

    // These two are about the move that is under way.
    bool isFlipped;    // The body and its obstacles are mirrored in y. The calls below mirror what goes in and out.
    KinBox lastPassed; // The body's box at the last kinPassSensors.

    KinFault fault;
    KinId culprit; // The entity that the fault is about, or 0.
};

// Notes a fault, unless there already is one. Always returns false.
bool kinMoveFail(KinMoveContext *context, KinFault fault, KinId culprit);

// Both ask the broadphase, which the context must have: about a box, or about the place of the body.
bool kinAskAboutBox(KinMoveContext *context, const KinBody *body, const KinBox *box);
static inline bool kinAskAboutBody(KinMoveContext *context, const KinBody *body) {
    if (!context->isFlipped) return context->broadphase(context, &body->place);
    KinPlace place = body->place;
    kinPlaceFlip(&place);
    return context->broadphase(context, &place);
}

// The general case of kinGatherForBody. It also mirrors the obstacles for an upside-down body, drops those that the
// body passes through, and faults on a mesh or a capsule that the mode cannot handle.
bool kinGatherAndScreen(KinMoveContext *context, const KinBody *body, const KinBox *box);

// Replaces the context's obstacles with those in the box that can stop this body. Returns false after a fault.
KIN_INLINE bool kinGatherForBody(KinMoveContext *context, const KinBody *body, const KinBox *box) {
    if (context->screen || (context->isFlipped | context->needsBoxes | body->dropThrough)) {
        return kinGatherAndScreen(context, body, box);
    }
    return kinGather(&context->solids, box, context->obstacles) || kinMoveFail(context, KIN_OUT_OF_MEMORY, 0);
}

static inline bool kinIsReported(const KinMoveContext *context, KinCause cause) {
    return context->reportedCauses >> cause & 1;
}

// The members of a KinHit that the caller of kinReportHit supplies. The rest are worked out from the obstacle.
typedef struct KinBodyInHit {
    KinId body;
    KinCause cause;
    KinFace side;
    double blocked;
    const double *moverShift; // NULL stands for zero.
} KinBodyInHit;

// Appends a hit on a face of an obstacle, whose normal is `normal`. `velocity` is how fast the body was going, in units
// a second.
void kinReportHit(KinMoveContext *context, const KinBodyInHit *own, const KinObstacle *obstacle, const double normal[3],
                  const double velocity[3]);

void kinReportSensors(KinMoveContext *context, const KinBody *body);

// Reports the sensors that the body has gone into since the last call, as if it had come in a straight line. A mode
// calls it at each corner of the body's path, and before it reports a hit.
static inline void kinPassSensors(KinMoveContext *context, const KinBody *body) {
    if (KIN_UNLIKELY(context->sensors)) kinReportSensors(context, body);
}
