// Moves a body on behalf of something else. Its velocity is left as it is.
#pragma once

#include "motion/slide/slider.h"

// With `followsGround`, a body that stands walks the way, which is then horizontal.
void kinSlideForce(KinSlider *slider, KinCause cause, KinVec motion, bool followsGround);

// Both bracket a move that is not the body's own. `motion` gives its hits their speed.
void kinSliderBeginForce(KinSlider *slider, KinCause cause, KinVec motion);
void kinSliderEndForce(KinSlider *slider);
