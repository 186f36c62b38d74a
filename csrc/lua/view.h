// A view is an entity's id dressed as a table. It looks its row up at every use, so it never dangles.
#pragma once

#include "lua/world.h"

// The entity must be a member.
void kinPushView(const KinCall *call, const KinStore *store, KinId id);

// If the value is a view of a component with this schema, pushes its fields. Runs no finalizer.
bool kinPushViewFields(const KinCall *call, int index, const KinSchema *schema);
