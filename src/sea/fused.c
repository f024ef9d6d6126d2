/* The fused plan: one dispatch along y and one along x, for all fields and cascades. */
#include "core/memory.h"
#include "fft/transform.h"
#include "fft/twiddles.h"
#include "sea/dispersion.h"
#include "sea/internal.h"

#include <math.h>

enum { CPU_BUNDLE = 8, WORKERS_PER_UNIT = 4, HALVES_IN_A_STORE = 4 };

/* With its gains no value of a plane can exceed 362, so this overflows no half. It keeps the
 * faint columns, which a derivative magnifies, clear of the subnormals. */
#define HALF_PLANE_SCALE 128

/* In reals from the start of frame_constants in kernels/sea/fused.cl. */
enum { FIRST_TWIDDLE = OB_MAX_CASCADES * sizeof(fused_terms) / sizeof(double) };

static bool is_cpu_shape(const ob_sea *sea)
{
    return sea->config.run.shape == OB_SHAPE_CPU;
}

/* Elements of scratch for one work-item: the padded lines, and H or the Jacobian. */
static int scratch_count(const ob_sea *sea, bool along_y)
{
    const int padded = sea->params.n + sea->params.n / 64;
    return padded + (along_y ? padded : sea->params.n / 2);
}

static ob_fused_pass fit_cpu_pass(const ob_sea *sea, int radix, bool along_y)
{
    const ob_device_info *info = &sea->device->info;
    const size_t bytes = scratch_count(sea, along_y) * ob_sea_real_bytes(sea) * 2 * CPU_BUNDLE;
    const int blocks = sea->params.cascades * sea->params.n / CPU_BUNDLE / (along_y ? 2 : 1);
    const int workers = WORKERS_PER_UNIT * info->compute_units;
    const ob_fft_radices radices = ob_fft_plan_radices(sea->params.n, radix);
    const bool spills = bytes > info->local_bytes;
    return (ob_fused_pass){
        .fit = {.shape = {radices.radix, CPU_BUNDLE, false, false},
                .radices = radices,
                .group = 1,
                .exchange_bytes = bytes,
                .spills = spills},
        .workers = !spills            ? 0
                   : blocks < workers ? blocks
                                      : workers,
    };
}

static void fit_passes(ob_sea *sea)
{
    ob_run *run = &sea->config.run;
    ob_fused_tuning *tuning = &sea->config.tuning;
    const int n = sea->params.n;
    const ob_fft_limits limits = ob_fft_limits_of(sea->device, ob_sea_is_double(sea));
    if (run->shape == OB_SHAPE_AUTO)
        run->shape = sea->device->info.is_simt ? OB_SHAPE_GPU : OB_SHAPE_CPU;
    if (tuning->tile == 0)
        *tuning = ob_tuning_default(run, n);
    /* The CPU shape needs one work-item and no local memory, so it runs under any limit. */
    if (!is_cpu_shape(sea) && !(ob_fft_plan_group(n, &limits, tuning->columns, &sea->columns.fit) &&
                                ob_fft_plan_group(n, &limits, tuning->rows, &sea->rows.fit))) {
        run->shape = OB_SHAPE_CPU;
        *tuning = ob_tuning_default(run, n);
    }
    if (is_cpu_shape(sea)) {
        sea->columns = fit_cpu_pass(sea, tuning->columns.points, true);
        sea->rows = fit_cpu_pass(sea, tuning->rows.points, false);
    } else if (run->storage == OB_STORAGE_FP16) {
        ob_fft_plan_runs(HALVES_IN_A_STORE, &sea->rows.fit);
    }
    const int tile = is_cpu_shape(sea) ? CPU_BUNDLE : tuning->tile < n ? tuning->tile : n;
    *tuning = (ob_fused_tuning){sea->columns.fit.shape, sea->rows.fit.shape, tile};
}

/* See kernels/sea/fused_gpu.cl. The Jacobian of a second row would take too many registers. */
static int rows_in_turn(const ob_sea *sea)
{
    const bool reads_little = sea->config.run.intermediate == OB_STORAGE_FP16 &&
                              sea->config.tuning.tile >= 8 * sea->rows.fit.shape.lines;
    return reads_little && !ob_sea_has_field(sea, OB_JACOBIAN) ? 2 : 1;
}

/* About as many work-groups of the column pass as run at once. */
static int blocks_ahead(const ob_sea *sea)
{
    const ob_fft_group *fit = &sea->columns.fit;
    return sea->device->info.compute_units * (fit->shape.lean ? 384 : 512) / fit->group;
}

static size_t spill_bytes(const ob_fused_pass *pass, int lines)
{
    const int groups = pass->workers ? pass->workers : lines / pass->fit.shape.lines;
    return pass->fit.spills ? groups * pass->fit.exchange_bytes : 0;
}

void ob_fused_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT])
{
    fit_passes(sea);
    const int lines = sea->params.cascades * sea->params.n;
    const size_t real = ob_sea_real_bytes(sea);
    const size_t for_columns = spill_bytes(&sea->columns, lines / 2),
                 for_rows = spill_bytes(&sea->rows, lines);
    sea->width = sea->columns.fit.shape.lines;
    sea->pairing = ob_pairing_choose(ob_sea_stored_fields(sea));
    /* The noise needs two words a sample. */
    const size_t planes = sea->pairing.plane_count * ob_sea_plane_real_bytes(sea);
    sizes[OB_WORK] = sea->params.cascades * ob_sea_samples(sea) * (planes > 8 ? planes : 8);
    sizes[OB_GAINS] = (FIRST_TWIDDLE + 4 * sea->params.n) * real + sizeof sea->pairing.pairs;
    sizes[OB_SPARE] = for_columns > for_rows ? for_columns : for_rows;
}

static ob_program_spec pass_spec(const ob_sea *sea, bool along_y)
{
    const bool is_cpu = is_cpu_shape(sea);
    const ob_fft_group *fit = along_y ? &sea->columns.fit : &sea->rows.fit;
    ob_program_spec spec = {.files = {is_cpu ? "sea/fused_cpu.cl" : "sea/fused_gpu.cl"}};
    ob_sea_define_precision(sea, &spec, is_cpu ? CPU_BUNDLE : 1);
    ob_program_define(&spec, "ALONG_Y", along_y);
    ob_program_define(&spec, "PLANES", sea->pairing.plane_count);
    ob_program_define(&spec, "FP16_PLANES", sea->config.run.intermediate == OB_STORAGE_FP16);
    if (!along_y) {
        ob_program_define(&spec, "PAIRS", sea->pairing.pair_count);
        ob_sea_define_storage(sea, &spec);
    }
    ob_program_define(&spec, "N", sea->params.n);
    ob_program_define(&spec, "CONSTANTS_BYTES", (long)sea->buffers[OB_GAINS].bytes);
    ob_program_define(&spec, "RADIX", fit->radices.radix);
    ob_program_define(&spec, "LOG2_RADIX", ob_log2(fit->radices.radix));
    ob_program_define(&spec, "LAST_RADIX", fit->radices.last_radix);
    ob_program_define(&spec, "STAGES", fit->radices.stages);
    ob_program_define(&spec, "SPILLS", fit->spills);
    if (is_cpu) {
        ob_program_define(&spec, "SCRATCH_COUNT", scratch_count(sea, along_y));
    } else {
        ob_program_define(&spec, "POINTS", fit->shape.points);
        ob_program_define(&spec, "LINES", fit->shape.lines);
        ob_program_define(&spec, "ADJACENT", fit->radices.adjacent);
        ob_program_define(&spec, "LINES_APART", !along_y && fit->radices.stages > 1);
        ob_program_define(&spec, "TILE", sea->config.tuning.tile);
        ob_program_define(&spec, "EXCHANGE_BY_PARTS", fit->shape.by_parts);
        ob_program_define(&spec, "LEAN", fit->shape.lean);
        ob_program_define(&spec, along_y ? "BLOCKS_AHEAD" : "ROWS_IN_TURN",
                          along_y ? blocks_ahead(sea) : rows_in_turn(sea));
    }
    return spec;
}

static size_t pass_items(const ob_fused_pass *pass, int blocks)
{
    return (size_t)(pass->workers ? pass->workers : blocks) * (size_t)pass->fit.group;
}

static ob_arg spill_arg(const ob_sea *sea, const ob_fused_pass *pass)
{
    return pass->fit.spills ? (ob_arg)OB_SEA_ARG(sea, OB_SPARE) : (ob_arg){0};
}

ob_status ob_fused_follow_bands(ob_sea *sea, ob_error *error)
{
    const ob_sea_params *params = &sea->params;
    band_extents extents;
    int column_blocks = 0;
    for (int cascade = 0; cascade < OB_MAX_CASCADES; cascade++) {
        sea->live_columns[cascade] =
            cascade < params->cascades ? ob_live_columns(params, cascade) : 0;
        if (sea->has_given_h0 && cascade < params->cascades)
            sea->live_columns[cascade] = params->n / 2;
        column_blocks += (sea->live_columns[cascade] + sea->width - 1) / sea->width;
        extents.live_columns[cascade] = sea->live_columns[cascade];
        extents.end_block[cascade] = column_blocks;
    }

    const int row_blocks =
        params->cascades * params->n / sea->rows.fit.shape.lines / rows_in_turn(sea);
    const ob_launch_spec columns = {
        .program = sea->columns.program,
        .name = "fused_columns",
        .items = pass_items(&sea->columns, column_blocks),
        .group = (size_t)sea->columns.fit.group,
        .takes_time = true,
        .args = {OB_SEA_ARG(sea, OB_PAIRS),
                 OB_SEA_ARG(sea, OB_RATES),
                 OB_SEA_ARG(sea, OB_REACHES),
                 OB_SEA_ARG(sea, OB_GAINS),
                 {sizeof extents, &extents},
                 OB_SEA_ARG(sea, OB_WORK),
                 spill_arg(sea, &sea->columns)},
    };
    const ob_launch_spec rows = {
        .program = sea->rows.program,
        .name = "fused_rows",
        .items = pass_items(&sea->rows, row_blocks),
        .group = (size_t)sea->rows.fit.group,
        .args = {OB_SEA_ARG(sea, OB_WORK),
                 OB_SEA_ARG(sea, OB_GAINS),
                 {sizeof extents, &extents},
                 OB_SEA_ARG(sea, OB_FIELDS),
                 OB_ARG(cl_int, row_blocks),
                 spill_arg(sea, &sea->rows)},
    };
    ob_launch_clear(&sea->frame);
    OB_TRY(ob_launch_add(sea->device, &sea->frame, &columns, error));
    return ob_launch_add(sea->device, &sea->frame, &rows, error);
}

fused_terms ob_fused_terms(const ob_sea *sea, int cascade)
{
    return ob_pairing_terms(&sea->pairing, &sea->gains[cascade],
                            sea->config.run.intermediate == OB_STORAGE_FP16 ? HALF_PLANE_SCALE : 1);
}

ob_status ob_fused_follow_gains(ob_sea *sea, ob_error *error)
{
    fused_terms terms[OB_MAX_CASCADES];
    for (int cascade = 0; cascade < OB_MAX_CASCADES; cascade++)
        terms[cascade] = ob_fused_terms(sea, cascade);
    return ob_buffer_write_reals(sea->device, &sea->buffers[OB_GAINS], 0, FIRST_TWIDDLE,
                                 (const double *)terms, ob_sea_is_double(sea), error);
}

ob_status ob_fused_prepare(ob_sea *sea, ob_error *error)
{
    const ob_buffer *constants = &sea->buffers[OB_GAINS];
    OB_TRY(ob_buffer_write(sea->device, constants, constants->bytes - sizeof sea->pairing.pairs,
                           sizeof sea->pairing.pairs, sea->pairing.pairs, error));
    const int n = sea->params.n;
    for (int along_y = 0; along_y < 2; along_y++)
        OB_TRY(ob_twiddles_write(sea->device, constants, FIRST_TWIDDLE + (size_t)along_y * 2 * n, n,
                                 along_y ? &sea->columns.fit.radices : &sea->rows.fit.radices,
                                 ob_sea_is_double(sea), error));
    /* The state's program is wanted next, and can be built meanwhile. */
    const ob_program_spec specs[] = {pass_spec(sea, true), pass_spec(sea, false),
                                     ob_state_program_spec(sea)};
    cl_program programs[OB_COUNT(specs)];
    OB_TRY(ob_programs_get(sea->device, specs, OB_COUNT(specs), programs, error));
    sea->columns.program = programs[0];
    sea->rows.program = programs[1];
    return ob_fused_follow_bands(sea, error);
}
