/* The sea's part in `dump`: its one case, and its file's axes, attributes and summary. */
#include "models/sea/surface/dump.h"
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/dump_fault.h"
#include "models/sea/hooks.h"
#include "scenario/dump/file.h"
#include "sea/dispersion.h"
#include "stats/advice.h"

#include <math.h>

static ob_status choose_fields(sea_case *sea, const char *text, ob_layout layout, ob_error *error)
{
    for (int id = 0; id < OB_FIELD_COUNT; id++) {
        if (text || (layout == OB_LAYOUT_MINIMAL && !ob_fields[id].in_minimal_layout))
            sea->fields[id].uses = 0;
    }
    ob_int_list listed = {0};
    OB_TRY(sea_parse_names("fields", text, ob_field_names, &listed, error));
    for (const int *id = listed.values; id < listed.values + listed.count; id++) {
        if (layout == OB_LAYOUT_MINIMAL && !ob_fields[*id].in_minimal_layout)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--fields: the minimal layout has no %s; use --layout full",
                           ob_field_names[*id]);
        sea->fields[*id].uses = FIELD_DUMPED;
    }
    return OB_OK;
}

static ob_status choose_fault(sea_case *sea, const sea_settings *chosen, dump_fault *fault,
                              ob_error *error)
{
    if (chosen->with_surface)
        return OB_FAIL(error, OB_BAD_INPUT, "--fault is planted in the tiles; leave out --surface");
    sea->fault = fault;
    for (int id = 0; id < OB_FIELD_COUNT; id++)
        sea->fields[id].uses |= FIELD_MAY_BE_NAN;
    return dump_fault_choose(chosen->fault, sea->params.n, fault, error);
}

/* Settles the configuration, and refuses a case that is too large. */
static ob_status configure(const model_run *run, ob_sea_config *config, ob_error *error)
{
    const cli_call *call = run->call;
    const ob_sea_params *params = &call->scenario->sea;
    const size_t planes = (size_t)params->n * params->n * 3 * sizeof(double);
    OB_TRY(bench_warn_of_folds(call, error));
    if (run->needs_reference)
        OB_TRY(ob_host_require(planes + ref_frame_bytes(params->n), error));
    if (!run->device) {
        bench_warn_of_frame_options(call, "with --source reference");
        return OB_OK;
    }
    OB_TRY(bench_configure(call, run->device, params, call->run.plan, config, error));
    /* The file is laid out before the sea is built. */
    if (config->run.plan == OB_PLAN_FUSED)
        config->run.layout = OB_LAYOUT_FULL;
    return ob_sea_require(run->device, params, config, planes, error);
}

ob_status sea_dump_case(model_run *run, ob_error *error)
{
    const sea_settings *chosen = run->call->settings;
    ob_sea_config config = {0};
    sea_case sea;
    surface_case surface;
    dump_fault fault = {0};
    sea_case_init(&sea, &run->call->scenario->sea, &run->call->scenario->time);
    sea.scenario = run->call->scenario;
    OB_TRY(configure(run, &config, error));
    OB_TRY(choose_fields(&sea, chosen->fields, config.run.layout, error));
    OB_TRY(surface_case_choose(&surface, run, config.run.layout, error));
    if (chosen->fault)
        OB_TRY(choose_fault(&sea, chosen, &fault, error));
    model_variant variant = {.config = &config};
    sea.current.variants = &variant;
    sea.current.variant_count = 1;
    sea.current.companion = chosen->with_surface ? &surface.current : NULL;
    const ob_status status = model_run_case(run, &sea.current, error);
    dump_fault_release(&fault);
    return status;
}

void sea_lay_out(const model_case *current, ob_h5_layout *layout)
{
    ob_dump_add_coordinates(layout, sea_case_of(current)->scenario);
    ob_dump_add_spectra(layout, sea_case_of(current)->scenario);
}

/* How the file was computed, for its attributes and its summary. */
static json_t *run_facts(const model_case *current)
{
    const ob_sea_config *config = current->run->device ? current->variants->config : NULL;
    const ob_run run = config ? config->run : (ob_run){0};
    return json_pack("{ss ss ss}", "plan", config ? ob_sea_config_name(config) : "none", "storage",
                     ob_storage_names[run.storage], "layout", ob_layout_names[run.layout]);
}

ob_status sea_begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error)
{
    const sea_case *sea = sea_case_of(current);
    json_t *facts = run_facts(current), *value = NULL;
    const char *name = NULL;
    json_object_foreach (facts, name, value)
        ob_h5_put_text(writer, NULL, name, json_string_value(value));
    json_decref(facts);
    if (sea->fault)
        ob_h5_put_text(writer, NULL, "fault", ob_faults[sea->fault->id].id);
    OB_TRY(ob_dump_write_scenario(writer, sea->scenario, error));
    return ob_dump_write_coordinates(writer, sea->scenario,
                                     current->run->device ? ob_band : ref_band, error);
}

double sea_dumped_variance(const sea_case *sea)
{
    double sum = 0;
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        sum += sea->variance[cascade];
    return sum;
}

ob_status sea_summarise_file(const model_case *current, ob_error *error)
{
    const sea_case *sea = sea_case_of(current);
    const cli_call *call = current->run->call;
    const double hs = 4 * sqrt(sea_dumped_variance(sea));
    json_t *fields = json_array();
    for (int id = 0; id < OB_FIELD_COUNT; id++)
        if (sea->fields[id].uses & FIELD_DUMPED)
            json_array_append_new(fields, json_string(ob_fields[id].name));
    cli_report_line(call->report, "Fields: %zu", json_array_size(fields));
    cli_report_line(call->report, "Hs:     %.4f m, held by variance", hs);
    json_object_update_new(cli_report_json(call->report), run_facts(current));
    json_object_update_new(
        cli_report_json(call->report),
        json_pack("{so so}", "fields", fields, "hs_represented", ob_json_number(hs)));
    if (sea->fault)
        dump_fault_summarise(sea->fault, call);
    return advise_on_sea(&sea->params, sea_dumped_variance(sea), call->warnings, error);
}
