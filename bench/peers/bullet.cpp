// Walks Bullet's btKinematicCharacterController over a mesh, for bench/peers/bullet.lua.
//
// Standard input has numbers: the ticks to warm up for and to time, the count of triangles and their corners, and the
// count of walkers, each with its centre and its velocity along x and z. The output is the seconds of processor time
// that the timed ticks took, and then where each walker ended.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <vector>

namespace {

// These are those of bench/cases/meshes.lua.
const btScalar dt = 1.0f / 60, radius = 0.3f, height = 1.8f, stepHeight = 0.3f, gravity = 26;

template <typename Number> Number read() {
    Number number;
    if (!(std::cin >> number)) std::exit(1);
    return number;
}

btVector3 readPoint() {
    btScalar x = read<btScalar>(), y = read<btScalar>(), z = read<btScalar>();
    return {x, y, z};
}

// Walkers collide with the ground and not with each other.
btGhostObject *addWalker(btDiscreteDynamicsWorld &world, btConvexShape &capsule) {
    auto *ghost = new btPairCachingGhostObject;
    ghost->setCollisionShape(&capsule);
    ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    auto *controller = new btKinematicCharacterController(ghost, &capsule, stepHeight, {0, 1, 0});
    controller->setGravity({0, -gravity, 0});
    ghost->setWorldTransform(btTransform(btQuaternion::getIdentity(), readPoint()));
    btScalar vx = read<btScalar>(), vz = read<btScalar>();
    controller->setWalkDirection({vx * dt, 0, vz * dt});
    world.addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    world.addAction(controller);
    return ghost;
}

} // namespace

int main() {
    int warmUp = read<int>(), ticks = read<int>();
    btTriangleMesh triangles;
    for (int left = read<int>(); left > 0; left--) {
        btVector3 a = readPoint(), b = readPoint(), c = readPoint();
        triangles.addTriangle(a, b, c);
    }
    btBvhTriangleMeshShape hills(&triangles, true);
    btCollisionObject ground;
    ground.setCollisionShape(&hills);
    btCapsuleShape capsule(radius, height - 2 * radius);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btGhostPairCallback ghostPairs;
    btDbvtBroadphase broadphase;
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
    std::vector<btGhostObject *> walkers;
    for (int left = read<int>(); left > 0; left--) walkers.push_back(addWalker(world, capsule));

    for (int tick = 0; tick < warmUp; tick++) world.stepSimulation(dt, 0);
    std::clock_t start = std::clock();
    for (int tick = 0; tick < ticks; tick++) world.stepSimulation(dt, 0);
    std::cout << double(std::clock() - start) / CLOCKS_PER_SEC << '\n';
    for (const btGhostObject *walker : walkers) {
        const btVector3 &at = walker->getWorldTransform().getOrigin();
        std::cout << at.x() << ' ' << at.y() << ' ' << at.z() << '\n';
    }
}
