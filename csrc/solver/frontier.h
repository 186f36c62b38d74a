// Where finer play could still make a difference in a stock scene.
//
// Any way to the goal has a first moment at which it touches something new: ground that the player has not yet stood
// on, a pickup or the goal. The stock jump is a parabola with a known top speed, so it can be told from a state alone
// whether any such target is in range before the next landing. Walls are ignored, which only makes the range larger.
#pragma once

#include "solver/flood.h"
#include "solver/objects.h"
#include "solver/pickups.h"

typedef struct KinFrontier {
    bool isSurveyed;
    bool isFixed;  // Nothing but movers can change in the level, so the flood fill holds.
    bool isRanged; // The player's jump is bounded too. Otherwise every state counts as in range.
    double speed, jumpSpeed, coyoteTime, runUp;
    KinFlood flood;
    KinFootholds footholds; // Those that the player has not been at rest on, and that are not walled off.
    double lowestFoothold;
    KinBoxes targets;    // The goal, pickups, and the paths of movers from which another target is in range.
    KinBoxes idleMovers; // The paths of the other movers.
    bool isGoalSealed;
    bool isHopeless; // All that the search is after is walled off.
} KinFrontier;

// Fills the space round the start, and finds all footholds. The world must be restored afterwards.
void kinFrontierSurvey(KinTask *task, KinFrontier *frontier, const KinObjects *objects);

// Takes the ground under a box off the frontier: the player has been at rest there.
void kinFrontierCover(const KinTask *task, KinFrontier *frontier, const KinBox *player);

// What a search is still after.
typedef struct KinAims {
    bool goal, pickups, allGround;
} KinAims;

// Lists the targets anew.
void kinFrontierAim(KinTask *task, KinFrontier *frontier, const KinObjects *objects, const KinPickups *pickups,
                    KinAims aims);

// Whether the player might touch a foothold or a target before it has to land. `canJump` includes coyote time.
bool kinFrontierIsInRange(const KinTask *task, const KinFrontier *frontier, const KinPlayer *player, bool canJump);

void kinFrontierFree(KinHost *host, KinFrontier *frontier);
