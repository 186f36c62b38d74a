// Moves a body together with the bodies that it pushes and carries.
//
// Moving one body knows nothing of other bodies. So a move is first tried on a copy, and its hits say who is in the
// way. Those are shoved, in the same manner, and the move is tried again. A row therefore moves from its far end, and
// only as far as it is free. A carrier takes its riders along as soon as it has moved.
#pragma once

#include "systems/shove_log.h"
#include "systems/surroundings.h"

// Whether a body that made this hit pushes the solid. That needs a mover behind it, or else a pushable solid body.
bool kinHitPushes(const KinKinematics *system, const KinHit *hit);

// Whether a move that was tried by kinMoveBody, and gave the context's hits from `firstHit` on, would push or carry
// another body. If not, its result can be kept. `from` is where the body was.
bool kinDisturbsOthers(const KinSurroundings *surroundings, const KinBody *moved, const double from[3],
                       uint32_t firstHit);

// Does what kinMoveBody does, and writes to the world the positions of the body and of all that it moves. Those are all
// listed in the workspace's `shoved`, with `trailCount` as their `trailsBefore`.
//
// If it meets a body that is waiting, it takes everything back and sets `waitFor` to that body. Otherwise that is 0.
// Returns false after a fault. The moves can be taken back until the caller keeps them, by emptying `shoved.undo`.
bool kinMoveWithOthers(KinSurroundings *surroundings, KinBody *body, const double motion[3], uint32_t trailCount,
                       KinId *waitFor);

// Notes the fault of a crate in push-out mode, and returns false.
bool kinRefuseCrate(KinSurroundings *surroundings, KinId crate);
