// Reads through the ECS's structures and asserts that they agree with each other. Only builds with assertions call it.
#pragma once

#include "ecs/world.h"

void kinValidateStore(const KinStore *store);

// Validates the entities, and every store and ledger.
void kinValidateWorld(const KinWorld *world);
