#include "motion/slide/ride.h"

#include "motion/carrier.h"
#include "motion/slide/force.h"
#include "motion/slide/ground.h"
#include "space/surface.h"

static bool findCarrier(const KinSlider *slider, KinCarrier *first) {
    KinRoundedBox atStart = slider->shape;
    atStart.center = kinVecOf(slider->body->start);
    KinBox box = kinRoundedBoxBounds(&atStart);
    bool isCarried = false;
    const KinObstacles *obstacles = slider->context->obstacles;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        KinCarrier carrier;
        KinObstacle before;
        if (!kinCarrierOf(slider->context, &obstacles->items[at], &box, &carrier, &before)) continue;
        if (!kinRestsOn(slider, &atStart, &before)) continue;
        if (!isCarried || kinCarriesFirst(&carrier, first, &box)) *first = carrier;
        isCarried = true;
    }
    return isCarried;
}

static bool hasFixedGroundAt(const KinSlider *slider, KinVec point) {
    const KinMoveContext *context = slider->context;
    KinRoundedBox toe = {{point.x, point.y + KIN_SKIN, point.z}, {KIN_SKIN, KIN_SKIN, KIN_SKIN}, 0};
    for (uint32_t at = 0; at < context->obstacles->count; at++) {
        const KinObstacle *obstacle = &context->obstacles->items[at];
        double belt[3];
        if (!obstacle->hasMoved && !kinBeltVelocity(context->solids.space, obstacle, belt) &&
            kinRestsOn(slider, &toe, obstacle) && context->roleOf(context, obstacle->id) != KIN_SOLID_BODY) {
            return true;
        }
    }
    return false;
}

// A mover that passes inside a floor, flush with it, leaves behind a body whose every corner is on that floor.
static bool isWhollyOnFixedGround(const KinSlider *slider) {
    const KinRoundedBox *shape = &slider->shape;
    double x = kinMax(shape->half.x - 2 * KIN_SKIN, 0), z = kinMax(shape->half.z - 2 * KIN_SKIN, 0);
    for (int corner = 0; corner < 4; corner++) {
        KinVec offset = {corner % 2 ? x : -x, -shape->half.y - shape->radius, corner / 2 ? z : -z};
        if (!hasFixedGroundAt(slider, kinAdd(shape->center, offset))) return false;
    }
    return true;
}

// The straight way may cut the corner of a neighbour that the same mover has carried already. The body then goes
// round that corner: up first, along each level axis, and down last.
static void carry(KinSlider *slider, KinVec motion) {
    KinVec start = slider->shape.center;
    KinSlideHit hit;
    if (!kinSliderCast(slider, motion, &hit)) return;
    slider->shape.center = start;
    if (slider->context->roleOf(slider->context, hit.obstacle.id) != KIN_SOLID_BODY) {
        kinSlideForce(slider, KIN_CARRIED, motion, false);
        return;
    }
    const KinVec legs[] = {
        {0, kinMax(motion.y, 0), 0}, {motion.x, 0, 0}, {0, 0, motion.z}, {0, kinMin(motion.y, 0), 0}};
    for (size_t leg = 0; leg < sizeof legs / sizeof legs[0]; leg++)
        kinSlideForce(slider, KIN_CARRIED, legs[leg], false);
}

void kinSlideRide(KinSlider *slider) {
    KinCarrier carrier = {0};
    if (!findCarrier(slider, &carrier)) return;
    KinBody *body = slider->body;
    double withMover[3], withBelt[3];
    for (int axis = 0; axis < 3; axis++) {
        double gone = body->place.at[axis] - body->start[axis];
        withMover[axis] = kinStillToGo(carrier.moverShift[axis], gone);
        withBelt[axis] = kinStillToGo(carrier.shift[axis], gone) - withMover[axis];
        body->moverShift[axis] = carrier.moverShift[axis];
    }
    body->rodeMover = !kinVectorIsZero(carrier.moverShift);
    if (withMover[KIN_Y] <= 0 && isWhollyOnFixedGround(slider)) return;

    // Any mover that this takes the body into then pushes it out.
    slider->passesMovers = true;
    slider->forcingShift = carrier.moverShift;
    carry(slider, kinVecOf(withMover));
    slider->forcingShift = NULL;
    slider->passesMovers = false;
    kinSlideForce(slider, KIN_CARRIED, kinVecOf(withBelt), true);
}
