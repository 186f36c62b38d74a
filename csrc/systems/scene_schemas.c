#include "systems/scene_schemas.h"

#include "systems/fields.h"

static const KinField statusFields[] = {KIN_ZERO_FIELD("status", KIN_STRING)};

static const KinField routeFields[] = {
    KIN_ZERO_FIELD("tick", KIN_INTEGER), KIN_REQUIRED_FIELD("speed"),  KIN_REQUIRED_FIELD("fromX"),
    KIN_REQUIRED_FIELD("fromY"),         KIN_NUMBER_FIELD("fromZ", 0), KIN_REQUIRED_FIELD("byX"),
    KIN_REQUIRED_FIELD("byY"),           KIN_NUMBER_FIELD("byZ", 0),
};

static const KinField pathFields[] = {
    KIN_ZERO_FIELD("tick", KIN_INTEGER), KIN_ZERO_FIELD("from", KIN_ENTITY), KIN_ZERO_FIELD("backward", KIN_BOOLEAN),
    KIN_REQUIRED_FIELD("speed"),         KIN_NUMBER_FIELD("wait", 0),
};

static const KinField waypointFields[] = {
    KIN_REQUIRED_FIELD("x"),
    KIN_REQUIRED_FIELD("y"),
    KIN_NUMBER_FIELD("z", 0),
    KIN_ZERO_FIELD("next", KIN_ENTITY),
    KIN_ZERO_FIELD("previous", KIN_ENTITY),
};

const KinSchema kinSceneSchemas[KIN_SCENE_SCHEMA_COUNT] = {
    [KIN_SCENE_SOLID] = KIN_TAG_SCHEMA("kinematics.scene.solid"),
    [KIN_SCENE_MOVER] = KIN_TAG_SCHEMA("kinematics.scene.mover"),
    [KIN_SCENE_BODY] = KIN_TAG_SCHEMA("kinematics.scene.body"),
    [KIN_SCENE_PLAYER] = KIN_TAG_SCHEMA("kinematics.scene.player"),
    [KIN_SCENE_HAZARD] = KIN_TAG_SCHEMA("kinematics.scene.hazard"),
    [KIN_SCENE_GOAL] = KIN_TAG_SCHEMA("kinematics.scene.goal"),
    [KIN_SCENE_PICKUP] = KIN_TAG_SCHEMA("kinematics.scene.pickup"),
    [KIN_SCENE_COLLECTED] = KIN_TAG_SCHEMA("kinematics.scene.collected"),
    [KIN_SCENE_STATUS] = KIN_COMPONENT_SCHEMA("kinematics.scene.status", statusFields),
    [KIN_SCENE_ROUTE] = KIN_COMPONENT_SCHEMA("kinematics.scene.route", routeFields),
    [KIN_SCENE_PATH] = KIN_COMPONENT_SCHEMA("kinematics.scene.path", pathFields),
    [KIN_SCENE_WAYPOINT] = KIN_COMPONENT_SCHEMA("kinematics.scene.waypoint", waypointFields),
};
