#include "models/optics/options.h"

#include "core/text.h"

#include <string.h>

const char *const optics_case_names[] = {"functions", "sea",   "underwater",
                                         "shallows",  "beach", NULL};

/* Between them the cases see the bed from both sides, glints, foam and both lobes. */
static const struct {
    const char *look;
    double deepest; /* m */
} pictures[CASE_COUNT] = {
    [CASE_SEA] = {"view=sea", INFINITY},
    [CASE_UNDERWATER] = {"view=underwater pitch=17", 6},
    [CASE_SHALLOWS] = {"heading=262 pitch=-25 fov=25 lobe=ggx", 4},
    [CASE_BEACH] = {"view=beach camera=7,25,1.2 heading=185 pitch=-12 fov=60", INFINITY},
};

static ob_status take_look_option(char *item, void *look, ob_error *error)
{
    char *value = item + strcspn(item, "=");
    *value++ = '\0';
    return ob_option_parse(ob_option_find(render_look_options, item), value, look, error);
}

ob_status optics_inputs_of(const model_run *run, optics_case_kind kind, optics_inputs *inputs,
                           ob_error *error)
{
    const cli_call *call = run->call;
    const optics_settings *chosen = call->settings;
    const optics_variation *variation = run->covering ? run->covering->extra : NULL;
    *inputs = (optics_inputs){.look = RENDER_LOOK_DEFAULT(VIEW_SEA, chosen->size),
                              .sea = call->scenario->sea,
                              .config = {.run = {.plan = OB_PLAN_FUSED, .shape = call->run.shape}},
                              .foam = chosen->foam,
                              .lanes = PRESCRIBED_LANES};
    inputs->look.samples = chosen->samples;
    inputs->look.keeps_tones = true;
    inputs->sea.depth = fmin(inputs->sea.depth, pictures[kind].deepest);
    OB_TRY(ob_text_split(pictures[kind].look, " ", take_look_option, &inputs->look, error));
    if (!variation) {
        if (kind == CASE_BEACH)
            inputs->sea = render_ripples(&(render_coast){RENDER_COAST_DEFAULT(1)});
        return OB_OK;
    }
    inputs->rigour = OPTICS_COVERING;
    inputs->lanes = variation->lanes ? variation->lanes : inputs->lanes;
    inputs->config.run.storage = variation->stores_fp16 ? OB_STORAGE_FP16 : OB_STORAGE_NATIVE;
    return ob_text_split(variation->look, " ", take_look_option, &inputs->look, error);
}

static const ob_option options[] = {
    {OB_OPTION("cases", CHOICES, optics_settings, cases), .choices = optics_case_names,
     .help = "the optical functions by themselves, and pictures"},
    {OB_OPTION("size", TEXT, optics_settings, size), .value_name = "WxH",
     .help = "of the pictures"},
    {OB_OPTION("samples", INT, optics_settings, samples), OB_SAMPLES_RANGE,
     .help = "rays along each side of a pixel"},
    {0},
};

static const cli_option_table tables[] = {
    {"Foam", render_foam_options, offsetof(optics_settings, foam)}, {0}};
static const ob_setting scenario_defaults[] = {{"time", "1.5"}, {0}};

#define OPTICS_COMMAND(command, its_size, its_foam, ...)                                           \
    .name = (command), .groups = CLI_SCENARIO | CLI_KERNELS, .options = options, .tables = tables, \
    .defaults =                                                                                    \
        &(const optics_settings){{__VA_ARGS__}, its_size, RENDER_DEFAULT_SAMPLES, its_foam},       \
    .settings_size = sizeof(optics_settings), .scenario_defaults = scenario_defaults

static const cli_command verify = {
    OPTICS_COMMAND("verify", OPTICS_CHECKED_SIZE, RENDER_FOAM_AT(OPTICS_CHECKED_FOAM_HZ),
                   CASE_COUNT,
                   {CASE_FUNCTIONS, CASE_SEA, CASE_UNDERWATER, CASE_SHALLOWS, CASE_BEACH}),
    .summary = "Compare the optical functions and small pictures with their reference",
    .example = "ocean-bench verify --model optics --cases functions,sea --details",
};

static const cli_command sweep = {
    OPTICS_COMMAND("sweep", "1920x1080", RENDER_FOAM_DEFAULT, 1, {CASE_SEA}),
    .summary = "Verify a small picture, then time the frames of a film at 60 Hz",
    .example = "ocean-bench sweep --model optics --cases sea,underwater --size 320x180",
};

static const cli_command dump = {
    OPTICS_COMMAND("dump", OPTICS_CHECKED_SIZE, RENDER_FOAM_AT(OPTICS_CHECKED_FOAM_HZ), 1,
                   {CASE_SEA}),
    .summary = "Write the unrounded colours of one of verify's pictures to HDF5",
    .example = "ocean-bench dump --model optics --cases underwater --source both -o picture.h5",
};

const cli_command *const optics_commands[] = {&verify, &sweep, &dump, NULL};
