/* The shore's record: its cases, those that cover its kernels, and its timing. */
#include "core/memory.h"
#include "models/shore/sides.h"

#include <string.h>

static const char *const stages[] = {
    STAGE_INITIAL,  "flux",           "minmod",   "mc",       "films",      "friction",
    "infiltration", "boundaries",     STAGE_LATE, "tide",     "groups",     "nest",
    "maps",         "pressure",       "breaking", "zones",    "whole-step", "clamping",
    "instability",  STAGE_END_TO_END, "ledger",   "readings", STAGE_RERUN,  NULL};

/* Each case's single steps have both orders and limiters, both sources and the plainer sides. */
enum {
    GROUPS,
    CHILD,
    EVERY_KIND,
    POOL,
    FILMS,
    FIXED_WETNESS,
    MAPS,
    FRICTION_MAP,
    DISPERSION,
    FP32,
    FP64,
    CPU_SHAPE,
    GPU_SHAPE
};

static const char *const features[] = {
    [GROUPS] = "wave groups",
    [CHILD] = "a child grid",
    [EVERY_KIND] = "each boundary on each side",
    [POOL] = "flooding of skipped tiles",
    [FILMS] = "thin films and clamped depths",
    [FIXED_WETNESS] = "fixed wetness",
    [MAPS] = "maps of speed and Hs",
    [FRICTION_MAP] = "a map of friction",
    [DISPERSION] = "the dispersive model",
    [FP32] = "fp32",
    [FP64] = "fp64",
    [CPU_SHAPE] = "the kernel shape for CPUs",
    [GPU_SHAPE] = "the kernel shape for GPUs",
    NULL,
};

/* A CPU compiles two programs for these, and a GPU three. Sizes lie about those of the tiles, 32 x
 * 8 for a GPU in fp64 and 64 x 16 for a CPU, where a side, a halo and padding can meet in any way.
 * Between them, rows end at each of a strip's eight cells. */
#define SHARP "--precision fp64 --kernel-shape gpu "
#define STRIPS "--kernel-shape cpu "
#define COAST(...)                                                                                 \
    &(const shore_made_up)                                                                         \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define DEEP(...) COAST(__VA_ARGS__, .is_deep = true)
#define HARSH(...) COAST(__VA_ARGS__, .is_harsh = true)
#define FP64_ONLY(...) HARSH(__VA_ARGS__, .needs_fp64 = true)

static const model_covering_case covering[] = {
    {"shore-nest", SHARP "--until 6 --seed 77 --child-steps 2 --maps --hs-from 1.3",
     FP64_ONLY(70, 21, 67, 19, 0.3, .x0 = -31, .y0 = 17, .west = OB_SHORE_GROUPS)},
    {"shore-strips", STRIPS "--until 6 --limiter minmod --maps",
     COAST(131, 35, 66, 18, 0.7, .west = OB_SHORE_SERIES, .has_friction_map = true)},
    {"shore-far", SHARP "--until 40 --order 1 --courant 0.3 --max-step 0.25 --seed 2000000011",
     FP64_ONLY(34, 9, 5, 6, 0.9, .x0 = -1500, .y0 = 700, .west = OB_SHORE_OPEN)},
    {"shore-pool", SHARP "--until 12 --infiltration 1e-5 --maps", COAST(131, 51, .is_pool = true)},
    {"shore-pool-strips", STRIPS "--until 25 --order 1 --infiltration 0.05",
     COAST(260, 99, .is_pool = true, .fixed_wetness = true)},
    {"shore-dry-start", SHARP "--until 16 --infiltration 0",
     COAST(34, 20, 6, 5, 0.5, .west = OB_SHORE_SERIES, .is_pool = true, .has_tide = true)},
    {"shore-margins", SHARP "--until 12 --child-steps 5 --runup-depth 0.05",
     FP64_ONLY(97, 25, 98, 26, 0.45, .x0 = 900, .y0 = -1100, .west = OB_SHORE_FREE)},
    {"shore-whole-tiles", SHARP "--until 5", FP64_ONLY(96, 24, 97, 25, 0.5, .west = OB_SHORE_WALL)},
    {"shore-tide", SHARP "--until 8",
     FP64_ONLY(21, 13, .west = OB_SHORE_FREE, .has_tide = true, .has_friction_map = true)},
    {"shore-strip-margins", STRIPS "--until 5", COAST(65, 17, .west = OB_SHORE_FREE)},
    {"shore-strip-ends", STRIPS "--until 5", COAST(13, 6, 16, 7, 0.5, .west = OB_SHORE_OPEN)},
    {"shore-column", SHARP "--until 5", HARSH(1, 9, .west = OB_SHORE_OPEN)},
    {"shore-row", STRIPS "--until 5", COAST(66, 1, .west = OB_SHORE_WALL)},
    {"shore-cells", SHARP "--until 5", HARSH(2, 2, .west = OB_SHORE_SERIES)},
    {"shore-dispersive", SHARP "--until 2.5 --dispersive --sweeps 7 --maps",
     DEEP(96, 71, 9, 7, 0.4, .is_harsh = true, .zones = {12, -9, 1, -7})},
    {"shore-dispersive-sides", SHARP "--until 6 --dispersive --sweeps 20",
     DEEP(37, 12, .is_harsh = true, .west = OB_SHORE_OPEN, .zones = {0, 20, -3},
          .same_along_y = true)},
    {"shore-dispersive-column", SHARP "--until 4 --dispersive --sweeps 1",
     DEEP(1, 70, .zones = {0, 0, -9, 11})},
    {"shore-dispersive-cells", SHARP "--until 2 --dispersive --sweeps 2",
     DEEP(2, 2, .zones = {2, -2, 2, 2})},
    {"shore-dispersive-strips", STRIPS "--until 1.5 --dispersive --sweeps 7",
     DEEP(141, 66, .west = OB_SHORE_FREE, .zones = {-11, 13, 0, 5}, .same_along_x = true)},
    {"shore-dispersive-row", STRIPS "--until 4 --dispersive --sweeps 13",
     DEEP(256, 1, .zones = {17})},
    {"shore-beach", "beach --coarsen 24 --until 22", NULL},
    {0},
};

static bool needs_fp64(const model_covering_case *row)
{
    return row->extra && ((const shore_made_up *)row->extra)->needs_fp64;
}

static uint64_t exercised_by(const model_run *run, const shore_made_up *made_up,
                             const shore_case *checked)
{
    const ob_shore_params *params = &checked->scene.params;
    const ob_shape shape = checked->config.shape;
    const bool is_for_gpu =
        shape == OB_SHAPE_AUTO ? run->device->info.is_gpu : shape == OB_SHAPE_GPU;
    return (uint64_t)shore_has_groups(params) << GROUPS | (params->grid_count > 1) << CHILD |
           (made_up != NULL) << EVERY_KIND | (made_up && made_up->is_pool) << POOL |
           checked->scene.is_harsh << FILMS | params->fixed_wetness << FIXED_WETNESS |
           params->keeps_maps << MAPS | params->dispersion.is_on << DISPERSION |
           (params->grids[OB_SHORE_PARENT].manning_map != NULL) << FRICTION_MAP |
           1 << (checked->config.precision == OB_FP64 ? FP64 : FP32) |
           1 << (is_for_gpu ? GPU_SHAPE : CPU_SHAPE);
}

/* The same preset at a size that the reference follows in a second or two. By 30 s the groups have
 * run up the beach. */
static shore_request quick_request(shore_request request)
{
    static const struct {
        double coarsen, until;
    } quick[OB_SHORE_PRESET_COUNT] = {
        [OB_SHORE_BEACH] = {12, 30},        [OB_SHORE_LAKE] = {12, NAN},
        [OB_SHORE_BASIN] = {2, NAN},        [OB_SHORE_RITTER] = {2, NAN},
        [OB_SHORE_STOKER] = {1, NAN},       [OB_SHORE_THACKER] = {2, NAN},
        [OB_SHORE_UNIFORM_FLOW] = {1, NAN}, [OB_SHORE_SMOOTH_WAVE] = {2, NAN},
        [OB_SHORE_SOLITARY] = {2, NAN},
    };
    for (int preset = 0; request.preset && preset < OB_SHORE_PRESET_COUNT; preset++) {
        if (strcmp(request.preset, ob_shore_preset_names[preset]) == 0) {
            request.coarsen = quick[preset].coarsen;
            request.until = quick[preset].until;
        }
    }
    return request;
}

static ob_status run_case(model_run *run, const shore_request *request, shore_case *asked,
                          shore_case *quick, ob_error *error)
{
    const ob_status status = shore_case_create(run, request, asked, error);
    if (status == OB_TOO_LARGE && request->preset) {
        char name[64];
        snprintf(name, sizeof name, "%.20s coarsened by %g", request->preset, request->coarsen);
        return model_refuse_case(run, name, error);
    }
    OB_TRY(status);
    if (run->purpose != RUN_DUMP) {
        if (ob_shore_ticks(asked->scene.until) == 0)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--until 0 leaves nothing to compare; give a later end");
        asked->record.exercised = exercised_by(run, request->made_up, asked);
    }
    const shore_request smaller = quick_request(*request);
    if (run->purpose == RUN_SWEEP && smaller.coarsen > request->coarsen) {
        OB_TRY(shore_case_create(run, &smaller, quick, error));
        asked->record.stand_in = &quick->record;
    }
    return model_run_case(run, &asked->record, error);
}

static ob_status run_request(model_run *run, const shore_request *request, ob_error *error)
{
    shore_case asked = {0}, quick = {0};
    const ob_status status = run_case(run, request, &asked, &quick, error);
    shore_case_destroy(&quick);
    shore_case_destroy(&asked);
    return status;
}

static ob_status cases(model_run *run, ob_error *error)
{
    const ob_text_list *named = &run->call->arguments;
    const shore_made_up *made_up = run->covering ? run->covering->extra : NULL;
    if (named->count == 0 && (made_up || ((const shore_settings *)run->call->settings)->bed))
        return shore_each_size(run, (shore_request){.coarsen = 1, .until = NAN, .made_up = made_up},
                               run_request, error);
    const int usual = run->purpose == RUN_VERIFY ? OB_SHORE_PRESET_COUNT : 1;
    for (int i = 0; i < (named->count > 0 ? named->count : usual); i++) {
        const char *preset = named->count > 0 ? named->values[i] : ob_shore_preset_names[i];
        shore_request request = {.preset = preset, .coarsen = 1, .until = NAN};
        if (run->purpose != RUN_DUMP)
            request = quick_request(request);
        if (run->purpose == RUN_SWEEP)
            request.coarsen = 1;
        OB_TRY(shore_each_size(run, request, run_request, error));
    }
    return OB_OK;
}

static ob_status warm_up(void *side, ob_error *error)
{
    shore_solver *solver = side;
    const shore_settings *chosen = solver->inputs->record.run->call->settings;
    OB_TRY(shore_advance_both(solver, NULL, chosen->warm_up, error));
    solver->timed_from = solver->clock;
    return OB_OK;
}

static ob_status enqueue_step(void *side, long frame, ob_error *error)
{
    (void)frame;
    return ob_shore_enqueue_steps(((shore_solver *)side)->shore, OB_SHORE_MAX_TIME, 1, error);
}

/* Reading the clock also shows a run that has gone unstable, whose steps would take no time. */
static ob_status finish_steps(void *side, ob_error *error)
{
    shore_solver *solver = side;
    return ob_shore_read_clock(solver->shore, &solver->clock, error);
}

/* A step reads the bed, and reads and writes the depth and both discharges, at the least. */
enum { FLOOR_REALS_A_CELL = 7 };

static ob_status measure(const model_case *current, model_variant *variant, ob_error *error)
{
    (void)current;
    (void)error;
    const shore_solver *solver = variant->side;
    timed_case *timed = &variant->timed;
    timed->updates = ob_shore_cell_updates(solver->params);
    timed->floor_bytes =
        timed->updates * FLOOR_REALS_A_CELL * (solver->format == OB_FORMAT_FP64 ? 8 : 4);
    timed->simulated_seconds = (solver->clock.time - solver->timed_from.time) /
                               (double)(solver->clock.steps - solver->timed_from.steps);
    return OB_OK;
}

const model shore_model = {
    .usage = {"shore", shore_commands},
    .cases = cases,
    .stages = stages,
    .features = features,
    .covering = covering,
    .needs_fp64 = needs_fp64,
    .device = {shore_create_side, shore_advance_side, shore_read_side, shore_destroy_side},
    .reference = {shore_create_side, shore_advance_side, shore_read_side, shore_destroy_side},
    .tolerance = shore_tolerance,
    .steps = true,
    .advance_both = shore_advance_both,
    .check_stages = shore_check_run,
    .check_kernels = shore_check_steps,
    .self_test = shore_self_test,
    .memory_remedy = SHORE_MEMORY_REMEDY,
    .timing = {warm_up, enqueue_step, finish_steps, measure},
    .file = {.lay_out = shore_lay_out_file, .begin = shore_begin_file},
};
