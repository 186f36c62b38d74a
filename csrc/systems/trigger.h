// Finds the overlapping pairs of two tags, and tells what has changed since the last time.
//
// What is still to be reported is itself kept in the world, and each event is marked as it is handed out. So whatever
// a handler does, even raising or turning the world back, each enter that was delivered gets exactly one exit.
#pragma once

#include "systems/workspace.h"

typedef struct KinTrigger {
    KinSpace space;
    KinStore *a, *b;
    double margin;
    bool swept;
    uint64_t nameDigest;
} KinTrigger;

// In the order they are reported.
typedef enum KinEventKind { KIN_EXIT, KIN_ENTER, KIN_STAY, KIN_EVENT_KINDS } KinEventKind;

typedef struct KinEvent {
    KinEventKind kind;
    KinId a, b;
} KinEvent;

typedef struct KinEvents {
    const KinWorld *world;
    KinLedger *pairs;
    KinEventKind kind;
    uint32_t row;
} KinEvents;

// Returns false, having changed nothing, when out of memory.
bool kinTriggerFind(const KinTrigger *trigger, KinWorkspace *workspace, KinEvents *events);

// Returns false after the last one.
bool kinTriggerNext(KinEvents *events, KinEvent *event);
