// The last steps of a frame: it lifts its solid riders, takes the place where its try ended, and takes all riders
// along.
#pragma once

#include "systems/push_job.h"

// Finds the riders of the frame's body, and decides whether it is to move as if they were not there.
void kinListRiders(KinPushJob *job, KinPushFrame *frame);

// A carrier moves as if its riders were not there, and lifts them afterwards. So they keep it off no slope or step.
bool kinIgnoreRiders(KinPushJob *job, const KinPushFrame *frame);

// Starts to lift the next solid rider out of the way. If one finds no room, the riders block the carrier after all.
void kinLiftRiders(KinPushJob *job, KinPushFrame *frame);

// Starts to carry the next rider along the current leg, or ends the frame.
void kinCarryRiders(KinPushJob *job, KinPushFrame *frame);
