#include "motion/slide/contact.h"

static KinFace sideToward(KinVec way) {
    return kinFaceToward(kinMainAxis(way), kinVecPart(way, kinMainAxis(way)));
}

KinFace kinSideAgainst(const KinSlider *slider, KinVec normal) {
    if (kinIsWalkable(slider, normal)) return KIN_BOTTOM;
    return kinIsCeiling(slider, normal) ? KIN_TOP : sideToward(kinScale(kinHorizontal(normal), -1));
}

void kinNoteContact(KinSlider *slider, KinContactKind kind, const KinObstacle *obstacle, KinVec normal) {
    slider->body->contacts[kind] = (KinContact){obstacle->id, obstacle->cellKind, {normal.x, normal.y, normal.z}};
}

static void report(KinSlider *slider, const KinObstacle *obstacle, KinVec normal, KinFace side, KinVec rest) {
    double numbers[3], forced[3], blocked = kinVecPart(rest, kinFaceAxis(side)) * kinFaceSign(side);
    kinVecStore(normal, numbers);
    kinVecStore(slider->velocity, forced);
    KinBodyInHit own = {slider->body->id, slider->cause, side, kinMax(blocked, 0), slider->forcingShift};
    kinReportHit(slider->context, &own, obstacle, numbers,
                 slider->cause == KIN_OWN_MOTION ? slider->body->velocity : forced);
}

void kinReportSlideHit(KinSlider *slider, const KinSlideHit *hit, KinFace side, KinVec rest) {
    if (!kinIsReported(slider->context, slider->cause)) return;
    kinSliderCommit(slider);
    report(slider, &hit->obstacle, hit->normal, side, rest);

    KinVec onward = kinScale(hit->normal, -hit->gap - 4 * slider->tolerance);
    const KinObstacles *obstacles = slider->context->obstacles;
    for (uint32_t at = 0; at < obstacles->count; at++) {
        const KinObstacle *other = &obstacles->items[at];
        bool isSame =
            other->id == hit->obstacle.id && (other->part == hit->obstacle.part || kinObstacleIsTriangle(other));
        KinTouch touch;
        if (!isSame && kinSliderHeeds(slider, other) &&
            kinSliderTouches(slider, other, &slider->shape, onward, &touch) &&
            kinSideAgainst(slider, touch.normal) == kinSideAgainst(slider, hit->normal)) {
            report(slider, other, touch.normal, side, rest);
        }
    }
}

void kinMeetWall(KinSlider *slider, const KinSlideHit *hit, const KinPlanes *walls, KinVec rest) {
    // A shove is along one axis, and whatever stops it is on that side.
    KinVec way = slider->cause == KIN_OWN_MOTION ? kinScale(walls->normals[walls->count - 1], -1) : slider->velocity;
    kinNoteContact(slider, KIN_WALL, &hit->obstacle, hit->normal);
    kinReportSlideHit(slider, hit, sideToward(way), rest);
    if (slider->cause != KIN_OWN_MOTION) return;

    KinVec before = kinHorizontal(slider->velocity), along = kinPlanesClip(walls, before);
    KinVec after = kinAddScaled(along, kinSub(along, before), slider->body->bounce);
    slider->body->velocity[KIN_X] = after.x;
    slider->body->velocity[KIN_Z] = after.z;
}
