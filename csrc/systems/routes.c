#include "systems/routes.h"

#include <math.h>

#include "space/components.h"
#include "systems/scene_schemas.h"
#include "systems/velocity.h"

bool kinRoutesFind(KinRoutes *routes, const KinWorld *world, int dimensions, double dt) {
    *routes = (KinRoutes){
        .dimensions = dimensions,
        .dt = dt,
        .movers = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_MOVER]),
        .position = kinWorldStoreOf(world, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_POSITION)]),
        .velocity = kinWorldStoreOf(world, &kinBuiltIns[kinBuiltInFor(dimensions, KIN_VELOCITY)]),
        .routes = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_ROUTE]),
        .paths = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_PATH]),
        .waypoints = kinWorldStoreOf(world, &kinSceneSchemas[KIN_SCENE_WAYPOINT]),
    };
    return routes->movers && routes->position && routes->velocity;
}

// Rounds a number of ticks up. 64 units at 0.5 a tick are 128 ticks, even when the division comes out a last bit over.
static double wholeTicks(double ticks) {
    return ceil(ticks - 1e-9);
}

static double lengthOf(const double vector[3]) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

// A game can write any integer into `tick`, and the largest must not overflow.
static int64_t nextTick(KinCell tick) {
    return tick.integer < INT64_MAX ? tick.integer + 1 : tick.integer;
}

// Advances a mover by one tick, and gives the place where it should then be. Returns false when it is to stand still.
typedef bool Advance(const KinRoutes *routes, KinId id, const KinCell *fields, double place[3]);

static bool advanceOnRoute(const KinRoutes *routes, KinId id, const KinCell *route, double place[3]) {
    double by[3], speed = route[KIN_ROUTE_SPEED].number;
    for (int axis = 0; axis < 3; axis++) by[axis] = route[KIN_ROUTE_BY + axis].number;
    double length = lengthOf(by);
    if (!(speed > 0 && length > 0)) return false;

    // A share is a part of the length. The last tick of each way is short if need be.
    double sharePerTick = speed * routes->dt / length, leg = kinMax(1, wholeTicks(1 / sharePerTick));
    int64_t tick = nextTick(route[KIN_ROUTE_TICK]);
    double ticks = (double)tick, share = 0;
    if (ticks < leg) share = ticks * sharePerTick;
    else if (ticks == leg) share = 1;
    else if (ticks < 2 * leg) share = 1 - (ticks - leg) * sharePerTick;
    else tick = 0;

    for (int axis = 0; axis < 3; axis++) place[axis] = route[KIN_ROUTE_FROM + axis].number + by[axis] * share;
    kinStoreEdit(routes->routes, id)[KIN_ROUTE_TICK].integer = tick;
    return true;
}

static KinId neighbourOf(const KinCell *waypoint, bool backward) {
    return waypoint[backward ? KIN_WAYPOINT_PREVIOUS : KIN_WAYPOINT_NEXT].bits;
}

static bool advanceOnPath(const KinRoutes *routes, KinId id, const KinCell *path, double place[3]) {
    const KinCell *from = kinStoreGet(routes->waypoints, path[KIN_PATH_FROM].bits);
    double speed = path[KIN_PATH_SPEED].number;
    if (!from || !(speed > 0)) return false;
    bool backward = path[KIN_PATH_BACKWARD].bits;
    if (!kinStoreGet(routes->waypoints, neighbourOf(from, backward))) backward = !backward;
    KinId target = neighbourOf(from, backward);
    const KinCell *to = kinStoreGet(routes->waypoints, target);
    if (!to) return false;

    double by[3];
    for (int axis = 0; axis < 3; axis++)
        by[axis] = to[KIN_WAYPOINT_AT + axis].number - from[KIN_WAYPOINT_AT + axis].number;
    double sharePerTick = speed * routes->dt / lengthOf(by), leg = kinMax(1, wholeTicks(1 / sharePerTick));
    int64_t tick = nextTick(path[KIN_PATH_TICK]);
    for (int axis = 0; axis < 3; axis++) {
        double onTheWay = from[KIN_WAYPOINT_AT + axis].number + by[axis] * ((double)tick * sharePerTick);
        place[axis] = (double)tick < leg ? onTheWay : to[KIN_WAYPOINT_AT + axis].number;
    }

    KinCell *fields = kinStoreEdit(routes->paths, id);
    bool legIsOver = (double)tick >= leg + kinMax(0, wholeTicks(path[KIN_PATH_WAIT].number / routes->dt));
    if (legIsOver) fields[KIN_PATH_FROM].bits = target;
    // It turns on arriving at an end, so that it comes home in the very state in which it set out.
    if (legIsOver && !kinStoreGet(routes->waypoints, neighbourOf(to, backward))) backward = !backward;
    fields[KIN_PATH_TICK].integer = legIsOver ? 0 : tick;
    fields[KIN_PATH_BACKWARD].bits = backward;
    return true;
}

KIN_INLINE KinId steerAll(const KinRoutes *routes, const KinStore *store, Advance *advance) {
    int dimensions = routes->dimensions == 2 ? 2 : 3;
    for (uint32_t row = 0; store && row < store->table.count; row++) {
        KinId id = kinStoreIdAt(store, row);
        const KinCell *position = kinStoreGet(routes->position, id), *current = kinStoreGet(routes->velocity, id);
        if (!position || !current || !kinStoreGet(routes->movers, id)) continue;

        double place[3], velocity[3] = {0};
        if (advance(routes, id, kinFieldsAt(store, row + 1), place)) {
            for (int axis = 0; axis < dimensions; axis++) {
                velocity[axis] = (place[axis] - position[axis].number) / routes->dt;
            }
        }
        if (!kinSetVelocity(routes->velocity, id, current, velocity, dimensions)) return id;
    }
    return 0;
}

KinId kinRoutesRun(const KinRoutes *routes) {
    KinId failed = steerAll(routes, routes->routes, advanceOnRoute);
    return failed ? failed : steerAll(routes, routes->paths, advanceOnPath);
}
