// One tick of a kinematics system over one world.
#pragma once

#include "space/obstacle.h"
#include "space/vicinity.h"

typedef struct KinSettings {
    double gravity, terminalVelocity;
    double stepHeight, cornerCorrection; // 0 for none
    double maxGradient;                  // see kinGradientOf
    bool continuous, topDown;
} KinSettings;

// The rise over run of the steepest slope to stand on, for 0 to 90 degrees.
double kinGradientOf(double degrees);

typedef enum KinFault {
    KIN_NO_FAULT,
    KIN_OUT_OF_MEMORY,
    KIN_OVERFLOW,
    KIN_SLOPE_IN_PUSH_OUT,
    KIN_ONE_WAY_IN_PUSH_OUT,
} KinFault;

// A solid as continuous movement sees it.
typedef struct KinNeighbour {
    KinObstacle shape;
    bool isMover;
    double shift[3]; // how far a mover went this tick
} KinNeighbour;

// Working memory, kept from tick to tick so that a steady one allocates nothing. Zeroed, it is ready.
typedef struct KinScratch {
    KinKeys ids; // a broadphase's answer, in `first`
    KIN_LIST(KinSolid) answered;
    KIN_LIST(const KinSolid *) candidates;
    KIN_LIST(KinNeighbour) neighbours;
} KinScratch;

void kinScratchFree(KinScratch *scratch, KinMemory *memory);

// A game's own broadphase. It returns a tag whose members are the candidates, or else NULL and lists them in `ids`.
// It may write fields but not add or remove anything. It may also jump out, and then kinStepFinish is still due.
typedef KinStore *KinBroadphase(void *context, KinId body, const KinPlace *place, KinKeys *ids);

// The caller zeroes a step and fills in the members down to `context`.
typedef struct KinStep {
    const KinSettings *settings;
    double dt;
    KinSpace space;
    KinVectorStore velocity;
    KinStore *grounded;
    KinStore *staticTag, *dynamicTag, *moverTag; // each may be NULL, as the system's options allow
    KinScratch *scratch;
    KinBroadphase *broadphase; // NULL for the index of `staticTag`
    void *context;

    // What the broadphase is being asked about.
    struct {
        KinId body;
        uint32_t row;
        double heading[3];
    } asked;

    KinFault fault;
    KinId culprit;

    KinStore *bodies; // whose order the bodies come in
    KinStore *tunings, *contacts;
    KinFeatures features;
    const KinIndex *staticIndex; // with a broadphase: that of `staticTag`, if the world has one

    KinLedger *trails;
    uint32_t trailCount;

    // The last tag that candidates came from.
    KinIndex *index;
    KinVicinities *vicinities;
    bool isOneOff; // this body usually coasts, so what is found for it is not worth keeping
    bool screens;  // not all of that tag's members count

    bool hasMovers, moversAreNew; // the second until this system's bodies have answered to their last moves
    double longestShift;
    KinLedger *squeezed; // NULL unless there are movers, or a tag for them
} KinStep;

// Returns false after a fault. The body at fault and later ones are then as they were.
bool kinStepRun(KinStep *step);

// Due after kinStepRun, however that ended.
void kinStepFinish(KinStep *step);

// Keeps the first fault. Always returns false.
bool kinStepFail(KinStep *step, KinFault fault, KinId culprit);
