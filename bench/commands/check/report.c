/* A diagnosis as text, JSON and JUnit. */
#include "commands/check/job.h"
#include "core/memory.h"

static const char *const verdict_names[] = {[DG_AGREES] = "pass",
                                            [DG_UNDECIDED] = "undecided",
                                            [DG_EXPLAINED] = "fault",
                                            [DG_UNEXPLAINED] = "unexplained"};

static json_t *report_channels(const check_job *job)
{
    static const cli_column columns[] = {{"channel", NULL, true},
                                         {"storage", NULL, true},
                                         {"error", NULL, false},
                                         {"residual", NULL, false},
                                         {"tolerance", NULL, false},
                                         {"verdict", NULL, true},
                                         {0}};
    cli_report *report = job->call->report;
    json_t *list = json_array();
    cli_table_begin(report, columns);
    for (int c = 0; c < job->input.channel_count; c++) {
        const dg_channel *channel = &job->input.channels[c];
        const dg_channel_result *row = &job->result->channels[c];
        cli_cell_text(report, "%s", channel->name);
        cli_cell_text(report, "%s", ob_format_names[channel->format]);
        cli_cell_optional(report, "%.1e", row->error);
        cli_cell_optional(report, "%.1e", row->residual);
        cli_cell_optional(report, "%.1e", row->tolerance);
        cli_cell_text(report, "%s", verdict_names[row->verdict]);
        json_array_append_new(list, json_pack("{ss ss so so so ss}", "name", channel->name,
                                              "storage", ob_format_names[channel->format], "error",
                                              ob_json_number(row->error), "residual",
                                              ob_json_number(row->residual), "tolerance",
                                              ob_json_number(row->tolerance), "verdict",
                                              verdict_names[row->verdict]));
        if (row->verdict == DG_AGREES || row->verdict == DG_UNDECIDED)
            cli_report_test(report, "check", channel->name,
                            row->verdict == DG_AGREES ? CLI_PASSED : CLI_SKIPPED, NULL);
    }
    cli_table_end(report);
    return list;
}

static json_t *report_octaves(const check_job *job)
{
    const bool is_error = job->scenario;
    const cli_column columns[] = {{"k from (rad/m)", NULL, false},
                                  {"wavelength (m)", NULL, false},
                                  {is_error ? "expected rms" : "rms (m)", NULL, false},
                                  {is_error ? "error rms" : "omega ratio", NULL, false},
                                  {0}};
    cli_report *report = job->call->report;
    const dg_result *result = job->result;
    json_t *list = json_array();
    if (result->octave_channel < 0)
        return list;
    const double tile =
        is_error ? job->scenario->sea.tiles[job->golden.cascade] : job->chosen->claim.tile_size;
    cli_report_line(report, "\nThe %s of %s by octave:", is_error ? "error" : "spectrum",
                    job->input.channels[result->octave_channel].name);
    cli_table_begin(report, columns);
    for (int i = 0; i < DG_OCTAVES && !isnan(result->octaves[i].expected); i++) {
        const dg_octave_result *octave = &result->octaves[i];
        const double wavelength = ldexp(tile, -i), k = 2 * M_PI / wavelength;
        cli_cell_number(report, "%.3g", k);
        cli_cell_number(report, "%.4g", wavelength);
        cli_cell_number(report, "%.2e", octave->expected);
        cli_cell_optional(report, is_error ? "%.2e" : "%.3f",
                          is_error ? octave->error : octave->frequency_ratio);
        json_array_append_new(list, json_pack("{sf sf so so so}", "k_min", k, "k_max", 2 * k, "rms",
                                              ob_json_number(octave->expected), "error",
                                              ob_json_number(octave->error), "frequency_ratio",
                                              ob_json_number(octave->frequency_ratio)));
    }
    cli_table_end(report);
    return list;
}

static void report_figures(const check_job *job)
{
    const dg_result *result = job->result;
    const struct {
        const char *key, *label, *units;
        double value;
    } figures[] = {
        {"hs", "Hs", " m", result->hs},
        {"hs_scatter", "Its relative scatter between seeds", "", result->hs_scatter},
        {"peak_wavelength", "Peak wavelength", " m", result->peak_wavelength},
        {"nyquist_share", "Share of the variance on the Nyquist lines", "", result->nyquist_share},
        {"choppiness", "Choppiness", "", result->choppiness},
        {"from", "Coming from", " degrees", result->from},
        {"frequency_ratio", "Omega over sqrt(g k tanh(k d))", "", result->frequency_ratio},
        {"residual", "Residual", "", result->residual},
    };
    cli_report *report = job->call->report;
    cli_report_line(report, "%s", "");
    for (int i = 0; i < OB_COUNT(figures); i++) {
        json_object_set_new(cli_report_json(report), figures[i].key,
                            ob_json_number(figures[i].value));
        if (isfinite(figures[i].value))
            cli_report_line(report, "%s: %.4g%s", figures[i].label, figures[i].value,
                            figures[i].units);
    }
}

static json_t *report_finding(const check_job *job, const dg_finding *finding)
{
    cli_report *report = job->call->report;
    const ob_fault_info *fault = &ob_faults[finding->fault];
    json_t *channels = json_array();
    dg_text names = {""};
    for (int c = 0; c < job->input.channel_count; c++) {
        if (!(finding->channels >> c & 1))
            continue;
        const char *name = job->input.channels[c].name;
        dg_append(&names, ", ", name);
        json_array_append_new(channels, json_string(name));
    }
    cli_report_line(report, "\n%s in %s: %s.", fault->id, names.text, finding->detail.text);
    cli_report_line(report, "  Fix: %s.", fault->remedy);
    cli_report_test(report, "check", dg_format("%s in %s", fault->id, names.text).text, CLI_FAILED,
                    finding->detail.text);
    json_t *entry = json_pack("{ss ss so ss}", "id", fault->id, "detail", finding->detail.text,
                              "channels", channels, "remedy", fault->remedy);
    if (isfinite(finding->value))
        json_object_set_new(entry, "value", json_real(finding->value));
    if (*finding->option.text) {
        cli_report_line(report, "  If it is meant, declare it with %s", finding->option.text);
        json_object_set_new(entry, "option", json_string(finding->option.text));
    }
    return entry;
}

static json_t *report_remarks(cli_report *report, const char *heading, const dg_remarks *remarks)
{
    json_t *list = json_array();
    if (remarks->count)
        cli_report_line(report, "%s", "");
    for (int i = 0; i < remarks->count; i++) {
        cli_report_line(report, "%s: %s", heading, remarks->lines[i].text);
        json_array_append_new(list, json_string(remarks->lines[i].text));
    }
    return list;
}

void check_report(const check_job *job)
{
    cli_report *report = job->call->report;
    const dg_result *result = job->result;
    const dg_input *input = &job->input;
    json_t *root = cli_report_json(report), *faults = json_array();
    const dg_text basis =
        job->scenario ? dg_format("against cascade %d of the golden vectors", job->golden.cascade)
                      : dg_format("by physics, on a tile of %g m", job->chosen->claim.tile_size);
    cli_report_line(report, "%d frame%s of %d x %d, judged %s\n", input->frame_count,
                    input->frame_count == 1 ? "" : "s", input->n, input->n, basis.text);
    if (job->scenario)
        json_object_set_new(root, "scenario", ob_scenario_to_json(job->scenario));
    json_object_set_new(root, "n", json_integer(input->n));
    json_object_set_new(root, "channels", report_channels(job));
    json_object_set_new(root, "octaves", report_octaves(job));
    report_figures(job);
    for (int i = 0; i < result->finding_count; i++)
        json_array_append_new(faults, report_finding(job, &result->findings[i]));
    json_object_set_new(root, "faults", faults);
    json_object_set_new(root, "notes", report_remarks(report, "note", &result->notes));
    json_object_set_new(root, "undecidable",
                        report_remarks(report, "undecidable", &result->undecidable));
    cli_report_line(report, "\n%s",
                    dg_result_passes(result) ? "PASS"
                    : result->finding_count  ? "FAIL"
                                             : "FAIL: nothing could be compared");
}
