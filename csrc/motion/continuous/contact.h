// What a body's meeting with an obstacle is reported as: a contact on the body, and hits in the context.
//
// In each call, `blocked` is how much further the body was to go, or 0 when it gets past.
#pragma once

#include "motion/continuous/sweep.h"

// The side of the body that meets this face. For a slanted face that is the feet or the head, unless it is so steep
// that it counts as a wall.
KinFace kinSideThatMeets(const KinSweep *sweep, const KinObstacle *obstacle, KinFace face);

// Reports a hit on this side of the body for the obstacle, and one for each other that the side is flush against.
// It notes no contact.
void kinSweepReport(KinSweep *sweep, const KinObstacle *obstacle, KinFace face, KinFace side, double blocked);

// Notes the contact as ground, wall or ceiling, by the way that the face looks, and reports the hits.
void kinSweepTouch(KinSweep *sweep, const KinObstacle *obstacle, KinFace face, double blocked);

// The same for whatever ends a walk toward `side`. That is a wall, even when it is a ceiling that comes too low.
void kinSweepTouchWall(KinSweep *sweep, const KinSweepHit *hit, KinFace side, double blocked);
