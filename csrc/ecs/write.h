// Changes to entities that are checked first: each value against its field, and the entity against its schemas' rules.
// A call that refuses has changed nothing, and its problem says why. Running out of memory is such a problem.
#pragma once

#include "ecs/world.h"

// All the fields of one component, or NULL for a tag.
typedef struct KinComponent {
    KinStore *store;
    const KinCell *fields;
} KinComponent;

// An entity as it would be with some components added or replaced.
struct KinDraft {
    const KinWorld *world;
    KinId id; // 0 for one that is about to be spawned
    const KinComponent *changes;
    uint32_t changeCount;
};

// The fields that the entity would have of this component, or NULL.
const KinCell *kinDraftGet(const KinDraft *entity, const KinSchema *schema);

// Whether every change has values that its fields accept, and leaves the entity within the rules.
bool kinDraftCheck(const KinDraft *entity, KinProblem *problem);

// Whether kinEntityWrite would accept these values. The entity must have the component.
bool kinEntityCheckWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values,
                         KinProblem *problem);

// Writes `count` fields, from field number `first` on, of a component that the entity has.
bool kinEntityWrite(KinStore *store, KinId id, uint32_t first, uint32_t count, const KinCell *values,
                    KinProblem *problem);

// Adds a component or a tag to an entity, or replaces all of its fields.
bool kinEntitySet(KinStore *store, KinId id, const KinCell *fields, KinProblem *problem);

// Creates an entity with these components, of which there may be none. Returns its id, or 0 on refusing.
KinId kinEntitySpawn(KinWorld *world, const KinComponent *components, uint32_t count, KinProblem *problem);

// The same for components that have passed kinDraftCheck before. It refuses only for want of room.
KinId kinEntitySpawnUnchecked(KinWorld *world, const KinComponent *components, uint32_t count, KinProblem *problem);
