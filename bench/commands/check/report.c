/* Each cascade's tables and figures, and the verdict. */
#include "commands/check/job.h"
#include "core/memory.h"

static const char *const verdict_names[] = {[DG_AGREES] = "pass",
                                            [DG_UNDECIDED] = "undecided",
                                            [DG_EXPLAINED] = "fault",
                                            [DG_UNEXPLAINED] = "unexplained",
                                            [DG_ACCEPTED] = "accepted"};

dg_text check_place(const check_job *job, int cascade)
{
    return job->cascades.count > 1 && cascade < job->cascades.count
               ? dg_format(" of cascade %d", job->cascades.indices[cascade])
               : (dg_text){""};
}

/* The ids of a channel's findings, and why they stand if its error is within the tolerance. */
static dg_text explain_row(const check_job *job, const dg_result *result, int channel)
{
    const dg_channel_result *row = &result->channels[channel];
    dg_text why = {""};
    for (int i = 0; i < result->finding_count; i++)
        if (result->findings[i].channels >> channel & 1 &&
            !strstr(why.text, ob_faults[result->findings[i].fault].id))
            dg_append(&why, ", ", ob_faults[result->findings[i].fault].id);
    if (*why.text && row->error <= row->tolerance)
        dg_append(&why, " ",
                  job->chosen.golden
                      ? "(judged sample by sample, which the rms error does not show)"
                      : "(judged apart: the error is only the misfit to the height)");
    if (row->verdict == DG_AGREES && row->error > row->tolerance)
        return dg_format("(the error comes from a choice that is noted below)");
    return why;
}

static json_t *report_channels(const check_job *job, int cascade)
{
    static const cli_column columns[] = {{"channel", NULL, true},    {"storage", NULL, true},
                                         {"error", NULL, false},     {"residual", NULL, false},
                                         {"tolerance", NULL, false}, {"verdict", NULL, true},
                                         {"why", NULL, true},        {0}};
    cli_report *report = job->call->report;
    const dg_input *input = &job->cascades.inputs[cascade];
    json_t *list = json_array();
    cli_table_begin(report, columns);
    for (int c = 0; c < input->channel_count; c++) {
        const dg_channel *channel = &input->channels[c];
        const dg_channel_result *row = &job->results[cascade].channels[c];
        const char *storage =
            channel->storage ? channel->storage : ob_sample_type_names[channel->format];
        const dg_text why = explain_row(job, &job->results[cascade], c);
        cli_cell_text(report, "%s", channel->name);
        cli_cell_text(report, "%s", storage);
        cli_cell_optional(report, "%.1e", row->error);
        cli_cell_optional(report, "%.1e", row->residual);
        cli_cell_optional(report, "%.1e", row->tolerance);
        cli_cell_text(report, "%s", verdict_names[row->verdict]);
        cli_cell_text(report, "%s", why.text);
        json_array_append_new(list,
                              json_pack("{ss ss so so so ss ss}", "name", channel->name, "storage",
                                        storage, "error", ob_json_number(row->error), "residual",
                                        ob_json_number(row->residual), "tolerance",
                                        ob_json_number(row->tolerance), "verdict",
                                        verdict_names[row->verdict], "why", why.text));
        if (row->verdict == DG_AGREES || row->verdict == DG_UNDECIDED)
            cli_report_test(report, "check",
                            dg_format("%s%s", channel->name, check_place(job, cascade).text).text,
                            row->verdict == DG_AGREES ? CLI_PASSED : CLI_SKIPPED, NULL);
    }
    cli_table_end(report);
    return list;
}

static json_t *report_sectors(cli_report *report, const double shares[DG_SECTORS], bool is_shown)
{
    json_t *list = isnan(shares[0]) ? json_null() : json_array();
    dg_text text = {""};
    for (int i = 0; i < DG_SECTORS && !isnan(shares[0]); i++) {
        dg_append(&text, " ", dg_format("%3.0f", 100 * shares[i]).text);
        json_array_append_new(list, ob_json_number(shares[i]));
    }
    if (is_shown)
        cli_cell_text(report, "%s", *text.text ? text.text : "-");
    return list;
}

static json_t *report_octaves(const check_job *job, int cascade)
{
    const bool is_error = job->chosen.golden, has_spectrum = job->claim.has_spectrum;
    const cli_column columns[] = {{"k from (rad/m)", NULL, false},
                                  {"wavelength (m)", NULL, false},
                                  {is_error ? "expected rms" : "rms (m)", NULL, false},
                                  {is_error ? "error rms" : "omega ratio", NULL, false},
                                  {has_spectrum ? "expected rms" : NULL, NULL, false},
                                  {"% at 0 45 90 135", NULL, false},
                                  {"expected %", NULL, false},
                                  {0}};
    cli_report *report = job->call->report;
    const dg_input *input = &job->cascades.inputs[cascade];
    const dg_result *result = &job->results[cascade];
    json_t *list = json_array();
    if (result->octave_channel < 0)
        return list;
    cli_report_line(report, "\nThe %s of %s by octave:", is_error ? "error" : "spectrum",
                    is_error || input->stage == OB_PORT_FIELDS
                        ? input->channels[result->octave_channel].name
                        : "the height");
    cli_table_begin(report, columns);
    for (int i = 0; i < DG_OCTAVES && !isnan(result->octaves[i].expected); i++) {
        const dg_octave_result *octave = &result->octaves[i];
        const double wavelength = ldexp(fmax(input->tile[0], input->tile[1]), -i),
                     k = 2 * M_PI / wavelength;
        cli_cell_number(report, "%.3g", k);
        cli_cell_number(report, "%.4g", wavelength);
        cli_cell_number(report, "%.2e", octave->expected);
        cli_cell_optional(report, is_error ? "%.2e" : "%.3f",
                          is_error ? octave->error : octave->frequency_ratio);
        if (has_spectrum)
            cli_cell_optional(report, "%.2e", octave->wanted);
        json_t *sectors = report_sectors(report, octave->sectors[0], has_spectrum);
        json_array_append_new(
            list,
            json_pack("{sf sf so so so so so so}", "k_min", k, "k_max", 2 * k, "rms",
                      ob_json_number(octave->expected), "error", ob_json_number(octave->error),
                      "frequency_ratio", ob_json_number(octave->frequency_ratio), "expected_rms",
                      ob_json_number(octave->wanted), "sectors", sectors, "expected_sectors",
                      report_sectors(report, octave->sectors[1], has_spectrum)));
    }
    cli_table_end(report);
    return list;
}

static void report_figures(cli_report *report, const dg_result *result, json_t *object)
{
    const struct {
        const char *key, *label, *units;
        double value;
    } figures[] = {
        {"hs", "Hs", " m", result->hs},
        {"hs_scatter", "Its relative scatter between seeds", "", result->hs_scatter},
        {"hs_expected", "The scenario's Hs in this band", " m", result->hs_expected},
        {"gain", "Height of the short waves over the scenario's", "", result->gain},
        {"peak_wavelength", "Peak wavelength", " m", result->peak_wavelength},
        {"spectrum_slope", "Slope of Psi beyond the peak, as a power of k", "",
         result->spectrum_slope},
        {"k_min", "Waves from k", " rad/m", result->k_low},
        {"k_max", "Waves up to k", " rad/m", result->k_high},
        {"samples_per_shortest_wave", "Samples to the shortest wave", "", result->samples_per_wave},
        {"nyquist_share", "Share of the variance on the Nyquist lines", "", result->nyquist_share},
        {"choppiness", "Choppiness", "", result->choppiness},
        {"from", "Coming from", " degrees", result->from},
        {"downwind_share", "Share of the variance that runs into one half plane", "",
         result->downwind_share},
        {"frequency_ratio", "Omega over sqrt(g k tanh(k d))", "", result->frequency_ratio},
        {"foam_coverage", "Mean foam", "", result->foam_coverage},
        {"residual", "Residual", "", result->residual},
    };
    cli_report_line(report, "%s", "");
    for (int i = 0; i < OB_COUNT(figures); i++) {
        json_object_set_new(object, figures[i].key, ob_json_number(figures[i].value));
        if (isfinite(figures[i].value))
            cli_report_line(report, "%s: %.4g%s", figures[i].label, figures[i].value,
                            figures[i].units);
    }
}

static json_t *report_cascade(const check_job *job, int cascade)
{
    const dg_input *input = &job->cascades.inputs[cascade];
    const int index = job->cascades.indices[cascade];
    const dg_text tile = input->tile[0] == input->tile[1]
                             ? dg_format("%g", input->tile[0])
                             : dg_format("%g x %g", input->tile[0], input->tile[1]);
    const dg_text basis = job->chosen.golden
                              ? dg_format("against cascade %d of the golden vectors", index)
                              : dg_format("by physics, on a tile of %s m", tile.text);
    cli_report_line(job->call->report, "%s%d frame%s%s of %d x %d, judged %s\n",
                    cascade ? "\n" : "", input->frame_count, input->frame_count == 1 ? "" : "s",
                    check_place(job, cascade).text, input->n, input->rows, basis.text);
    json_t *object = json_pack("{si sf sf si si}", "cascade", index, "tile_size", input->tile[0],
                               "tile_size_y", input->tile[1], "n", input->n, "rows", input->rows);
    json_object_set_new(object, "channels", report_channels(job, cascade));
    json_object_set_new(object, "octaves", report_octaves(job, cascade));
    report_figures(job->call->report, &job->results[cascade], object);
    return object;
}

bool check_report(const check_job *job)
{
    cli_report *report = job->call->report;
    const dg_result *joint = check_joint(job);
    json_t *root = cli_report_json(report), *cascades = json_array();
    int faults = dg_result_faults(joint);
    bool passes = faults == 0, is_doubtful = false;
    double residual = NAN;
    if (job->chosen.golden || job->claim.has_spectrum)
        json_object_set_new(root, "scenario", ob_scenario_to_json(job->scenario));
    for (int i = 0; i < job->cascades.count; i++) {
        json_array_append_new(cascades, report_cascade(job, i));
        faults += dg_result_faults(&job->results[i]);
        passes &= dg_result_passes(&job->results[i]);
        is_doubtful |= job->results[i].is_doubtful;
        residual = fmax(residual, job->results[i].residual);
    }
    json_object_update(root, json_array_get(cascades, 0));
    json_object_set_new(root, "cascades", cascades);
    if (job->cascades.count > 1) {
        json_object_update_new(root, json_pack("{so so so}", "hs", ob_json_number(joint->hs),
                                               "hs_scatter", ob_json_number(joint->hs_scatter),
                                               "residual", ob_json_number(residual)));
        if (isfinite(joint->hs))
            cli_report_line(report, "\nHs of all %d cascades: %.4g m", job->cascades.count,
                            joint->hs);
    }
    check_report_findings(job);
    const char *verdict = passes        ? "PASS"
                          : faults      ? "FAIL"
                          : is_doubtful ? "UNDECIDED: a measurement speaks against a pass"
                                        : "FAIL: nothing could be compared";
    cli_report_line(report, "\n%s", verdict);
    if (!passes && !faults)
        cli_report_test(report, "check", "verdict", CLI_FAILED, verdict);
    return passes;
}
