#include "harness/verify.h"

#include "harness/verdicts.h"

#include <string.h>

typedef struct {
    verdicts all; /* first, since the run's context stands for both */
    const verify_settings *chosen;
    const char *model_name;               /* of the covering cases; NULL for all */
    json_t *unexercised;                  /* phrases */
    int changed_precision, changed_shape; /* covering cases that were fitted to the device */
    int left_out;
    bool pass;
} verification;

static void list_unexercised(verification *v, const model *checked, bool with_name)
{
    for (int i = 0; checked->features && checked->features[i]; i++)
        if (!(v->all.exercised >> i & 1))
            json_array_append_new(v->unexercised,
                                  json_sprintf("%s%s%s", with_name ? checked->usage.name : "",
                                               with_name ? ": " : "", checked->features[i]));
}

static void show_unexercised(const verification *v, const char *ending)
{
    char line[2048] = "";
    for (size_t i = 0; i < json_array_size(v->unexercised); i++)
        snprintf(line + strlen(line), sizeof line - strlen(line), "%s%s", i ? ", " : "",
                 json_string_value(json_array_get(v->unexercised, i)));
    if (*line)
        cli_report_line(v->all.report, "Not exercised: %s%s.", line, ending);
}

static ob_status verify_cases(model_run *run, ob_error *error)
{
    verification *v = run->context;
    verdicts_begin(&v->all, run);
    const ob_status status = run->model->cases(run, error);
    verdicts_end(&v->all);
    OB_TRY(status);
    list_unexercised(v, run->model, false);
    if (!run->unexercised_remedy)
        json_array_append_new(v->unexercised, json_string("the other models"));
    if (v->all.failed == 0)
        show_unexercised(v, run->unexercised_remedy ? run->unexercised_remedy
                                                    : "; verify --all covers them");
    char scope[16];
    snprintf(scope, sizeof scope, " in %s", ob_precision_names[run->call->run.precision]);
    v->pass = verdicts_conclude(&v->all, scope, true);
    return OB_OK;
}

static bool is_listed(const char *list, const char *name)
{
    for (size_t length = 0; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
    }
    return false;
}

/* A covering case may narrow the device's limits, for itself alone. */
static ob_status verify_covering_case(const cli_call *call, void *context, ob_error *error)
{
    model_run run = *(const model_run *)context;
    verification *v = run.context;
    ob_device_info *info = &run.device->info;
    cli_call fitted = *call;
    if (!info->has_fp64 && run.model->needs_fp64 && run.model->needs_fp64(run.covering)) {
        v->left_out++;
        return OB_OK;
    }
    if (!info->has_fp64)
        fitted.run.precision = OB_FP32;
    /* A driver that turns work-items into vectors takes many minutes over vectors of ours. */
    if (info->is_simt && !info->is_gpu)
        fitted.run.shape = OB_SHAPE_GPU;
    v->changed_precision += fitted.run.precision != call->run.precision;
    v->changed_shape += call->run.shape == OB_SHAPE_CPU && fitted.run.shape != OB_SHAPE_CPU;
    const ob_device_info whole = *info;
    if (call->device.max_work_group > 0 &&
        (size_t)call->device.max_work_group < whole.max_work_group)
        info->max_work_group = (size_t)call->device.max_work_group;
    if (call->device.max_local_bytes > 0 &&
        (size_t)call->device.max_local_bytes < whole.local_bytes)
        info->local_bytes = (size_t)call->device.max_local_bytes;
    run.call = &fitted;
    const ob_status status = run.model->cases(&run, error);
    *info = whole;
    return status;
}

static const model *model_at(const model_run *run, int index)
{
    return (const model *)run->call->program->models[index];
}

static bool is_chosen(const verification *v, const model *candidate)
{
    return !v->model_name || strcmp(v->model_name, candidate->usage.name) == 0;
}

static ob_status verify_covering_cases(model_run *run, ob_error *error)
{
    verification *v = run->context;
    v->all.exercised = 0;
    for (run->covering = run->model->covering; run->covering && run->covering->name;
         run->covering++) {
        if ((v->chosen->only && !is_listed(v->chosen->only, run->covering->name)) ||
            (v->chosen->fail_fast && v->all.failed > 0))
            continue;
        const ob_status status =
            cli_call_within(run->call, "verify", run->model->usage.name, run->covering->arguments,
                            verify_covering_case, run, error);
        if (status != OB_OK)
            ob_error_prefix(error, "covering case %s: ", run->covering->name);
        OB_TRY(status);
    }
    list_unexercised(v, run->model, true);
    return OB_OK;
}

static ob_status verify_models(model_run *run, ob_error *error)
{
    verification *v = run->context;
    ob_status status = OB_OK;
    verdicts_begin(&v->all, NULL);
    for (int i = 0; status == OB_OK && (run->model = model_at(run, i)); i++)
        status = is_chosen(v, run->model) ? verify_covering_cases(run, error) : OB_OK;
    verdicts_end(&v->all);
    OB_TRY(status);
    if (v->changed_precision > 0)
        ob_warn(run->call->warnings, "the device has no fp64, so %d cases ran in fp32",
                v->changed_precision);
    if (v->left_out > 0)
        ob_warn(run->call->warnings, "the device has no fp64, so %d cases were left out",
                v->left_out);
    if (v->changed_shape > 0)
        ob_warn(
            run->call->warnings,
            "the driver makes its own vectors, so %d cases for the CPU shape ran in the GPU shape",
            v->changed_shape);
    const bool ran_all = !v->chosen->only &&
                         v->changed_precision + v->changed_shape + v->left_out == 0 &&
                         v->all.failed == 0;
    if (v->all.failed == 0)
        show_unexercised(v, ran_all ? ", though the covering cases should reach them" : "");
    v->pass = verdicts_conclude(&v->all, "", !ran_all || json_array_size(v->unexercised) == 0);
    return OB_OK;
}

static ob_status check_names(const model_run *run, ob_error *error)
{
    const verification *v = run->context;
    const char *only = v->chosen->only;
    char models[128] = "";
    int known = 0, found = 0, listed = only != NULL;
    for (const char *c = only; c && *c; c++)
        listed += *c == ',';
    for (int i = 0; model_at(run, i); i++) {
        const model *next = model_at(run, i);
        snprintf(models + strlen(models), sizeof models - strlen(models), "%s%s", i ? ", " : "",
                 next->usage.name);
        known += is_chosen(v, next);
        for (int j = 0; only && is_chosen(v, next) && next->covering && next->covering[j].name; j++)
            found += is_listed(only, next->covering[j].name);
    }
    if (known == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "--model: verify has no model '%s'; choose from %s",
                       v->model_name, models);
    if (found < listed)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "--only: '%s' names a case that does not exist, or one twice; take the names "
            "from verify --all --list",
            only);
    return OB_OK;
}

static void list_covering_cases(const model_run *run)
{
    static const keyed_column columns[] = {{"model", .key = "model"},
                                           {"covering case", .key = "covering"},
                                           {"options", .key = "options"},
                                           {0}};
    cli_report *report = run->call->report;
    json_t *cases = json_array();
    keyed_table table = {0};
    keyed_table_add(&table, columns, ON_SCREEN_AND_CSV);
    cli_table_begin(report, table.columns);
    for (int i = 0; model_at(run, i); i++) {
        const model *next = model_at(run, i);
        for (const model_covering_case *listed = next->covering;
             is_chosen(run->context, next) && listed && listed->name; listed++) {
            json_t *row = json_pack("{ss ss ss}", "model", next->usage.name, "covering",
                                    listed->name, "options", listed->arguments);
            keyed_table_row(&table, report, row, NULL);
            json_array_append_new(cases, row);
        }
    }
    cli_table_end(report);
    json_object_set_new(cli_report_json(report), "covering_cases", cases);
}

static ob_status verify(model_run *run, ob_status (*work)(model_run *run, ob_error *error),
                        bool *pass, ob_error *error)
{
    verification *v = run->context;
    v->unexercised = json_array();
    const ob_status status = model_with_device(run, work, error);
    json_object_set_new(cli_report_json(run->call->report), "not_exercised", v->unexercised);
    *pass = v->pass;
    return status;
}

ob_status harness_verify(const cli_call *call, const verify_settings *chosen, bool *pass,
                         ob_error *error)
{
    verification v = {{call->report, .details = chosen->details}, .chosen = chosen};
    model_run run = {call,
                     .purpose = RUN_VERIFY,
                     .needs_reference = true,
                     .model = model_of(call),
                     .visit = verdicts_add_case,
                     .context = &v};
    return verify(&run, verify_cases, pass, error);
}

ob_status harness_verify_all(const cli_call *call, const char *name, const verify_settings *chosen,
                             bool *pass, ob_error *error)
{
    verification v = {{call->report, .details = chosen->details}, chosen, .model_name = name};
    model_run run = {call, .purpose = RUN_VERIFY, .needs_reference = true,
                     .visit = verdicts_add_case, .context = &v};
    OB_TRY(check_names(&run, error));
    if (!chosen->list)
        return verify(&run, verify_models, pass, error);
    list_covering_cases(&run);
    *pass = true;
    return OB_OK;
}
