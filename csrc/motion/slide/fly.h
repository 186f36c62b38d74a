// Moves a body through the air, and along whatever it meets there.
#pragma once

#include "motion/slide/ground.h"

// Goes the share `*left` of `*motion`, and brings that up to date. A ceiling takes the rise out of the motion.
// With a `footing`, the flight ends on meeting ground, which is then given there, and returns true. Without one the
// body goes on over the ground at its full horizontal speed.
bool kinSlideFly(KinSlider *slider, KinVec *motion, double *left, KinFooting *footing);
