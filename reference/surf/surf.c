#include "reference/surf/surf.h"

#include "core/memory.h"
#include "reference/shore/clock.h"
#include "reference/surf/stages.h"

#include <stdlib.h>

static void fill_empty(const ob_surf_params *params, ob_surf_field field, double *values)
{
    const ob_surf_field_info *info = &ob_surf_fields[field];
    const size_t count = ob_surf_extent_size(params, info->extent);
    for (size_t k = 0; k < count; k++)
        values[k] = info->empty;
}

ob_status ref_surf_init(ref_surf *surf, const ob_surf_params *params, ob_error *error)
{
    *surf = (ref_surf){.params = *params};
    OB_TRY(ob_surf_params_check(params, error));
    OB_TRY(ob_host_require(2 * ob_surf_value_count(params) * sizeof(double), error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        const size_t count = ob_surf_extent_size(params, ob_surf_fields[field].extent);
        OB_TRY(OB_ALLOCATE(surf->old[field], count, error));
        OB_TRY(OB_ALLOCATE(surf->now[field], count, error));
        fill_empty(params, field, surf->old[field]);
        fill_empty(params, field, surf->now[field]);
    }
    return OB_OK;
}

void ref_surf_release(ref_surf *surf)
{
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        free(surf->old[field]);
        free(surf->now[field]);
    }
    *surf = (ref_surf){0};
}

double ref_surf_time(const ob_surf_params *params, int64_t number)
{
    const int64_t seconds = number / params->rate;
    return (double)seconds + ref_clock_round((double)(number % params->rate) / params->rate);
}

void ref_surf_stage(ref_surf *surf, ob_surf_stage stage, const ref_surf_water *water,
                    int64_t number)
{
    static void (*const stages[OB_SURF_STAGE_COUNT])(const ref_step *) = {
        ref_stage_flow,  ref_stage_track, ref_stage_link, ref_stage_arrive, ref_stage_phase,
        ref_stage_carry, ref_stage_foam,  ref_stage_maps, ref_stage_sand,   ref_stage_bubbles,
    };
    const ob_surf_params *params = &surf->params;
    const double time = ref_surf_time(params, number);
    const ref_step step = {
        .params = params,
        .lattice = ref_lattice_of(params),
        .lanes = ref_lanes_of(params),
        .water = *water,
        .old = (const double *const *)surf->old,
        .now = surf->now,
        .time = time,
        .dt = time - ref_surf_time(params, number - 1),
    };
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        if (ob_surf_fields[field].stage == stage)
            fill_empty(params, field, surf->now[field]);
    stages[stage](&step);
}

void ref_surf_step(ref_surf *surf, const ref_surf_water *water, int64_t number)
{
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        double *spare = surf->old[field];
        surf->old[field] = surf->now[field];
        surf->now[field] = spare;
    }
    for (int stage = 0; stage < OB_SURF_STAGE_COUNT; stage++)
        ref_surf_stage(surf, stage, water, number);
}
