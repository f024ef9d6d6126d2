/* `stats --theory`: the crests of records at a point, against Rayleigh and Forristall. */
#include "cli/ranks.h"
#include "commands/stats/parts.h"
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"
#include "sea/probe/plan.h"
#include "stats/advice.h"
#include "stats/crests.h"

#include <stdlib.h>

/* Sampling then takes about 0.1 % off a crest. */
enum { SAMPLES_A_MEAN_PERIOD = 64, MOST_SAMPLES = 1 << 26 };
enum { USUAL_RECORDS = 20, USUAL_SECONDS = 10800, MOST_RECORDS = 1000000 };

static const double shares[] = {0.5, 0.1, 0.01, 0.001, 0.0001};

typedef struct {
    int ensemble;
    ob_probe_settings probes;
} settings;

static const ob_option options[] = {
    {OB_OPTION("ensemble", INT, settings, ensemble), .min = 1, .max = MOST_RECORDS,
     .value_name = "COUNT",
     .help = "how many records, from --seed upwards, each of three hours or --record-length; "
             "mpirun shares them out"},
    {0},
};

typedef struct {
    const cli_call *call;
    ob_sea_params params; /* with the seed in hand */
    ob_probe_settings chosen;
    ob_probe_plan plan;
    ob_instrument_setup setup;
    crest_laws laws;
    int64_t *ticks;
    double *heights;
    crest_tally tally;
} survey;

static ob_status plan_records(survey *job, ob_error *error)
{
    const ob_warnings *warnings = job->call->warnings;
    if (job->chosen.theory == OB_THEORY_STREAM)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--theory stream is one regular wave, and has no statistics; use probe");
    if (job->params.loop_period > 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a record that loops has the same crests again and again; set --loop-period "
                       "none");
    if (isnan(job->chosen.record_length))
        job->chosen.record_length = USUAL_SECONDS;
    const double period = job->chosen.record_length;
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(&job->params, &spectrum, error));
    if (spectrum.m0 == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "a flat sea has no crests; give a wind or an Hs");
    job->laws = crest_laws_of(&spectrum);
    const double samples = ceil(SAMPLES_A_MEAN_PERIOD * period / job->laws.tm01);
    if (samples > MOST_SAMPLES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a record of %g s needs %.0f samples, and the limit is %d: lower "
                       "--record-length, and raise --ensemble",
                       period, samples, MOST_SAMPLES);
    OB_TRY(ob_probe_plan_read(&job->chosen, &job->params, period, warnings, &job->plan, error));
    if (job->call->scenario->time.count > 1)
        ob_warn(warnings, "time has no effect here; --record-length sets how long a record is");
    if (job->chosen.current.count > 0)
        ob_warn(warnings, "the laws of Rayleigh and Forristall take no account of the current");
    bench_warn_of_frame_options(job->call, "on records, which sum the waves directly");
    OB_TRY(advise_on_record(&job->params, period, warnings, error));

    job->setup.time_count = (size_t)samples;
    OB_TRY(OB_ALLOCATE(job->ticks, job->setup.time_count, error));
    for (size_t i = 0; i < job->setup.time_count; i++)
        job->ticks[i] = llround((double)i / samples * period * OB_TICKS_PER_SECOND);
    return OB_ALLOCATE(job->heights, job->setup.time_count, error);
}

static ob_status read_heights(survey *job, ob_sampler *sampler, ob_error *error)
{
    const size_t block = ob_sampler_block_times(sampler), total = job->setup.time_count;
    for (size_t first = 0; first < total; first += block)
        OB_TRY(ob_sampler_read(sampler, job->ticks + first, ob_least(block, total - first),
                               job->heights + first, error));
    return OB_OK;
}

/* The first record speaks for all in the warnings, and a rank's first has the kernels tested. */
static ob_status add_record(survey *job, int index, ob_error *error)
{
    const ob_warnings *warnings = index == 0 ? job->call->warnings : NULL;
    job->params.seed = job->call->scenario->sea.seed + (uint64_t)index;
    OB_TRY(ob_probe_plan_waves(&job->plan, NULL, warnings, error));
    ob_probe_plan_apply(&job->plan, &job->setup);
    if (job->plan.design.theory != OB_THEORY_CHOPPY)
        ob_probe_plan_advise(&job->plan, NULL, 0, warnings);
    if (job->tally.records == 0)
        OB_TRY(probe_self_test(job->call, &job->setup, error));
    ob_sampler *sampler = NULL;
    OB_TRY(ob_sampler_create(&job->setup, &job->plan.waves, OB_READ_HEIGHTS, &sampler, error));
    const ob_status status = read_heights(job, sampler, error);
    ob_sampler_destroy(&sampler);
    OB_TRY(status);
    if (!crest_tally_add(&job->tally, job->heights, job->setup.time_count, job->laws.hs))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the record of seed %llu strays beyond %d Hs, so this theory does not hold "
                       "here: use deeper water, a lower sea or --theory linear",
                       (unsigned long long)job->params.seed, CREST_BINS / CREST_BINS_PER_HS);
    return cli_report_check(job->call->report, error);
}

static ob_status add_records(survey *job, ob_error *error)
{
    const ob_probe_settings *chosen = &job->chosen;
    const int64_t records = ((const settings *)job->call->settings)->ensemble;
    const double task[] = {chosen->theory, chosen->record_length, chosen->pair_cutoff,
                           job->plan.design.current_x, job->plan.design.current_y};
    OB_TRY(stats_match_ranks(job->call, &job->setup.device->info, (int)records, task,
                             OB_COUNT(task), job->call->warnings, error));
    /* Rounded up, so that rank 0, which reports, has the first record. */
    const cli_rank *rank = cli_ranks_own();
    const int first = (int)((records * rank->index + rank->count - 1) / rank->count);
    const int end = (int)((records * (rank->index + 1) + rank->count - 1) / rank->count);
    for (int index = first; index < end; index++) {
        cli_report_progress(job->call->report, "records", index - first, end - first);
        OB_TRY(add_record(job, index, error));
    }
    cli_ranks_add((int64_t *)&job->tally, sizeof job->tally / sizeof(int64_t));
    return OB_OK;
}

static json_t *tabulate_crests(const survey *job)
{
    static const cli_column columns[] = {{"exceeded by", "share", false},
                                         {"crest m", "measured", false},
                                         {"Rayleigh", "rayleigh", false},
                                         {"Forristall", "forristall", false},
                                         {0}};
    cli_report *report = job->call->report;
    json_t *rows = json_array();
    cli_table_begin(report, columns);
    for (int i = 0; i < OB_COUNT(shares); i++) {
        const double cells[] = {shares[i], crest_tally_height(&job->tally, shares[i], job->laws.hs),
                                crest_law_height(job->laws.rayleigh, shares[i]),
                                crest_law_height(job->laws.forristall, shares[i])};
        json_t *row = json_object();
        for (int j = 0; j < OB_COUNT(cells); j++) {
            cli_cell_optional(report, j == 0 ? "%g" : "%.3f", cells[j]);
            json_object_set_new(row, columns[j].csv_name, ob_json_number(cells[j]));
        }
        json_array_append_new(rows, row);
    }
    cli_table_end(report);
    return rows;
}

static void describe(const survey *job)
{
    cli_report *report = job->call->report;
    const crest_laws *laws = &job->laws;
    const crest_tally *tally = &job->tally;
    const crest_means means = crest_tally_means(tally, laws->hs);
    const char *theory = ob_theory_names[job->plan.design.theory];
    const char *fit = laws->is_long_crested ? "long-crested" : "short-crested";
    cli_report_line(report, "%lld records of %g s under the %s theory have %lld crests.",
                    (long long)tally->records, job->plan.period, theory, (long long)tally->crests);
    cli_report_line(report,
                    "Their Hs is %.3f m, their mean level %.4f m, and a record's highest crest "
                    "averages %.3f m.",
                    means.hs, means.mean_level, means.highest);
    cli_report_line(report,
                    "The spectrum has Hs %.3f m and Tm01 %.2f s; Forristall's %s fit takes S1 %.4f "
                    "and Ur %.4f.",
                    laws->hs, laws->tm01, fit, laws->steepness, laws->ursell);
    cli_report_line(report, "%s", "");
    json_object_update_new(
        cli_report_json(report),
        json_pack("{ss sI sf sI sf sf sf sf sf ss sf sf so}", "theory", theory, "records",
                  (json_int_t)tally->records, "record_length", job->plan.period, "crest_count",
                  (json_int_t)tally->crests, "hs", means.hs, "mean_level", means.mean_level,
                  "highest_crest_mean", means.highest, "hs_target", laws->hs, "tm01_target",
                  laws->tm01, "forristall_fit", fit, "forristall_steepness", laws->steepness,
                  "forristall_ursell", laws->ursell, "crests", tabulate_crests(job)));
}

static ob_status survey_on(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    static const ob_site origin = {0};
    survey job = {
        .call = call,
        .params = call->scenario->sea,
        .chosen = ((const settings *)call->settings)->probes,
        .setup = {.device = device, .run = &call->run, .sites = &origin, .site_count = 1}};
    job.setup.params = &job.params;
    ob_status status = plan_records(&job, error);
    if (status == OB_OK)
        status = add_records(&job, error);
    if (status == OB_OK)
        describe(&job);
    ob_probe_plan_free(&job.plan);
    free(job.ticks);
    free(job.heights);
    *pass = status == OB_OK;
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return bench_with_device(call, survey_on, pass, error);
}

const cli_command stats_records_form = {
    .name = "stats",
    .arguments = "--theory NAME",
    .summary = "Set the crests of records at a point against Rayleigh and Forristall",
    .example = "ocean-bench stats --theory second-order --spectrum jonswap --hs 12 --tp 14 "
               "--depth 200",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_CSV | CLI_RANKS | CLI_LONG_CRESTED,
    .options = options,
    .tables =
        (const cli_option_table[]){{NULL, ob_theory_options, offsetof(settings, probes)}, {0}},
    .defaults = &(const settings){USUAL_RECORDS, OB_PROBE_SETTINGS_DEFAULT},
    .settings_size = sizeof(settings),
    .run = run,
};
