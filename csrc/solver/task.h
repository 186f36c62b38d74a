// What is to be solved: a scene, the actions to try in it, and a goal. Boxes and vectors are in the core's axes, with
// y up. Lengths are in the level's units, and speeds in those units a second.
#pragma once

#include "ecs/snapshot.h"
#include "solver/host.h"
#include "space/obstacle.h"

// An action may use the inputs that only this game has: none of them, one (by its number, from 1), or several.
enum { KIN_NO_EXTRA_INPUT = 0, KIN_ALL_INPUTS = UINT16_MAX };

// One value for each input.
typedef struct KinAction {
    uint32_t steering; // Actions that differ only in their buttons have the same number here.
    uint16_t extraInput;
    bool jumps, drops; // It holds this stock button, and another action is the same without it.
} KinAction;

enum { KIN_WAIT_ACTION = 0 };

// A place to head for. The box of an entity is where it was last seen.
typedef struct KinGoalPlace {
    KinId id; // 0 for a box that stays where it is.
    KinBox box;
} KinGoalPlace;

typedef struct KinTask {
    // The caller fills in these, and then calls kinTaskOpen.
    KinHost host;
    KinSpace space;
    KinId player;
    KinVerdict startVerdict;
    double dt, gravity, terminalVelocity, stepHeight, tileSize;
    KinBox bounds;
    bool isStock;     // The scene runs only its four stock systems, so what can happen in it is known.
    bool goalIsTouch; // The goal is to touch one of the places. Otherwise it is to win, or the host's predicate.
    KIN_LIST(KinGoalPlace) places;
    KIN_LIST(KinAction) actions; // The simplest come first, and the first is what the player does to wait.
    uint64_t maxTicks;
    KinObstacles *obstacles; // Working memory for casts, from the world's allocator.

    KinWorld *world;
    KinSnapshot start;
    KinVectorStore velocity;
    KinStore *grounded, *contacts, *bodies, *filters, *solids, *movers, *hazards, *pickups;
    KinStore *controllerStates, *tunings; // Both are NULL in a scene that never had a stock controller.
    double unit;                          // The power of two that is nearest to the player's size.
    double halfSize[3];                   // Of the player at the start.
    bool mayJumpInAir;                    // Off a wall, or by some rule of the game's.
    KinBox region;                        // Places outside it are not told apart.
    uint64_t ticks;                       // How many have been played.

} KinTask;

// The player as it is now.
typedef struct KinPlayer {
    KinBox box;
    double centre[3], velocity[3];
    bool isGrounded, isStill;
} KinPlayer;

// Finds the stores, and takes the world as it is for the start. Returns false unless it is the world of a scene, with
// the player in it.
bool kinTaskOpen(KinTask *task);
void kinTaskFree(KinTask *task);

// Plays one tick and counts it. A player that has lost its position or its shape is dead, and is not read.
KinVerdict kinTaskStep(KinTask *task, uint32_t action, KinPlayer *player);

// Returns false when the player has no position or no shape.
bool kinTaskReadPlayer(const KinTask *task, KinPlayer *player);

// Returns false for an entity without a position. One without a shape is a point.
bool kinTaskBoxOf(const KinTask *task, KinId id, KinBox *box);

// An entity without a velocity is at rest.
void kinTaskVelocityOf(const KinTask *task, KinId id, double velocity[3]);

// The fields of the player's stock controller, or NULL.
const KinCell *kinTaskTuning(const KinTask *task);

// Whether the player's stock controller has a setting of this name that is neither 0 nor false.
bool kinTaskHasTuning(const KinTask *task, const char *name);

// That of the ground under the player, or 1.
double kinTaskGrip(const KinTask *task);

// Whether the goal is met after a tick that ended so and did not kill the player.
bool kinTaskIsSolved(const KinTask *task, KinVerdict verdict, const KinPlayer *player);

// Whether the goal or the game might depend on which pickups were taken.
static inline bool kinTaskMindsPickups(const KinTask *task) {
    return !task->isStock || task->host.isGoal;
}

// The distance between two boxes along one axis, which is 0 when they touch or overlap there.
static inline double kinGapOn(const KinBox *a, const KinBox *b, int axis) {
    return kinMax(0, kinMax(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]));
}

// The distance from a box to the nearest place of the goal, as it was at the start. Infinite when there is no place.
double kinTaskGap(const KinTask *task, const KinBox *box);
