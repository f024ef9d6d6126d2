#include "reference/sea/foam.h"

#include "core/memory.h"
#include "reference/sea/schedule.h"

#include <math.h>
#include <stdlib.h>

struct ref_foam {
    ob_foam_params params;
    ob_window window;
    ref_schedule schedule;
    size_t count;
    double *cover, *source, *jacobian; /* window arrays, in one allocation */
};

ob_status ref_foam_create(const ob_foam_params *params, const ob_window *window, ref_foam **foam,
                          ob_error *error)
{
    const size_t count = (size_t)window->columns * window->rows;
    OB_TRY(OB_ALLOCATE(*foam, 1, error));
    double *arrays = NULL;
    const ob_status status = OB_ALLOCATE(arrays, 3 * count, error);
    if (status != OB_OK) {
        ref_foam_destroy(foam);
        return status;
    }
    **foam = (ref_foam){
        .params = *params,
        .window = *window,
        .schedule = ref_schedule_of(params->step_hz, OB_FOAM_SPIN_UP_LIFETIMES * params->lifetime),
        .count = count,
        .cover = arrays,
        .source = arrays + count,
        .jacobian = arrays + 2 * count,
    };
    return OB_OK;
}

void ref_foam_destroy(ref_foam **foam)
{
    if (!*foam)
        return;
    free((*foam)->cover);
    free(*foam);
    *foam = NULL;
}

/* Not fmin and fmax, which would turn a NaN into a number. */
double ref_foam_source(const ob_foam_params *params, double jacobian)
{
    const double share = (params->threshold - jacobian) / params->width;
    return params->rate * (share < 0 ? 0 : share > 1 ? 1 : share);
}

double ref_foam_step(const ob_foam_params *params, double cover, double source, double seconds)
{
    const double rate = source + 1 / params->lifetime;
    return cover - (source / rate - cover) * expm1(-rate * seconds);
}

static void read_jacobian(ref_foam *foam, ref_surface *surface)
{
    ref_surface_evolve(surface, foam->schedule.now);
    ref_surface_field(surface, &foam->window, OB_SURFACE_JACOBIAN, foam->jacobian);
}

const double *ref_foam_advance(ref_foam *foam, ref_surface *surface, int64_t ticks)
{
    if (ref_schedule_aim(&foam->schedule, ticks)) {
        read_jacobian(foam, surface);
        for (size_t i = 0; i < foam->count; i++) {
            foam->cover[i] = 0;
            foam->source[i] = ref_foam_source(&foam->params, foam->jacobian[i]);
        }
    }
    for (double seconds = 0; ref_schedule_step(&foam->schedule, &seconds);) {
        read_jacobian(foam, surface);
#pragma omp parallel for
        for (size_t i = 0; i < foam->count; i++) {
            const double source = ref_foam_source(&foam->params, foam->jacobian[i]);
            foam->cover[i] = ref_foam_step(&foam->params, foam->cover[i],
                                           (foam->source[i] + source) / 2, seconds);
            foam->source[i] = source;
        }
    }
    ref_surface_evolve(surface, ticks);
    return foam->cover;
}
