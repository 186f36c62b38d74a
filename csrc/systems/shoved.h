// What one tick keeps about the bodies that push, carry or wait for each other. pushing.c does the work.
#pragma once

#include "motion/body.h"
#include "motion/move.h"

typedef struct KinShovedBody {
    KinId id;
    double start[3], end[3]; // Where it was when it was first listed, and where the tick has left it so far.
    double received[3];      // How far other bodies have moved it.
    uint32_t trailsBefore;   // How many trails the tick had written when it was first listed.
    uint32_t lastMovedAt;    // How many it had written when `end` was last set.
    uint64_t lastPusher;     // The serial number of the last frame that pushed it,
    KinFace lastPushedWay;   // and which way that was.
    uint64_t movedInSerial;  // The highest serial number that had been given out when it was last moved.
    uint64_t searchedBy;     // The serial number of the last search down a stack that came by it.
    unsigned blockedWays;    // One bit for each face toward which it has been found unable to move at all.
    bool isMoving;           // It has a frame on the stack.
    bool isWaiting;          // Its own move has been put off, and others that meet it should let it go first.
    bool hasTrail;
} KinShovedBody;

// How a body was before it was moved, in case that has to be taken back.
typedef struct KinUndo {
    uint32_t body; // its place in the list
    double at[3], received[3];
} KinUndo;

// Zeroed, it is empty. Setting `list.count` to 0 empties it too.
typedef struct KinShovedBodies {
    KIN_LIST(KinShovedBody) list;
    KinUintList placeOfSlot; // A place in the list, which only counts if that entry has the right id.
    KIN_LIST(KinUndo) undo;  // for the move that is under way
    uint64_t lastSerial;
} KinShovedBodies;

// Returns NULL when the body is not listed. The pointer lasts until another is.
static inline KinShovedBody *kinShovedFind(const KinShovedBodies *shoved, KinId id) {
    if (shoved->list.count == 0) return NULL;
    uint32_t place = kinLookUp(&shoved->placeOfSlot, kinSlotOf(id));
    return place < shoved->list.count && shoved->list.items[place].id == id ? &shoved->list.items[place] : NULL;
}

// The steps of a frame, in order. It goes back to the first after each of the next two that moves another body.
typedef enum KinPushStep { KIN_TRY_MOVE, KIN_PUSH_BLOCKERS, KIN_LIFT_RIDERS, KIN_CARRY_RIDERS } KinPushStep;

// The move of one body, which may have to wait for the moves of others. Rows can be of any length, so these are kept on
// a stack of our own.
typedef struct KinPushFrame {
    KinId id;
    uint64_t serial;
    KinShove shove;     // The first frame has the body's own motion instead.
    bool pushesAnyBody; // Otherwise only pushable ones give way to it.

    KinPushStep step;
    double from[3], to[3];      // Where the body is, and where its last try ended.
    uint32_t firstHit, nextHit; // in the context's hits: those of that try, and the next to look at
    uint32_t endOfHits;
    uint64_t triedInSerial; // The highest serial number that had been given out at that try.
    bool hasPushed;         // since that try
    uint32_t endOfPushes;   // just past the last of those hits that led to a push

    bool knowsRiders, ignoresRiders;
    bool hasLifted;                  // since the last try
    uint32_t firstRider, riderCount; // in the workspace's riders
    uint32_t nextRider;
    int leg; // which of up, x, z and down the riders are being carried along
} KinPushFrame;

typedef KIN_LIST(KinPushFrame) KinPushFrames;
