#include "reference/surf/peel.h"

#include "params/shore.h"
#include "reference/scalar.h"
#include "reference/surf/section.h"

#define RISE_TIME 0.25
#define PHASE_UPRIGHT 0.32
#define PHASE_THROWN 0.50

enum { FALL_BISECTIONS = 10 };

double ref_peel_speed(double depth, double flow_speed, double rise, double slope)
{
    const double carried = 0.65 * sqrt(OB_SHORE_GRAVITY * depth) + 0.35 * flow_speed;
    const double of_contour = fabs(rise) / fmax(fabs(slope), 1e-4);
    const double trust = 0.5 * ref_smoothstep(0.005, 0.05, fabs(slope));
    return ref_clamp(ref_mix(carried, of_contour, trust), 0.6, 8);
}

double ref_breaker_ratio(double height, double depth)
{
    return height / fmax(depth, 0.05);
}

static double tip_height(double phase)
{
    const ref_section section = ref_section_of(phase);
    return ref_section_base(&section, REF_U_TIP).at.y;
}

double ref_breaker_fall_time(double height)
{
    return sqrt(2 * height * (tip_height(PHASE_THROWN) - tip_height(REF_PHASE_LANDED)) /
                OB_SHORE_GRAVITY);
}

static double falling_phase(double time, double height)
{
    const double tip = tip_height(PHASE_THROWN) - OB_SHORE_GRAVITY * time * time / (2 * height);
    double early = PHASE_THROWN, late = REF_PHASE_LANDED;
    for (int step = 0; step < FALL_BISECTIONS; step++) {
        const double middle = (early + late) / 2;
        *(tip_height(middle) > tip ? &early : &late) = middle;
    }
    return (early + late) / 2;
}

double ref_breaker_phase(double age, double height)
{
    if (age <= 0)
        return PHASE_UPRIGHT * ref_smoothstep(-REF_STEEPENING_TIME, 0, age);
    if (age <= RISE_TIME)
        return ref_mix(PHASE_UPRIGHT, PHASE_THROWN, age / RISE_TIME);
    const double since_landing = age - RISE_TIME - ref_breaker_fall_time(height);
    if (since_landing < 0)
        return falling_phase(age - RISE_TIME, height);
    return ref_mix(REF_PHASE_LANDED, 1, fmin(since_landing / REF_COLLAPSE_TIME, 1));
}
