// Coasting is a short cut through the ticks in which nothing happens. Nearly always, a body either flies through empty
// space or slides on a level floor, and every mode gives the same simple result for those. So each body keeps a cache
// of the free space round it, and while it stays in there its tick looks at no fixed solid at all.
//
// Coasting changes no result by a single bit. It is taken only when `mayCoast` in coast.c allows it, and that knows a
// fixed list of features. So a body with a new feature takes the full rules until coasting is taught about it.
#pragma once

#include "systems/ledgers.h"
#include "systems/surroundings.h"

typedef struct KinCoasting {
    KinSurroundings *surroundings;
    KinTrailWriter *trails;
    const KinLedger *touching; // It is NULL unless the system reports hits.
    KinBodyCaches *caches;     // It is NULL when no body of this tick may coast.

    // These are NULL while they are empty, so that a feature which no body uses costs one test.
    const KinStore *tunings, *filters;
    KinStore *contacts;
    const KinLedger *squeezed;

    uint32_t unknownKeys; // One bit for each built-in component in use that coasting knows nothing of.
    bool hasGrounds;      // Ground caches are kept once some body has had contacts.
    bool hasExtras;       // Some body may have more to it than a box and a velocity.

    // This is about the body that kinCoast stopped at. If it usually coasts, its neighbours are not worth caching.
    bool usuallyCoasts;
} KinCoasting;

void kinCoastingInit(KinCoasting *coasting, KinSurroundings *surroundings, KinTrailWriter *trails,
                     const KinLedger *touching);

// Moves the bodies from this row of kinBodiesOf on, and returns the row of the first that needs the full rules. Call it
// only when `caches` is set, which means that bodies may coast in this tick.
uint32_t kinCoast(KinCoasting *coasting, uint32_t row);
