// Moves a body along the ground: up and down slopes and steps, and along walls.
#pragma once

#include "motion/slide/ground.h"

// Walks the share `*left` of the horizontal part of `motion`, from `footing`, and brings both up to date. Returns false
// when the ground ends first.
bool kinSlideWalk(KinSlider *slider, KinVec motion, double *left, KinFooting *footing);
