// The tags and components of a scene. docs/scenes.md says what each one means.
#pragma once

#include "ecs/schema.h"

typedef enum KinSceneSchema {
    KIN_SCENE_SOLID,
    KIN_SCENE_MOVER,
    KIN_SCENE_BODY,
    KIN_SCENE_PLAYER,
    KIN_SCENE_HAZARD,
    KIN_SCENE_GOAL,
    KIN_SCENE_PICKUP,
    KIN_SCENE_COLLECTED,
    KIN_SCENE_STATUS, // Its one field is a string, which only the binding can read or write.
    KIN_SCENE_ROUTE,
    KIN_SCENE_PATH,
    KIN_SCENE_WAYPOINT,
    KIN_SCENE_SCHEMA_COUNT,
} KinSceneSchema;

extern const KinSchema kinSceneSchemas[KIN_SCENE_SCHEMA_COUNT];

// A route goes there and back along one line. `tick` counts the ticks of the round trip. Vectors are three cells.
enum { KIN_ROUTE_TICK, KIN_ROUTE_SPEED, KIN_ROUTE_FROM, KIN_ROUTE_BY = KIN_ROUTE_FROM + 3 };

// A path goes through waypoints, which are entities. The mover is on the leg from one to another, `tick` ticks after
// it left the first. It heads for each waypoint's `next`, and for its `previous` while it goes `backward`.
enum { KIN_PATH_TICK, KIN_PATH_FROM, KIN_PATH_BACKWARD, KIN_PATH_SPEED, KIN_PATH_WAIT };
enum { KIN_WAYPOINT_AT, KIN_WAYPOINT_NEXT = 3, KIN_WAYPOINT_PREVIOUS };
