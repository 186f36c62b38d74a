// Sorts a game's fields into the kinds of fields.h, by watching them while routes are played.
#pragma once

#include "solver/fields.h"
#include "solver/map.h"
#include "solver/objects.h"

// Working memory. Zeroed, it is ready.
typedef struct KinClassifier {
    KinSnapshot previous; // The world before the last tick.
    KinMap changes;       // How often each field of each entity has changed on this route.
    KinMap lastMembers;   // For each store and entity, the last tick that began with it in a row that then changed.
} KinClassifier;

// Plays a route from the start, and then waits for `idleTicks`, noting what changes. It stops early when the
// scene ends or the ticks are spent.
void kinClassifierWatch(KinClassifier *classifier, KinTask *task, KinFields *fields, KinObjects *objects,
                        const KinUintList *route, uint32_t idleTicks);

// Gives each field the kind that fits all that was watched. Returns whether any kind changed.
bool kinClassify(KinTask *task, KinFields *fields);

void kinClassifierFree(KinHost *host, KinClassifier *classifier);
