/* `sweep`: verify each case, then time it. */
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/subject.h"
#include "models/sea/sweep/result.h"
#include "peers/peers.h"
#include "sea/surface/points.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    bool no_timing, peers;
    double seconds;
    int points;
} settings;

static const ob_option options[] = {
    {NO_TIMING_OPTION(settings)},
    {OB_OPTION("peers", FLAG, settings, peers),
     .help = "also the library pipelines: vkfft, cufft-transforms and fftw"},
    {OB_OPTION("points", INT, settings, points), .min = 1, .max = OB_MAX_POINTS,
     .value_name = "COUNT", .help = "also this many interpolated point queries on each fused case"},
    {SECONDS_OPTION(settings)},
    {0},
};

enum { MAX_SUBJECTS = OB_PLAN_COUNT + MAX_PEERS };

/* One sea of the scenario, with every plan and peer that runs it. */
typedef struct {
    const cli_call *call;
    sweep *done;
    verification job;
    subject subjects[MAX_SUBJECTS];
    int count, index;
} group;

static sweep_result *result_of(const group *current, const subject *timed)
{
    return &current->done->results[current->done->count + (timed - current->subjects)];
}

static ob_status time_batch(void *context, subject *subjects, int count, ob_error *error)
{
    const group *current = context;
    const settings *chosen = current->call->settings;
    contender contenders[MAX_SUBJECTS + CONTROL_COUNT] = {
        control_contender(&current->done->yardsticks, SHORT_CONTROL),
        control_contender(&current->done->yardsticks, LONG_CONTROL)};
    const subject *timed[MAX_SUBJECTS + CONTROL_COUNT] = {0};
    int taking_part = CONTROL_COUNT;
    /* The time of a wrong result means nothing. A peer's is shown beside its error all the same. */
    for (int i = 0; i < count; i++) {
        if (subjects[i].sea && (subject_passes(&subjects[i]) || subjects[i].config.peer)) {
            timed[taking_part] = &subjects[i];
            contenders[taking_part++] = sea_contender(subjects[i].sea);
        }
    }
    bool settled = false;
    if (taking_part > CONTROL_COUNT)
        OB_TRY(sample_in_turns(contenders, taking_part, chosen->seconds, &settled, error));
    for (int i = CONTROL_COUNT; i < taking_part; i++) {
        sweep_result *result = result_of(current, timed[i]);
        *result = (sweep_result){
            .params = *current->job.params,
            .config = timed[i]->config,
            .variant = peer_variant(timed[i]->sea),
            .timed = {.dispatches = timed[i]->dispatches,
                      .times = contenders[i].times,
                      .controls = {contenders[SHORT_CONTROL].times, contenders[LONG_CONTROL].times},
                      .settled = settled},
            .points = result->points};
        OB_TRY(sweep_measure_waits(current->job.device, timed[i]->sea, result, error));
    }
    return OB_OK;
}

/* The queries come first, because timing changes the sea. */
static ob_status use_batch(void *context, subject *subjects, int count, ob_error *error)
{
    const group *current = context;
    const settings *chosen = current->call->settings;
    for (subject *next = subjects; chosen->points > 0 && next < subjects + count; next++)
        if (subject_passes(next) && !next->config.peer && next->config.run.plan == OB_PLAN_FUSED)
            OB_TRY(sweep_points(&current->job, next, chosen->points,
                                chosen->no_timing ? NULL : &current->done->yardsticks,
                                chosen->seconds, &result_of(current, next)->points, error));
    return chosen->no_timing ? OB_OK : time_batch(context, subjects, count, error);
}

static void record_verdict(const group *current, const subject *judged)
{
    const check_filter end_to_end = {STAGE_END_TO_END, ANY};
    const check *worst = check_list_worst(&judged->checks, end_to_end);
    sweep_result *result = result_of(current, judged);
    result->params = *current->job.params;
    result->config = judged->config;
    result->timed.is_skipped = judged->refusal != OB_OK;
    result->timed.is_verified = subject_passes(judged);
    result->timed.rel_l2 = worst ? check_list_largest(&judged->checks, end_to_end).rel_l2 : NAN;
    result->timed.rel_l2_limit = worst ? worst->tolerance.rel_l2 : NAN;
    result->timed.dispatches = judged->dispatches;
    result->timed.device_bytes = judged->device_bytes;
    result->build_seconds = judged->build_seconds;
    if (result->timed.is_skipped)
        snprintf(result->timed.message, sizeof result->timed.message, "%.600s",
                 judged->reason.message);
    else if (!result->timed.is_verified)
        check_describe(check_list_worst(&judged->checks, (check_filter){ANY, ANY}),
                       result->timed.message, sizeof result->timed.message);
}

static void show_progress(void *context, long done, long total)
{
    const group *current = context;
    cli_report_progress(current->call->report, "sweeping", current->index * total + done,
                        ob_scenario_case_count(current->call->scenario) * total);
}

static ob_status sweep_group(const cli_call *call, ob_device *device, sweep *done, int index,
                             ob_error *error)
{
    const ob_sea_params params = ob_scenario_case(call->scenario, index);
    group current = {.call = call, .done = done, .index = index};
    current.job = (verification){.device = device,
                                 .params = &params,
                                 .times = &call->scenario->time,
                                 .use_batch = use_batch,
                                 .progress = show_progress,
                                 .context = &current};
    for (; current.count < bench_plan_count(call, &params); current.count++)
        OB_TRY(bench_configure(call, device, &params, call->plans.values[current.count],
                               &current.subjects[current.count].config, error));
    for (int i = 0; i < done->peer_count && params.waves == OB_WAVES_FFT; i++)
        current.subjects[current.count++].config =
            (ob_sea_config){.run = call->run, .peer = done->peers[i]};

    const ob_status status = verification_run(&current.job, current.subjects, current.count, error);
    for (int i = 0; i < current.count && status == OB_OK; i++)
        record_verdict(&current, &current.subjects[i]);
    subjects_clear(current.subjects, current.count);
    done->count += current.count;
    return status;
}

static ob_status measure_and_report(const cli_call *call, ob_device *device, sweep *done,
                                    bool *pass, ob_error *error)
{
    const int groups = ob_scenario_case_count(call->scenario);
    OB_TRY(OB_ALLOCATE(done->results, groups * MAX_SUBJECTS, error));
    if (done->is_timed)
        OB_TRY(yardsticks_measure(device, &done->yardsticks, error));
    for (int index = 0; index < groups; index++)
        OB_TRY(sweep_group(call, device, done, index, error));
    sweep_fit_overheads(done);
    sweep_print(done, call->report);
    sweep_to_json(done, cli_report_json(call->report));
    sweep_report_crossovers(done, call->report);

    int verified = 0, skipped = 0;
    bool has_plan = false; /* peers alone prove nothing of the kernels */
    bool lacks_points = done->has_points;
    for (int i = 0; i < done->count; i++) {
        lacks_points &= !done->results[i].points.rows[POINT_ROWS - 1].timed.is_verified;
        verified += done->results[i].timed.is_verified;
        has_plan |= done->results[i].timed.is_verified && !done->results[i].config.peer;
        skipped += done->results[i].timed.is_skipped;
    }
    *pass = has_plan && !lacks_points && verified + skipped == done->count;
    cli_report_line(call->report, "%s: %d verified, %d failed, %d skipped%s",
                    *pass ? "PASS" : "FAIL", verified, done->count - verified - skipped, skipped,
                    lacks_points ? "; no case's point queries passed" : "");
    return OB_OK;
}

static ob_status sweep_all(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    bool has_fused = false;
    for (int i = 0; i < call->plans.count; i++)
        has_fused |= call->plans.values[i] == OB_PLAN_FUSED;
    if (chosen->points > 0 && !has_fused)
        return OB_FAIL(error, OB_BAD_INPUT, "--points runs on the fused plan: add that to --plan");
    sweep done = {.has_points = chosen->points > 0, .is_timed = !chosen->no_timing};
    if (chosen->peers)
        done.peer_count = peers_available(device, &call->run, call->warnings, done.peers);
    const ob_status status = measure_and_report(call, device, &done, pass, error);
    yardsticks_destroy(&done.yardsticks);
    free(done.results);
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return bench_with_device(call, sweep_all, pass, error);
}

const cli_command cli_sweep = {
    .name = "sweep",
    .summary = "Verify, then time, over N, cascade count and plan",
    .example = "ocean-bench sweep --n 64..1024 --cascades 1..3 --plan all --json sweep.json",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_LISTS | CLI_CSV,
    .options = options,
    .defaults = &(const settings){.seconds = 1},
    .settings_size = sizeof(settings),
    .scenario_defaults = (const ob_setting[]){{"time", "0,1.5,100"}, {0}},
    .run = run,
};
