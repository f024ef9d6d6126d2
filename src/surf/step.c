/* The times of steps, and the factors that follow from them. */
#include "surf/internal.h"

#include <math.h>

static const int64_t second = (int64_t)OB_SHORE_TICKS_PER_SECOND;

int64_t ob_surf_step_ticks(int rate, int64_t step)
{
    return step / rate * second + (step % rate * second + rate / 2) / rate;
}

int64_t ob_surf_step_at(int rate, int64_t ticks)
{
    const int64_t step = ticks / second * rate + ticks % second * rate / second;
    return step + (ob_surf_step_ticks(rate, step + 1) <= ticks);
}

/* exp(M dt) - I for the three stages and a constant source. The series adds ever smaller terms,
 * where the closed form would cancel; at the longest step, 20 are more than double needs. */
static void plan_foam(double dt, double change[3][4])
{
    const double a = 1 / OB_SURF_FRESH_LIFE, b = 1 / OB_SURF_FILM_LIFE,
                 c = 1 / OB_SURF_REMNANT_LIFE;
    for (int from = 0; from < 4; from++) {
        double term[4] = {0};
        term[from] = 1;
        for (int order = 1; order <= 20; order++) {
            const double scale = dt / order;
            term[2] = scale * (OB_SURF_REMNANT_YIELD * b * term[1] - c * term[2]);
            term[1] = scale * (OB_SURF_FILM_YIELD * a * term[0] - b * term[1]);
            term[0] = scale * (term[3] - a * term[0]);
            term[3] = 0;
            for (int stage = 0; stage < 3; stage++)
                change[stage][from] += term[stage];
        }
    }
}

surf_step ob_surf_plan_step(int rate, int64_t step)
{
    const int64_t end = ob_surf_step_ticks(rate, step);
    const int64_t length = end - ob_surf_step_ticks(rate, step - 1);
    const int64_t period = OB_SURF_MAP_PERIOD * second;
    const double dt = (double)length / OB_SHORE_TICKS_PER_SECOND;
    surf_step plan = {
        .dt = dt,
        .map_share = (1 - cos(2 * M_PI * (double)(end % period) / (double)period)) / 2,
        .soak = -expm1(-dt / OB_SHORE_SOAK_TIME),
        .dry = -expm1(-dt / OB_SHORE_DRYING_TIME),
        .drain = -expm1(-dt / OB_SURF_SAND_FILM_LIFE),
    };
    for (int map = 0; map < 2; map++)
        plan.map_resets[map] = (end + map * period / 2) % period == 0;
    plan_foam(dt, plan.foam_change);
    return plan;
}
