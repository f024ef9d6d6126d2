/* Hands each wave system to kernels/sea/variance.cl, in each cascade's own units: radii count
 * sixteenths of a cell, and every constant that can be formed in double is formed here. */
#include "sea/dispersion.h"
#include "sea/heading.h"
#include "sea/system.h"
#include "sea/table.h"

static ob_scaled_system describe(const ob_sea *sea, const ob_wave_system *system,
                                 const ob_resolved_system *resolved, int cascade)
{
    const ob_sea_params *params = &sea->params;
    const double unit = ob_mode_spacing(params, cascade) / 16, g = params->gravity;
    const double cell = 16 * 16; /* dk^2 */
    ob_scaled_system described = {
        .kind = resolved->kind,
        .law = resolved->law,
        .has_depth_factor = resolved->has_depth_factor,
        .is_two_sided = system->sides == 2,
        .sea.depth = fmin(params->depth * unit, 1e20),
        .sea.stiffness = params->surface_tension / (OB_WATER_DENSITY * g) * unit * unit,
        .towards = ob_heading_from(system->from, ob_sea_is_double(sea)),
        .unit_f2 = g * unit / (4 * M_PI * M_PI),
        .shape = resolved->shape,
    };
    switch (resolved->kind) {
    case OB_SYSTEM_FLAT:
        break;
    case OB_SYSTEM_PHILLIPS:
        described.level = resolved->level * cell / (unit * unit);
        described.cutoff = 1 / (unit * resolved->wind_length);
        described.damping = unit * system->damping;
        break;
    case OB_SYSTEM_PEAKED:
        described.level = resolved->level / 2 * cell / (unit * unit);
        described.unit_x2 = g * unit / (resolved->peak_omega * resolved->peak_omega);
        described.cutoff = 1.25 / (described.unit_x2 * described.unit_x2);
        described.log_gamma = log(resolved->gamma);
        break;
    case OB_SYSTEM_TABULATED:
        described.level = resolved->level / 2 * cell *
                          (system->table && system->table->direction_count ? 180 / M_PI : 1);
        described.unit_x2 = g * unit / (resolved->peak_omega * resolved->peak_omega);
        break;
    }
    return described;
}

static cl_long break_threshold(const ob_sea_params *params, const ob_resolved_system *resolved,
                               int cascade, int which)
{
    const double omega = resolved->breaks[which] * resolved->peak_omega;
    return isfinite(omega) ? ob_radius_threshold(params, cascade, ob_wavenumber(params, omega))
                           : INT64_MAX;
}

static ob_status add_system(ob_sea *sea, cl_program program, int index,
                            const ob_resolved_system *resolved, int cascade, ob_error *error)
{
    static const ob_spectrum_table no_table;
    const ob_sea_params *params = &sea->params;
    const ob_wave_system *system = &params->systems[index];
    const ob_spectrum_table *table = system->table ? system->table : &no_table;
    const ob_scaled_system described = describe(sea, system, resolved, cascade);
    double k_min = 0, k_max = 0;
    ob_band(params, cascade, &k_min, &k_max);

    ob_buffer constants = {0};
    ob_device_table placed = {0};
    ob_status status = ob_sea_upload(sea, &described, sizeof described, &constants, error);
    if (status == OB_OK && system->table)
        status = ob_device_table_create(sea, table, cascade, &placed, error);
    const ob_launch_spec launch = {
        .program = program,
        .name = "add_variance",
        .items = ob_sea_samples(sea),
        .args = {OB_SEA_ARG(sea, OB_VARIANCE), OB_ARG(cl_int, params->n), OB_ARG(cl_int, cascade),
                 OB_ARG(cl_int, index == 0),
                 OB_ARG(cl_long2, {ob_radius_threshold(params, cascade, k_min),
                                   ob_radius_threshold(params, cascade, k_max)}),
                 OB_ARG(cl_long2, {break_threshold(params, resolved, cascade, 0),
                                   break_threshold(params, resolved, cascade, 1)}),
                 OB_BUFFER_ARG(constants), OB_BUFFER_ARG(placed.knot_r2),
                 OB_BUFFER_ARG(placed.frequencies), OB_BUFFER_ARG(placed.directions),
                 OB_BUFFER_ARG(placed.density),
                 OB_ARG(cl_int4, {table->frequency_count, table->direction_count, table->tail})},
    };
    if (status == OB_OK)
        status = ob_launch_once(sea->device, &launch, error);
    ob_buffer_destroy(sea->device, &constants);
    ob_device_table_destroy(sea, &placed);
    return status;
}

ob_status ob_spectrum_enqueue(ob_sea *sea, cl_program program, ob_error *error)
{
    for (int index = 0; index < sea->params.system_count; index++) {
        ob_resolved_system resolved;
        OB_TRY(ob_system_resolve(&sea->params, &sea->params.systems[index], &resolved, error));
        for (int cascade = 0; cascade < sea->params.cascades; cascade++)
            OB_TRY(add_system(sea, program, index, &resolved, cascade, error));
    }
    return OB_OK;
}
