// Gets a body out of the solids that it starts inside.
#pragma once

#include "motion/slide/slider.h"

// It takes the shortest straight way that clears them all. A body that is squeezed stays inside its movers. Returns
// false for a body that is inside other bodies, and cannot leave them without crossing another solid.
bool kinSlideDepenetrate(KinSlider *slider);

bool kinSliderIsInsideMover(KinSlider *slider);
