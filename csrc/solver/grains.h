// Rounding to a grain, for keys.
#pragma once

#include "base/digest.h"
#include "solver/task.h"

// Three coordinates share one word. Two that are this far apart are too rare to matter.
enum { KIN_COORDINATE_BITS = 21 };

// The cell of a point. Beyond the region every place is like its edge, or a player that can fly, and whatever falls for
// ever, would never run out of places.
static inline uint64_t kinPlaceCell(const KinTask *task, const double point[3], double width, double height) {
    const KinBox *region = &task->region;
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = kinMin(kinMax(point[axis], region->low[axis]), region->high[axis]) - region->low[axis];
        double count = kinMin(offset / (axis == KIN_Y ? height : width), 0x1p62);
        cell = (cell << KIN_COORDINATE_BITS) + (uint64_t)(int64_t)count;
    }
    return cell;
}

// The cell of a velocity, with rest in the middle of one. All speeds beyond a limit are one.
static inline uint64_t kinSpeedCell(const KinTask *task, const double velocity[3], double grain, double verticalGrain) {
    enum { FASTEST = 256, MIDDLE = 1 << (KIN_COORDINATE_BITS - 1) }; // The first is in units a second.
    double limit = FASTEST * task->unit;
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        double count = kinMin(kinMax(velocity[axis], -limit), limit) / (axis == KIN_Y ? verticalGrain : grain);
        cell = (cell << KIN_COORDINATE_BITS) + (uint64_t)(int64_t)(count + (MIDDLE + 0.5));
    }
    return cell;
}

// A small number for the signs of a velocity. It is 0 only at rest.
static inline uint64_t kinHeadingOf(const double velocity[3]) {
    uint64_t heading = 0;
    for (int axis = 0; axis < 3; axis++) heading = heading * 3 + (velocity[axis] > 0 ? 1 : velocity[axis] < 0 ? 2 : 0);
    return heading;
}

static inline uint64_t kinSizeCell(const KinBox *box, double grain) {
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        double count = kinMin((box->high[axis] - box->low[axis]) / grain + 0.5, 0x1p62);
        cell = (cell << KIN_COORDINATE_BITS) + (uint64_t)(int64_t)count;
    }
    return cell;
}

// These keep apart keys that are made from the same numbers for different ends.
enum { KIN_FOR_FEWER_PICKUPS = 1, KIN_FOR_SPEED, KIN_FOR_TIME, KIN_FOR_VALUE, KIN_FOR_LATEST, KIN_FOR_WAITING };

static inline uint64_t kinKeyOf(uint64_t key, uint64_t first, uint64_t second) {
    return kinDigestWord(kinDigestWord(key, first), second);
}
