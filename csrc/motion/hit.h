// A hit says that a body met a solid during a move.
#pragma once

#include "space/obstacle.h"

// Why the body was moving.
typedef enum KinCause {
    KIN_OWN_MOTION,
    KIN_CARRIED, // by what it stands on
    KIN_PUSHED,  // by a mover, or by another body
    KIN_CAUSES,
} KinCause;

#define KIN_ALL_CAUSES ((1u << KIN_CAUSES) - 1)

typedef struct KinHit {
    KinId body, solid;
    uint32_t part;
    KinCause cause;
    KinFace side;         // The side of the body that met the solid, as a face of its box: KIN_BOTTOM is the feet.
    double normal[3];     // the solid's
    double speed;         // How fast the two were closing along that normal, in units a second. It is never negative.
    double blocked;       // How much further the body was to go toward that side. It is 0 when it got past.
    double moverShift[3]; // That of the mover that was pushing or carrying the body, or zero.
    bool crossed;         // The solid is a sensor, which the body went into. It has no normal if the body began inside.
} KinHit;

typedef KIN_LIST(KinHit) KinHits;
