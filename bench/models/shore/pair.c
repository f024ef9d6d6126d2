#include "models/shore/pair.h"

#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *const shore_grid_names[OB_SHORE_MAX_GRIDS] = {"parent", "child"};
const char *const shore_grid_prefixes[OB_SHORE_MAX_GRIDS] = {"", "child_"};

size_t shore_cell_count(const ob_shore_params *params, ob_shore_grid_id grid)
{
    return (int)grid < params->grid_count ? (size_t)params->grids[grid].nx * params->grids[grid].ny
                                          : 0;
}

size_t shore_most_cells(const ob_shore_params *params)
{
    const size_t parent = shore_cell_count(params, OB_SHORE_PARENT),
                 child = shore_cell_count(params, OB_SHORE_CHILD);
    return parent > child ? parent : child;
}

ob_format shore_format(const ob_shore_config *config)
{
    return config->precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
}

ob_status shore_reference_create(const ob_shore_params *params, ref_shore **created,
                                 ob_error *error)
{
    const size_t cells =
        shore_cell_count(params, OB_SHORE_PARENT) + shore_cell_count(params, OB_SHORE_CHILD);
    OB_TRY(ob_host_require(cells * SHORE_REFERENCE_CELL_BYTES, error));
    return ref_shore_create(params, created, error);
}

ob_status shore_pair_open(const shore_subject *subject, shore_pair *pair, ob_error *error)
{
    *pair = (shore_pair){*subject, .scales = ob_shore_scales_of(subject->params)};
    ob_shore_params sound = *subject->params;
    OB_TRY(shore_create_on_device(subject->device, subject->params, &subject->config,
                                  subject->fault, &pair->shore, error));
    OB_TRY(shore_reference_create(&sound, &pair->reference, error));
    OB_TRY(OB_ALLOCATE(pair->actual, shore_most_cells(&sound), error));
    OB_TRY(OB_ALLOCATE(pair->expected, shore_most_cells(&sound), error));
    return ob_shore_read_clock(pair->shore, &pair->clock, error);
}

void shore_pair_close(shore_pair *pair)
{
    ob_shore_destroy(&pair->shore);
    ref_shore_destroy(&pair->reference);
    free(pair->actual);
    free(pair->expected);
    *pair = (shore_pair){0};
}

ob_status shore_pair_step(shore_pair *pair, double time, ob_error *error)
{
    const int64_t before = pair->clock.ticks;
    OB_TRY(ob_shore_enqueue_steps(pair->shore, time, 1, error));
    OB_TRY(ob_shore_read_clock(pair->shore, &pair->clock, error));
    if (pair->clock.ticks <= before)
        return OB_FAIL(error, OB_BAD_INPUT, "the device's clock stands still at t = %g s",
                       pair->clock.time);
    return ref_shore_step(pair->reference,
                          (double)(pair->clock.ticks - before) / OB_SHORE_TICKS_PER_SECOND, error);
}

/* Rounding decides whether a cell that is all but at the wet depth soaks or dries in this step. */
static ob_status excuse_doubtful_wetness(shore_pair *pair, ob_shore_grid_id grid, ob_error *error)
{
    const size_t count = shore_cell_count(pair->subject.params, grid);
    const ob_tolerance of_depth = ob_shore_tolerance(
        OB_SHORE_ONE_STEP, shore_format(&pair->subject.config), OB_SHORE_DEPTH, pair->scales);
    double *depths = NULL;
    OB_TRY(OB_ALLOCATE(depths, count, error));
    ref_shore_read(pair->reference, grid, OB_SHORE_DEPTH, depths);
    for (size_t cell = 0; cell < count; cell++)
        if (fabs(depths[cell] - OB_SHORE_WET_DEPTH) < of_depth.rel_l2 * of_depth.rms_floor &&
            isfinite(pair->actual[cell]))
            pair->actual[cell] = pair->expected[cell];
    free(depths);
    return OB_OK;
}

ob_status shore_pair_compare(shore_pair *pair, ob_shore_grid_id grid, const char *stage,
                             ob_shore_span span, check_rows *rows, ob_error *error)
{
    const ob_format format = shore_format(&pair->subject.config);
    const ob_shore_params *params = pair->subject.params;
    for (int field = 0; field < OB_SHORE_STATE_COUNT; field++) {
        if (field == OB_SHORE_WETNESS && params->grids[grid].infiltration == 0)
            continue;
        char name[64];
        snprintf(name, sizeof name, "%s%s", shore_grid_prefixes[grid], ob_shore_fields[field].name);
        OB_TRY(ob_shore_read(pair->shore, grid, field, pair->actual, error));
        ref_shore_read(pair->reference, grid, field, pair->expected);
        if (field == OB_SHORE_WETNESS && span == OB_SHORE_ONE_STEP)
            OB_TRY(excuse_doubtful_wetness(pair, grid, error));
        check_rows_add(rows, &(check_request){stage,
                                              name,
                                              {pair->actual, true, pair->expected,
                                               shore_cell_count(params, grid), .storage = format},
                                              ob_shore_tolerance(span, format, field, pair->scales),
                                              .width = params->grids[grid].nx});
    }
    return OB_OK;
}

double shore_ledger_residual(const ob_shore_ledger *ledger)
{
    return ledger->volume -
           (ledger->initial + ledger->in - ledger->out - ledger->infiltrated + ledger->clamped);
}

ob_status shore_pair_compare_ledgers(shore_pair *pair, ob_shore_grid_id grid, const char *stage,
                                     ob_shore_span span, check_rows *rows, ob_error *error)
{
    ob_shore_ledger actual;
    OB_TRY(ob_shore_read_ledger(pair->shore, grid, &actual, error));
    const ob_shore_ledger expected = ref_shore_ledger(pair->reference, grid);
    const struct {
        const char *name;
        double actual, expected;
    } volumes[] = {
        {"volume", actual.volume, expected.volume},
        {"volume_in", actual.in, expected.in},
        {"volume_out", actual.out, expected.out},
        {"volume_infiltrated", actual.infiltrated, expected.infiltrated},
        {"volume_clamped", actual.clamped, expected.clamped},
        {"volume_residual", shore_ledger_residual(&actual), 0},
    };
    const ob_shore_grid *cells = &pair->subject.params->grids[grid];
    const double scale = pair->scales.depth * cells->nx * cells->dx * cells->ny * cells->dy;
    const double limit = ob_shore_volume_tolerance(span, shore_format(&pair->subject.config));
    for (int i = 0; i < OB_COUNT(volumes); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", shore_grid_prefixes[grid], volumes[i].name);
        check_rows_add_number(rows, stage, name, volumes[i].actual, volumes[i].expected,
                              fmax(scale, volumes[i].expected), limit);
    }
    return OB_OK;
}
