#include "motion/settings.h"

#include <math.h>

#include "base/compiler.h"

// This sums a Taylor series, because the maths library's tangent differs from one platform to the next.
double kinGradientOf(double degrees) {
    if (degrees >= 90) return INFINITY;
    double angle = degrees * (3.14159265358979323846 / 180), sine = 0, cosine = 0, term = 1;
    for (int power = 0; power < 28; power += 2) {
        cosine += term;
        term *= angle / (power + 1);
        sine += term;
        term *= -angle / (power + 2);
    }
    // The limit is inclusive, also for a slope whose sides were rounded.
    return cosine > 0 ? sine / cosine * (1 + 1e-9) + 1e-12 : INFINITY;
}

bool kinSettingsAreValid(const KinSettings *settings) {
    return kinIsFinite(settings->gravity) && settings->terminalVelocity >= 0 && settings->maxGradient >= 0 &&
           settings->stepHeight >= 0 && kinIsFinite(settings->stepHeight) && settings->cornerCorrection >= 0 &&
           kinIsFinite(settings->cornerCorrection);
}
