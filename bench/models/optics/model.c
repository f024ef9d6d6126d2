#include "models/optics/model.h"

#include "core/memory.h"
#include "models/optics/checks.h"
#include "models/optics/options.h"
#include "scenario/dump/model.h"

enum { FRAMES_A_SECOND = 60 };

static void name_case(optics_case *named, optics_case_kind kind)
{
    const ob_picture_params *picture = &named->inputs.picture;
    char sea[48] = "", time[32] = "";
    if (kind != CASE_BEACH)
        snprintf(sea, sizeof sea, " n=%d cascades=%d", named->inputs.sea.n,
                 named->inputs.sea.cascades);
    if (!named->base.times)
        snprintf(time, sizeof time, " t=%.9g", named->base.end);
    snprintf(named->base.name, sizeof named->base.name, "%s %dx%d samples=%d%s%s",
             optics_case_names[kind], picture->width, picture->height, picture->samples, sea, time);
}

/* The kernels are the same at every size, so a sweep verifies a small picture and times a large. */
static ob_status run_picture(model_run *run, optics_case_kind kind, double seconds, ob_error *error)
{
    optics_inputs inputs;
    optics_case current, small;
    OB_TRY(optics_inputs_of(run, kind, &inputs, error));
    if (run->purpose == RUN_SWEEP) {
        optics_inputs checked = inputs;
        checked.look.size = OPTICS_CHECKED_SIZE;
        checked.foam.law.step_hz = OPTICS_CHECKED_FOAM_HZ;
        OB_TRY(optics_case_init(&small, &checked, seconds, error));
        inputs.look.keeps_tones = false;
        inputs.lanes = 0;
    }
    OB_TRY(optics_case_init(&current, &inputs, seconds, error));
    current.base.stand_in = run->purpose == RUN_SWEEP ? &small.base : NULL;
    current.base.times = run->purpose == RUN_DUMP ? &run->call->scenario->time : NULL;
    current.base.exercised = optics_exercised(&current.inputs);
    name_case(&current, kind);
    return model_run_case(run, &current.base, error);
}

static ob_status check_options(const cli_call *call, ob_error *error)
{
    int width = 0, height = 0;
    if (call->run.precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "--precision: the optics are fp32 only; leave it out");
    return render_parse_size(((const optics_settings *)call->settings)->size, &width, &height,
                             error);
}

static ob_status cases(model_run *run, ob_error *error)
{
    const ob_int_list *kinds = &((const optics_settings *)run->call->settings)->cases;
    const ob_times *times = &run->call->scenario->time;
    if (run->purpose == RUN_DUMP && (kinds->count != 1 || kinds->values[0] == CASE_FUNCTIONS))
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "--cases: a dump holds one picture; choose sea, underwater, shallows or beach");
    for (int i = 0; i < kinds->count; i++) {
        if (kinds->values[i] == CASE_FUNCTIONS) {
            model_case functions = {"functions", .exercised = optics_exercised(NULL)};
            OB_TRY(model_run_case(run, &functions, error));
            continue;
        }
        for (int time = 0; time < (run->purpose == RUN_VERIFY ? times->count : 1); time++)
            OB_TRY(run_picture(run, kinds->values[i], ob_times_seconds(times, time), error));
    }
    return OB_OK;
}

/* The drawing of the beach is checked on the preset's own breakers, unless the case is a covering
 * one. Two runs of that surf part ways, so it cannot be compared end to end. */
static bool draws_the_preset(const optics_inputs *inputs)
{
    return inputs->look.view == VIEW_BEACH && inputs->rigour == OPTICS_USUAL;
}

static ob_status check_stages(model_case *current, void *reference, int cascade, ob_error *error)
{
    (void)reference, (void)cascade;
    model_variant *only = current->variants;
    return draws_the_preset(current->inputs) ? OB_OK
                                             : optics_check_drawing(only->side, &only->rows, error);
}

static ob_status check_preset(const model_case *current, check_rows *rows, ob_error *error)
{
    optics_inputs inputs = *(const optics_inputs *)current->inputs;
    inputs.lanes = 0;
    const model_case preset = {.inputs = &inputs, .run = current->run};
    void *side = NULL;
    ob_status status = optics_device_create(&preset, NULL, &side, error);
    if (status == OB_OK)
        status = optics_device_advance(side, 0, current->end, error);
    if (status == OB_OK)
        status = optics_check_drawing(side, rows, error);
    if (side)
        optics_device_destroy(side);
    return status;
}

static ob_status check_kernels(model_case *current, model_variant *variant, ob_error *error)
{
    if (current->inputs)
        return draws_the_preset(current->inputs)
                   ? check_preset(current->stand_in ? current->stand_in : current, &variant->rows,
                                  error)
                   : OB_OK;
    OB_TRY(optics_check_functions(current->run->device, &variant->rows, error));
    return optics_check_search(current->run->device, &variant->rows, error);
}

/* Beyond this many samples the reference's sea would take seconds, so a flat one is drawn. */
enum { MOST_SELF_TEST_SAMPLES = 1 << 19 };

/* Only what shapes a program is the user's, since an extreme sea magnifies rounding. */
ob_status optics_self_test(const cli_call *call, ob_device *device, const render_look *look,
                           const ob_sea_params *sea, const ob_sea_config *config, ob_error *error)
{
    ob_picture_params wanted;
    OB_TRY(render_look_resolve(look, &wanted, error));
    const render_view side = wanted.camera.position[2] > 0 ? VIEW_SEA : VIEW_UNDERWATER;
    optics_inputs inputs = {
        .look = RENDER_LOOK_DEFAULT(look->view == VIEW_BEACH ? VIEW_BEACH : side, "16x10"),
        .sea = render_ripples(&(render_coast){RENDER_COAST_DEFAULT(1)}),
        .config = *config,
        .foam = {{.threshold = 1, .width = 0.3, .rate = 4, .lifetime = 0.25, .step_hz = 1},
                 {1, {OB_MIN_N}}},
        .lanes = PRESCRIBED_LANES,
        .rigour = OPTICS_SELF_TEST,
        .is_flat = (double)sea->n * sea->n * sea->cascades > MOST_SELF_TEST_SAMPLES};
    inputs.look.samples = 1;
    inputs.look.lobe = look->lobe;
    inputs.sea.n = sea->n;
    inputs.sea.cascades = sea->cascades;
    inputs.sea.bands = sea->bands;
    inputs.sea.band_edge = fmin(inputs.sea.band_edge, sea->n / 16.0);
    inputs.sea.depth = 6;
    inputs.sea.systems[0].hs = inputs.is_flat ? 0 : 0.4;
    optics_case small;
    OB_TRY(optics_case_init(&small, &inputs, 1.5, error));
    return model_self_test(&optics_model, call, device, &small.base, error);
}

static ob_status self_test(const model_case *current, ob_error *error)
{
    const optics_inputs *inputs = current->inputs;
    return optics_self_test(current->run->call, current->run->device, &inputs->look, &inputs->sea,
                            &inputs->config, error);
}

static ob_status enqueue(void *side, long frame, ob_error *error)
{
    const double start = ((const optics_device *)side)->start;
    return optics_device_advance(side, 0, start + (double)frame / FRAMES_A_SECOND, error);
}

/* The first frame spins the foam up. */
static ob_status warm_up(void *side, ob_error *error)
{
    return enqueue(side, -1, error);
}

static ob_status finish(void *side, ob_error *error)
{
    return ob_device_finish(((const optics_device *)side)->drawing->device, error);
}

static ob_status measure(const model_case *current, model_variant *variant, ob_error *error)
{
    (void)error;
    variant->timed.updates = (double)model_field_samples(&current->fields[OPTICS_RED]);
    return OB_OK;
}

static void lay_out(const model_case *current, ob_h5_layout *layout)
{
    const model_field *red = &current->fields[OPTICS_RED];
    ob_h5_layout_add(
        layout, "",
        &(ob_h5_row){"row", "1", "pixels from the top", OB_H5_INT32, .length = (size_t)red->rows});
    ob_h5_layout_add(layout, "",
                     &(ob_h5_row){"column", "1", "pixels from the left", OB_H5_INT32,
                                  .length = (size_t)red->columns});
}

static ob_status begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error)
{
    const optics_inputs *inputs = current->inputs;
    const model_field *red = &current->fields[OPTICS_RED];
    int32_t indices[OB_MAX_PICTURE_SIDE];
    for (int i = 0; i < OB_COUNT(indices); i++)
        indices[i] = i;
    OB_TRY(ob_h5_write(writer, "row", (ob_h5_span){0, (size_t)red->rows}, OB_H5_INT32, indices,
                       error));
    OB_TRY(ob_h5_write(writer, "column", (ob_h5_span){0, (size_t)red->columns}, OB_H5_INT32,
                       indices, error));
    json_t *scenario = json_pack("{ss}", "case", current->name);
    if (inputs->look.view != VIEW_BEACH) {
        const ob_foam_params *law = &inputs->foam.law;
        json_object_update_new(scenario, ob_scenario_to_json(current->run->call->scenario));
        json_object_update_new(scenario, json_pack("{sf sf sf sf sf si}", "foam-threshold",
                                                   law->threshold, "foam-width", law->width,
                                                   "foam-rate", law->rate, "foam-lifetime",
                                                   law->lifetime, "foam-step-hz", law->step_hz,
                                                   "foam-samples", inputs->foam.samples.values[0]));
    }
    const ob_status status = ob_dump_write_model(writer, "optics", scenario, error);
    json_decref(scenario);
    return status;
}

// clang-format off
static const char *const stages[] = {
    "fresnel", "rays", "absorption", "lip", "ggx", "blinn-phong", "glints", "sky", "lighting",
    "patterns", "tone-map", "search", STAGE_INITIAL, OPTICS_STAGE_MAPS, "picture", "edges",
    STAGE_END_TO_END, STAGE_RERUN, STAGE_LATE, NULL};
// clang-format on

const model optics_model = {
    .usage = {"optics", optics_commands},
    .cases = cases,
    .check_options = check_options,
    .stages = stages,
    .features = optics_features,
    .covering = optics_covering,
    .device = {optics_device_create, optics_device_advance, optics_device_read,
               optics_device_destroy},
    .reference = {optics_reference_create, optics_reference_advance, optics_reference_read,
                  optics_reference_destroy},
    .tolerance = optics_tolerance,
    .excuse = optics_excuse,
    .check_stages = check_stages,
    .check_kernels = check_kernels,
    .self_test = self_test,
    .memory_remedy = "lower --n, --cascades, --foam-samples, --size or --samples",
    .timing = {warm_up, enqueue, finish, measure},
    .file = {.lay_out = lay_out, .begin = begin_file},
};
