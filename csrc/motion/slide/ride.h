// Carries a body along with the mover or the belt that it stands on.
#pragma once

#include "motion/slide/slider.h"

// The obstacles must include all round the place where the body was when the tick began.
void kinSlideRide(KinSlider *slider);
