// What a hit does to a body: its contacts, the hits that it reports, and its velocity.
#pragma once

#include "motion/slide/slider.h"

// The side of a body that meets a surface with this normal. Whatever is neither ground nor ceiling is a wall.
KinFace kinSideAgainst(const KinSlider *slider, KinVec normal);

void kinNoteContact(KinSlider *slider, KinContactKind kind, const KinObstacle *obstacle, KinVec normal);

// Reports the hit, and one for each other solid that the body met with it. `rest` is the motion that it cut off.
void kinReportSlideHit(KinSlider *slider, const KinSlideHit *hit, KinFace side, KinVec rest);

// Both of those, for a hit on a wall. It also takes from the body's own velocity the horizontal part that goes into
// `walls`, whose normals are horizontal. No contact turns a fall into a run, or a run into a climb.
void kinMeetWall(KinSlider *slider, const KinSlideHit *hit, const KinPlanes *walls, KinVec rest);
