#include "motion/slide/force.h"

#include "motion/slide/fly.h"
#include "motion/slide/walk.h"

void kinSliderBeginForce(KinSlider *slider, KinCause cause, KinVec motion) {
    double dt = slider->context->dt;
    slider->cause = cause;
    slider->velocity = kinScale(motion, dt > 0 ? 1 / kinMax(dt, 1e-100) : 1);
}

void kinSliderEndForce(KinSlider *slider) {
    slider->cause = KIN_OWN_MOTION;
    slider->velocity = kinVecOf(slider->body->velocity);
}

void kinSlideForce(KinSlider *slider, KinCause cause, KinVec motion, bool followsGround) {
    if (kinLargestPart(motion) == 0) return;
    kinSliderBeginForce(slider, cause, motion);
    double left = 1;
    KinFooting footing;
    bool stands = followsGround && !slider->body->wasRising && kinFindFooting(slider, slider->body->onGround, &footing);
    if (!stands || !kinSlideWalk(slider, motion, &left, &footing)) kinSlideFly(slider, &motion, &left, NULL);
    kinSliderEndForce(slider);
}
