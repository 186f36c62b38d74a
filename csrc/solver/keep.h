// Decides what becomes of each state that a pass comes to, and files those that are kept.
#pragma once

#include "solver/keys.h"

typedef enum KinFate {
    KIN_KEPT,
    KIN_MERGED,
    KIN_DEAD_END, // Nothing that the search is after can follow.
} KinFate;

// Takes note of a tick that has just been played with `action`, some time after `parent`: of its place, its pickups,
// and whether it solves the search. Returns whether play can go on.
bool kinKeepOutcome(KinSearch *search, uint32_t parent, uint16_t action, KinView *view, KinVerdict verdict);

// Offers the world as it is now. When it is kept, `node` is set.
KinFate kinKeep(KinSearch *search, KinPass *pass, uint32_t parent, uint16_t action, const KinView *view,
                uint32_t *node);

// These two are for a node that exists already, and that the world has been restored to.
void kinKeepStart(KinSearch *search, uint32_t node, const KinView *view);
void kinKeepAgain(KinSearch *search, KinPass *pass, uint32_t node, const KinView *view);

// Whether a fine pass can be sure that nothing new is within reach of the player before it lands.
bool kinIsOutOfRange(const KinSearch *search, const KinPass *pass, const KinView *view);
