#include "motion/slide/fly.h"

#include "motion/slide/contact.h"

// Ends the motion up or down, against a surface that looks toward `sign`.
static void stopOnY(KinSlider *slider, KinVec *motion, double sign) {
    motion->y = 0;
    if (slider->cause == KIN_OWN_MOTION) kinBodyStop(slider->body, KIN_Y, sign);
}

static bool land(KinSlider *slider, KinVec *motion, const KinFooting *footing, KinVec rest) {
    kinReportSlideHit(slider, &footing->hit, KIN_BOTTOM, rest);
    stopOnY(slider, motion, 1);
    return true;
}

// A steep face first acts as an upright wall, so that running at it gains no height. What is left then slides along it.
bool kinSlideFly(KinSlider *slider, KinVec *motion, double *left, KinFooting *footing) {
    enum { MAX_TURNS = 16 };
    KinPlanes planes = {0}, walls = {0};
    for (int turn = 0; *left > 0 && turn < MAX_TURNS; turn++) {
        KinVec start = slider->shape.center;
        KinVec way = kinScale(kinPlanesClip(&planes, kinPlanesClip(&walls, *motion)), *left);
        KinSlideHit hit;
        if (!kinSliderCast(slider, way, &hit)) break;
        kinSliderCommit(slider);
        *left *= 1 - hit.fraction;
        KinVec rest = kinScale(way, 1 - hit.fraction);
        if (kinSliderHasLeft(slider, start)) planes.count = walls.count = 0;
        kinPlanesAdd(&planes, hit.normal);

        if (kinIsWalkable(slider, hit.normal) && footing) {
            *footing = kinFootingOn(slider, &hit);
            return land(slider, motion, footing, rest);
        }
        if (kinIsWalkable(slider, hit.normal)) {
            if (motion->y < 0) kinReportSlideHit(slider, &hit, KIN_BOTTOM, rest);
            motion->y = kinMax(motion->y, kinAlongGround(kinPlanesClip(&walls, *motion), hit.normal).y);
        } else if (kinIsCeiling(slider, hit.normal)) {
            kinNoteContact(slider, KIN_CEILING, &hit.obstacle, hit.normal);
            kinReportSlideHit(slider, &hit, KIN_TOP, rest);
        } else {
            kinPlanesAdd(&walls, kinUnit(kinHorizontal(hit.normal)));
            kinMeetWall(slider, &hit, &walls, rest);
        }

        if (motion->y > 0 && kinPlanesHold(slider, &planes, KIN_UP)) {
            stopOnY(slider, motion, -1);
        } else if (motion->y < 0 && footing && kinPlanesHold(slider, &planes, KIN_DOWN)) {
            if (kinFindFooting(slider, false, footing)) return land(slider, motion, footing, rest);
            stopOnY(slider, motion, 1);
        }
    }
    *left = 0;
    return false;
}
