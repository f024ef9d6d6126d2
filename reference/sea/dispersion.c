#include "reference/sea/dispersion.h"

#include <math.h>

/* Beyond this kd the bed's effect is below double rounding. */
static const double deep_kd = 20;

ref_water ref_water_of(const ob_sea_params *params)
{
    return (ref_water){params->gravity, params->surface_tension / OB_WATER_DENSITY, params->depth};
}

static bool feels_bed(const ref_water *water, double k)
{
    return isfinite(water->depth) && k * water->depth < deep_kd;
}

static double tanh_kd(const ref_water *water, double k)
{
    return feels_bed(water, k) ? tanh(k * water->depth) : 1;
}

/* 2kd/sinh(2kd): 1 in shallow water and 0 in deep. */
static double shallowness(const ref_water *water, double k)
{
    const double twice_kd = 2 * k * water->depth;
    return feels_bed(water, k) ? twice_kd / sinh(twice_kd) : 0;
}

/* Group speed over phase speed, which is also d ln(omega)/d ln(k). */
static double speed_ratio(const ref_water *water, double k)
{
    const double capillary = water->tension * k * k;
    const double restoring = (water->gravity + 3 * capillary) / (water->gravity + capillary);
    return (restoring + shallowness(water, k)) / 2;
}

double ref_omega(const ref_water *water, double k)
{
    return sqrt((water->gravity + water->tension * k * k) * k * tanh_kd(water, k));
}

/* Newton's method on ln(omega) against ln(k), a curve whose slope stays between 1/2 and 2. */
double ref_wavenumber(const ref_water *water, double omega)
{
    double k = omega * omega / water->gravity;
    for (int i = 0; k > 0 && i < 50; i++) {
        const double step = pow(omega / ref_omega(water, k), 1 / speed_ratio(water, k));
        k *= step;
        if (fabs(step - 1) < 1e-9) /* the error left is its square */
            break;
    }
    return k;
}

double ref_group_speed(const ref_water *water, double k)
{
    return speed_ratio(water, k) * ref_omega(water, k) / k;
}

double ref_coth_kd(const ref_water *water, double k)
{
    return 1 / tanh_kd(water, k);
}

double ref_tma_factor(const ref_water *water, double k)
{
    const double t = tanh_kd(water, k);
    return t * t / (1 + shallowness(water, k));
}

double ref_looped_omega(double omega, double loop_period)
{
    if (loop_period == 0)
        return omega;
    const double fundamental = 2 * M_PI / loop_period;
    return round(omega / fundamental) * fundamental;
}

double ref_looped_time(int64_t ticks, double loop_period)
{
    const double time = (double)ticks / OB_TICKS_PER_SECOND;
    return loop_period > 0 ? fmod(time, loop_period) : time;
}
