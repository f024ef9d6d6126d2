/* From a sea state to h0 and the gains that keep packed fields of one size. */
#include "sea/dispersion.h"
#include "sea/internal.h"
#include "sea/system.h"

#include <math.h>

enum { LONGEST_RUN = 256 };
#define BOOST 0x1p20F

/* The slots that one work-item of sum_energy adds up. */
static int run_length(const ob_sea *sea)
{
    return sea->params.n / 2 < LONGEST_RUN ? sea->params.n / 2 : LONGEST_RUN;
}

static size_t runs(const ob_sea *sea)
{
    return ob_sea_samples(sea) / 2 / (size_t)run_length(sea);
}

void ob_state_size(const ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT])
{
    const size_t cascades = (size_t)sea->params.cascades, real = ob_sea_real_bytes(sea);
    const size_t half = (size_t)sea->params.n / 2, quadrant = cascades * half * (half + 1);
    sizes[OB_VARIANCE] = cascades * ob_sea_samples(sea) * real;
    sizes[OB_PAIRS] = 2 * sizes[OB_VARIANCE];
    sizes[OB_RATES] = quadrant * sizeof(uint64_t);
    sizes[OB_REACHES] = quadrant * real;
    if (!ob_sea_is_fused(sea))
        sizes[OB_GAINS] = cascades * 2 * OB_LINEAR_FIELD_COUNT * real;
    sizes[OB_SUMS] = cascades * runs(sea) * OB_LINEAR_FIELD_COUNT * real;
}

ob_program_spec ob_state_program_spec(const ob_sea *sea)
{
    ob_program_spec spec = {.files = {"common/real.cl", "common/philox.cl", "sea/fields.cl",
                                      "sea/wave.cl", "sea/spreading.cl", "sea/table.cl",
                                      "sea/variance.cl", "sea/amplitudes.cl"}};
    ob_sea_define_precision(sea, &spec, sea->device->info.is_simt ? 1 : 8);
    if (sea->device->info.rounds_divide_and_sqrt)
        ob_program_option(&spec, "-cl-fp32-correctly-rounded-divide-sqrt");
    return spec;
}

static ob_status state_program(ob_sea *sea, cl_program *program, ob_error *error)
{
    const ob_program_spec spec = ob_state_program_spec(sea);
    return ob_program_get(sea->device, &spec, program, error);
}

ob_status ob_state_draw_noise(ob_sea *sea, ob_error *error)
{
    cl_program program = NULL;
    OB_TRY(state_program(sea, &program, error));
    const uint64_t seed = sea->params.seed;
    const ob_launch_spec noise = {
        .program = program,
        .name = "draw_noise",
        .items = ob_sea_samples(sea),
        .layers = (size_t)sea->params.cascades,
        .args = {OB_SEA_ARG(sea, OB_WORK), OB_ARG(cl_int, sea->params.n),
                 OB_ARG(cl_uint2, {(cl_uint)seed, (cl_uint)(seed >> 32)})},
    };
    return ob_launch_once(sea->device, &noise, error);
}

/* What turns a spectrum formed from mode numbers into the field. */
static double physical_factor(const ob_sea_params *params, int cascade, ob_field field)
{
    const bool is_slope = field == OB_SLOPE_X || field == OB_SLOPE_Y;
    const double dk = is_slope || field >= OB_DISP_XX ? ob_mode_spacing(params, cascade) : 1;
    return field == OB_HEIGHT || is_slope ? dk : dk * params->choppiness;
}

static ob_status choose_gains(ob_sea *sea, ob_error *error)
{
    const void *sums = NULL;
    const ob_buffer *buffer = &sea->buffers[OB_SUMS];
    OB_TRY(ob_buffer_fetch(sea->device, buffer, (ob_buffer_region){.bytes = buffer->bytes}, &sums,
                           error));
    const size_t count = runs(sea);
    for (int cascade = 0; cascade < sea->params.cascades; cascade++) {
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++) {
            double energy = 0;
            for (size_t run = cascade * count; run < (cascade + 1) * count; run++)
                energy +=
                    ob_real_at(sums, run * OB_LINEAR_FIELD_COUNT + field, ob_sea_is_double(sea));
            if (!isfinite(energy))
                return OB_FAIL(error, OB_BAD_INPUT,
                               "the sea is too high for %s: lower its hs, alpha or densities",
                               ob_precision_names[sea->config.run.precision]);
            const double factor = physical_factor(&sea->params, cascade, field);
            /* A power of two adds no rounding. An empty field gets exact zeros. */
            const double in =
                energy > 0 && factor > 0 ? exp2(-round(log2(sqrt(energy) / BOOST))) : 0;
            sea->gains[cascade].in[field] = in;
            sea->gains[cascade].out[field] = in > 0 ? factor / in : 0;
        }
    }
    if (ob_sea_is_fused(sea))
        return ob_fused_follow_gains(sea, error);
    return ob_buffer_write_reals(sea->device, &sea->buffers[OB_GAINS], 0,
                                 sea->params.cascades * sizeof(ob_field_gains) / sizeof(double),
                                 (const double *)sea->gains, ob_sea_is_double(sea), error);
}

static ob_status differentiate(ob_sea *sea, cl_program program, ob_error *error)
{
    const ob_launch_spec derivative = {
        .program = program,
        .name = "differentiate_pairs",
        .items = ob_sea_samples(sea) / 2,
        .layers = (size_t)sea->params.cascades,
        .args = {OB_SEA_ARG(sea, OB_PAIRS), OB_SEA_ARG(sea, OB_RATES),
                 OB_ARG(cl_int, sea->params.n), OB_ARG(cl_int, sea->width)},
    };
    return sea->config.is_derivative ? ob_launch_once(sea->device, &derivative, error) : OB_OK;
}

static ob_status draw_amplitudes(ob_sea *sea, cl_program program, ob_error *error)
{
    const ob_sea_params *params = &sea->params;
    OB_TRY(ob_state_draw_noise(sea, error));
    const ob_launch_spec amplitudes = {
        .program = program,
        .name = "pair_amplitudes",
        .items = ob_sea_samples(sea) / 2,
        .layers = (size_t)params->cascades,
        .args = {OB_SEA_ARG(sea, OB_WORK), OB_SEA_ARG(sea, OB_VARIANCE), OB_SEA_ARG(sea, OB_PAIRS),
                 OB_ARG(cl_int, params->n), OB_ARG(cl_int, sea->width),
                 OB_ARG(cl_int, ob_amplitudes_are_fixed(params->amplitudes))},
    };
    OB_TRY(ob_launch_once(sea->device, &amplitudes, error));
    if (!sea->has_rates)
        OB_TRY(ob_rates_write(sea, error));
    return differentiate(sea, program, error);
}

static ob_status measure_gains(ob_sea *sea, cl_program program, ob_error *error)
{
    const ob_sea_params *params = &sea->params;
    const ob_launch_spec energy = {
        .program = program,
        .name = "sum_energy",
        .items = runs(sea),
        .layers = (size_t)params->cascades,
        .args = {OB_SEA_ARG(sea, OB_PAIRS), OB_SEA_ARG(sea, OB_REACHES), OB_SEA_ARG(sea, OB_SUMS),
                 OB_ARG(cl_int, params->n), OB_ARG(cl_int, sea->width),
                 OB_ARG(cl_int, run_length(sea)), OB_ARG(cl_float, BOOST)},
    };
    OB_TRY(ob_launch_once(sea->device, &energy, error));
    return choose_gains(sea, error);
}

ob_status ob_state_build(ob_sea *sea, ob_error *error)
{
    cl_program program = NULL;
    OB_TRY(state_program(sea, &program, error));
    OB_TRY(ob_spectrum_enqueue(sea, program, error));
    OB_TRY(draw_amplitudes(sea, program, error));
    return measure_gains(sea, program, error);
}

ob_status ob_state_follow_pairs(ob_sea *sea, ob_error *error)
{
    cl_program program = NULL;
    OB_TRY(state_program(sea, &program, error));
    OB_TRY(differentiate(sea, program, error));
    return measure_gains(sea, program, error);
}

/* The gains stay: they need only be of the right size, and choosing them waits for the device. */
ob_status ob_sea_reseed(ob_sea *sea, uint64_t seed, ob_error *error)
{
    sea->params.seed = seed;
    if (sea->params.waves != OB_WAVES_FFT)
        return ob_sea_set_state(sea, &sea->params, error);
    cl_program program = NULL;
    OB_TRY(state_program(sea, &program, error));
    return draw_amplitudes(sea, program, error);
}
