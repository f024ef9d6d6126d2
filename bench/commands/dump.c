/* `dump`: fields from the device, the reference or both, in HDF5. */
#include "models/sea/surface/dump.h"
#include "cli/interrupt.h"
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/dump_fault.h"
#include "reference/sea/reference.h"
#include "sea/dispersion.h"
#include "stats/advice.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { SOURCE_DEVICE, SOURCE_REFERENCE, SOURCE_BOTH };
static const char *const source_names[] = {"device", "reference", "both", NULL};

typedef struct {
    const char *output;
    int source;
    const char *fields; /* NULL for all that the source has */
    const char *fault;
    bool with_surface;
    const char *surface_fields;
    ob_surface_settings surface;
} settings;

static const settings defaults = {.surface = OB_SURFACE_SETTINGS_DEFAULT};

static const ob_option options[] = {
    {OB_OPTION("output", OUTPUT, settings, output), .letter = 'o', .required = true,
     .help = "the HDF5 file"},
    {OB_OPTION("source", CHOICE, settings, source), .choices = source_names,
     .help = "what computes the sea; both adds the reference's variables as ref_NAME"},
    {OB_OPTION("fields", TEXT, settings, fields), .value_name = "NAME,...",
     .help = "the fields to write, else all; h0 and variance are always written"},
    {OB_OPTION("fault", TEXT, settings, fault), .value_name = "ID",
     .help = "plant one of the faults that check names, such as gain or time-reversed"},
    {OB_OPTION("surface", FLAG, settings, with_surface),
     .help = "also write all cascades summed on a window, as surface_NAME"},
    {OB_OPTION("surface-fields", TEXT, settings, surface_fields), .value_name = "NAME,...",
     .help = "the surface's fields to write, else all"},
    OB_SURFACE_OPTIONS(offsetof(settings, surface)),
    {0},
};

typedef struct {
    const cli_call *call;
    const settings *chosen;
    ob_device *device; /* NULL for the reference alone */
    ob_sea_config config;
    dump_source first, second; /* the second only with SOURCE_BOTH */
    dump_surface surface;      /* with no fields unless it was asked for */
    dump_fault fault;
    ob_h5_layout layout;
} dump;

static ob_status parse_fields(const char *text, ob_int_list *list, ob_error *error)
{
    const char *names[OB_FIELD_COUNT + 1] = {0};
    for (int i = 0; i < OB_FIELD_COUNT; i++)
        names[i] = ob_fields[i].name;
    return dump_parse_names("fields", text, names, list, error);
}

static ob_status choose_fields(dump *job, ob_error *error)
{
    const ob_run *run = &job->config.run;
    const bool is_minimal = run->layout == OB_LAYOUT_MINIMAL;
    ob_int_list listed = {0};
    OB_TRY(parse_fields(job->chosen->fields, &listed, error));
    bool *fields = job->first.fields;
    for (int i = 0; listed.count == 0 && i < OB_FIELD_COUNT; i++)
        fields[i] = !is_minimal || ob_fields[i].in_minimal_layout;
    for (int i = 0; i < listed.count; i++) {
        const ob_field_info *field = &ob_fields[listed.values[i]];
        if (is_minimal && !field->in_minimal_layout)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--fields: the minimal layout has no %s; use --layout full",
                           field->name);
        fields[listed.values[i]] = true;
    }
    memcpy(job->second.fields, fields, sizeof job->second.fields);
    return OB_OK;
}

static ob_status choose_surface(dump *job, ob_error *error)
{
    const settings *chosen = job->chosen;
    const ob_option *changed = ob_surface_options_differ(&chosen->surface, &defaults.surface);
    if (!chosen->with_surface && (changed || chosen->surface_fields))
        return OB_FAIL(error, OB_BAD_INPUT, "--%s does nothing by itself: add --surface",
                       changed ? changed->name : "surface-fields");
    if (!chosen->with_surface)
        return OB_OK;
    const ob_sea_params *params = &job->call->scenario->sea;
    job->surface.settings = ob_surface_options_resolve(&chosen->surface, params);
    OB_TRY(dump_surface_choose_fields(&job->surface, chosen->surface_fields, job->config.run.layout,
                                      error));
    const ob_status status = ob_host_require(
        dump_surface_host_bytes(&job->surface, params, chosen->source != SOURCE_DEVICE), error);
    if (status != OB_OK)
        ob_error_prefix(error, "with this --window-columns and --window-rows ");
    return status;
}

static ob_status choose_fault(dump *job, ob_error *error)
{
    if (!job->chosen->fault)
        return OB_OK;
    if (job->chosen->with_surface)
        return OB_FAIL(error, OB_BAD_INPUT, "--fault is planted in the tiles; leave out --surface");
    job->first.fault = &job->fault;
    return dump_fault_choose(job->chosen->fault, job->call->scenario->sea.n, &job->fault, error);
}

static void lay_out(dump *job)
{
    const ob_h5_type type = job->config.run.precision == OB_FP64 ? OB_H5_FLOAT64 : OB_H5_FLOAT32;
    ob_dump_add_coordinates(&job->layout, job->call->scenario);
    ob_dump_add_sea(&job->layout, job->first.prefix, job->first.fields, type);
    if (job->chosen->source == SOURCE_BOTH)
        ob_dump_add_sea(&job->layout, job->second.prefix, job->second.fields, OB_H5_FLOAT64);
    ob_dump_add_spectra(&job->layout, job->call->scenario);
    if (job->surface.fields)
        ob_dump_add_window(&job->layout, &job->surface.settings.window);
    ob_dump_add_surface(&job->layout, job->first.prefix, job->surface.fields, type);
    if (job->chosen->source == SOURCE_BOTH)
        ob_dump_add_surface(&job->layout, job->second.prefix, job->surface.fields, OB_H5_FLOAT64);
}

static ob_status write_from_device(dump *job, ob_error *error)
{
    ob_sea *sea = NULL;
    OB_TRY(ob_sea_create(job->device, &job->call->scenario->sea, &job->config, &sea, error));
    /* The surface comes first, as it may yet be refused. */
    ob_status status =
        job->surface.fields ? dump_surface_write(&job->surface, &job->first, sea, error) : OB_OK;
    if (status == OB_OK)
        status = dump_write_device(&job->first, sea, error);
    ob_sea_destroy(&sea);
    return status;
}

static ob_status write_from_reference(dump_source *source, dump_surface *surface, ob_error *error)
{
    OB_TRY(dump_write_reference(source, error));
    return surface->fields ? dump_surface_write(surface, source, NULL, error) : OB_OK;
}

static ob_status fill(dump *job, ob_h5_writer *writer, ob_error *error)
{
    const ob_scenario *scenario = job->call->scenario;
    job->first.writer = job->second.writer = writer;
    dump_describe_run(writer, source_names[job->chosen->source], &job->config, job->device,
                      cli_report_json(job->call->report));
    OB_TRY(ob_dump_write_scenario(writer, scenario, error));
    OB_TRY(ob_dump_write_coordinates(writer, scenario, job->device ? ob_band : ref_band, error));
    if (job->surface.fields)
        OB_TRY(ob_dump_write_surface_settings(writer, &job->surface.settings, error));
    /* The summary is of the first source alone. */
    dump_surface second_surface = job->surface;
    OB_TRY(job->device ? write_from_device(job, error)
                       : write_from_reference(&job->first, &job->surface, error));
    if (job->chosen->source == SOURCE_BOTH)
        OB_TRY(write_from_reference(&job->second, &second_surface, error));
    OB_TRY(cli_report_check(job->call->report, error));
    return dump_interrupt_check(error);
}

static ob_status write_file(dump *job, ob_error *error)
{
    ob_h5_writer *writer = NULL;
    OB_TRY(ob_h5_writer_create(job->chosen->output, &job->layout, &writer, error));
    const ob_status status = fill(job, writer, error);
    if (status == OB_OK)
        return ob_h5_writer_commit(&writer, error);
    ob_h5_writer_discard(&writer);
    return status;
}

static void summarise(const dump *job)
{
    cli_report *report = job->call->report;
    const ob_scenario *scenario = job->call->scenario;
    struct stat file = {0};
    stat(job->chosen->output, &file);
    json_t *fields = json_array();
    for (int i = 0; i < OB_FIELD_COUNT; i++)
        if (job->first.fields[i])
            json_array_append_new(fields, json_string(ob_fields[i].name));
    const double hs = 4 * sqrt(job->first.variance);
    cli_report_line(report, "File:   %s (%.2f MiB)", job->chosen->output,
                    (double)file.st_size / OB_MIB);
    cli_report_line(report, "Source: %s, %s", source_names[job->chosen->source],
                    ob_precision_names[job->config.run.precision]);
    cli_report_line(report, "Frames: %d (N %d, cascades %d, fields %zu)", scenario->time.count,
                    scenario->sea.n, scenario->sea.cascades, json_array_size(fields));
    cli_report_line(report, "Hs:     %.4f m, held by variance", hs);
    json_object_update_new(cli_report_json(report),
                           json_pack("{so sI si so so}", "file", ob_json_text(job->chosen->output),
                                     "bytes", (json_int_t)file.st_size, "frames",
                                     scenario->time.count, "fields", fields, "hs_represented",
                                     ob_json_number(hs)));
}

/* Settles the configuration, and refuses a case that is too large. */
static ob_status configure(dump *job, ob_error *error)
{
    const cli_call *call = job->call;
    const ob_sea_params *params = &call->scenario->sea;
    if (job->chosen->source != SOURCE_DEVICE)
        OB_TRY(ob_host_require(dump_host_bytes(params->n, true), error));
    if (!job->device) {
        job->config.run.precision = OB_FP64;
        return bench_warn_of_folds(call, error);
    }
    OB_TRY(bench_configure(call, job->device, params, call->run.plan, &job->config, error));
    /* The file is laid out before the sea is built, so that a full disk shows at once. */
    if (job->config.run.plan == OB_PLAN_FUSED)
        job->config.run.layout = OB_LAYOUT_FULL;
    return ob_sea_require(job->device, params, &job->config, dump_host_bytes(params->n, false),
                          error);
}

static ob_status dump_with(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    dump job = {
        .call = call,
        .chosen = call->settings,
        .device = device,
        .first = {.call = call, .prefix = ""},
        .second = {.call = call, .prefix = OB_DUMP_REFERENCE_PREFIX},
    };
    OB_TRY(configure(&job, error));
    OB_TRY(choose_fields(&job, error));
    OB_TRY(choose_surface(&job, error));
    OB_TRY(choose_fault(&job, error));
    lay_out(&job);
    OB_TRY(write_file(&job, error));
    OB_TRY(advise_on_sea(&call->scenario->sea, job.first.variance, call->warnings, error));
    summarise(&job);
    if (job.first.fault)
        dump_fault_summarise(&job.fault, call);
    if (job.surface.fields)
        dump_surface_summarise(&job.surface, call->report);
    *pass = true;
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    if (chosen->source == SOURCE_REFERENCE)
        bench_warn_of_frame_options(call, "with --source reference");
    dump_interrupt_watch();
    const ob_status status = chosen->source == SOURCE_REFERENCE
                                 ? dump_with(call, NULL, pass, error)
                                 : bench_with_device(call, dump_with, pass, error);
    dump_interrupt_unwatch();
    /* An interrupt also makes a kernel's build fail, and is then the true cause. */
    if (status != OB_OK)
        OB_TRY(dump_interrupt_check(error));
    return status;
}

const cli_command cli_dump = {
    .name = "dump",
    .summary = "write fields to HDF5",
    .example = "ocean-bench dump storm --time 0:10:0.5 --fields height,jacobian -o storm.h5",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
