// The rules by which bodies move. Lengths are in the game's units, and times in seconds.
#pragma once

#include <stdbool.h>

typedef enum KinMode {
    KIN_PUSH_OUT,   // A body jumps to its target on each axis, and is then pushed out of what it overlaps.
    KIN_CONTINUOUS, // A body is swept along each axis, and stops at the first solid on its way.
    KIN_SLIDE,      // A body in 3D goes along its straight path, and slides along whatever it meets.
} KinMode;

typedef struct KinSettings {
    KinMode mode;
    bool topDown;            // In a 2D world that is seen from above, no side is the ground.
    double gravity;          // downward acceleration
    double terminalVelocity; // The fastest fall, which may be infinite.
    double stepHeight;       // The highest step that a standing body climbs.
    double cornerCorrection; // How much of a corner a rising body slips round.
    double maxGradient;      // The rise over run of the steepest ground: see kinGradientOf.
} KinSettings;

// The value of `maxGradient` for an angle from 0 to 90 degrees.
double kinGradientOf(double degrees);

// Whether every number is one that the setting can take: none is NaN, and only gravity is negative.
bool kinSettingsAreValid(const KinSettings *settings);
