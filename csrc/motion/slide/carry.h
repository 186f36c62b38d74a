// Lets the solids that have just moved carry a body, push it or crush it.
#pragma once

#include "motion/slide/slider.h"

// It leaves in the body's `squeezedAxes` those on which a mover still has it pressed against something.
void kinSlideWithMovers(KinSlider *slider);
