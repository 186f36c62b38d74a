// What the parts of a stock controller share.
#pragma once

#include "ecs/world.h"
#include "space/components.h"
#include "systems/controller_schemas.h"

// Where the contacts keep the wall's normal, which follows the ground's.
enum { KIN_WALL_NORMAL = KIN_CONTACT_NORMALS + 3 };

// The stores that a controller uses in one world.
typedef struct KinController {
    int dimensions;
    KinStore *tuning, *input, *state, *velocity, *grounded; // A body is controlled when it is in all five.
    KinStore *body, *contacts, *oneWay;
} KinController;
