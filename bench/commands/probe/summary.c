/* What the series come to: per point, and per cheap model. */
#include "commands/probe/job.h"
#include "sea/probe/terms.h"

#include <math.h>

static void tally_height(probe_tally *tally, double height, size_t index, const ob_times *times)
{
    const double departure = height - tally->mean;
    tally->mean += departure / (double)(index + 1);
    tally->squares += departure * (height - tally->mean);
    tally->lowest = index ? fmin(tally->lowest, height) : height;
    if (index == 0 || height > tally->highest) {
        tally->highest = height;
        tally->highest_index = (int)index;
    }
    if (tally->last < 0 && height >= 0) {
        const double now = ob_times_seconds(times, (int)index);
        const double step = now - ob_times_seconds(times, (int)index - 1);
        tally->last_crossing = now - step * height / (height - tally->last);
        if (tally->crossings++ == 0)
            tally->first_crossing = tally->last_crossing;
    }
    tally->last = height;
}

void probe_tally_block(probe_job *job)
{
    const probe_block *block = &job->block;
    const size_t points = job->setup.site_count, plane = block->times * points;
    for (size_t i = 0; i < plane; i++) {
        probe_tally *tally = &job->tallies[i % points];
        const double *value = block->values + i;
        tally_height(tally, *value, block->first + i / points, &job->call->scenario->time);
        if (job->setup.hull) {
            tally->pitch_squares += pow(value[OB_HULL_PITCH * plane], 2);
            tally->roll_squares += pow(value[OB_HULL_ROLL * plane], 2);
        } else {
            tally->folded += value[OB_PROBE_FOLDED * plane] != 0;
        }
    }
}

/* One number of a row, for the screen and the JSON. A count has no format. */
typedef struct {
    const char *heading, *key, *format;
    double value;
} figure;

enum { MOST_FIGURES = 14 };

static void begin_figures(cli_report *report, const figure *figures, cli_column *columns)
{
    for (; figures->key; figures++)
        *columns++ = (cli_column){.heading = figures->heading};
    cli_report_line(report, "%s", "");
}

static void put_figures(cli_report *report, const figure *figures, bool shown, json_t *object)
{
    for (; figures->key; figures++) {
        const bool is_count = !figures->format;
        json_object_set_new(object, figures->key,
                            is_count ? json_integer((json_int_t)figures->value)
                                     : ob_json_number(figures->value));
        if (shown)
            cli_cell_optional(report, is_count ? "%.0f" : figures->format, figures->value);
    }
}

static double crossing_period(const probe_tally *tally, const ob_times *times)
{
    if (!times->is_range || tally->crossings < 2)
        return NAN;
    return fabs(tally->last_crossing - tally->first_crossing) / (double)(tally->crossings - 1);
}

static void summarise_points(const probe_job *job)
{
    cli_report *report = job->call->report;
    const ob_times *times = &job->call->scenario->time;
    cli_column columns[MOST_FIGURES] = {0};
    json_t *list = json_array();
    for (size_t i = 0; i < job->setup.site_count; i++) {
        const probe_tally *tally = &job->tallies[i];
        const ob_probe *probe = &job->sites[i].probe;
        const figure folded = {"folded", "folded", NULL, (double)tally->folded};
        const figure pitch = {"pitch rms", "pitch_rms", "%.3f",
                              sqrt(tally->pitch_squares / times->count)};
        const figure roll = {"roll rms", "roll_rms", "%.3f",
                             sqrt(tally->roll_squares / times->count)};
        const figure figures[MOST_FIGURES] = {
            {"point", "point", NULL, (double)i},
            {"x", "x", "%.10g", probe->x},
            {"y", "y", "%.10g", probe->y},
            {"z", "z", "%.10g", probe->z},
            {"Hs m", "hs", "%.4f",
             job->plan.duration > 0 ? 4 * sqrt(tally->squares / times->count) : NAN},
            {"Tz s", "tz", "%.3f", crossing_period(tally, times)},
            {"mean m", "mean", "%.4f", tally->mean},
            {"lowest m", "min", "%.4f", tally->lowest},
            {"highest m", "max", "%.4f", tally->highest},
            {"at s", "max_time", "%.7g", ob_times_seconds(times, tally->highest_index)},
            job->setup.hull ? pitch : folded,
            job->setup.hull ? roll : (figure){0},
        };
        if (i == 0) {
            begin_figures(report, figures, columns);
            cli_table_begin(report, columns);
        }
        json_t *object = json_object();
        put_figures(report, figures, i < MOST_SCREEN_ROWS, object);
        json_array_append_new(list, object);
    }
    cli_table_end(report);
    if (job->setup.site_count > MOST_SCREEN_ROWS)
        cli_report_line(report, "and %zu more points, which --json lists",
                        job->setup.site_count - MOST_SCREEN_ROWS);
    json_object_set_new(cli_report_json(report), "points", list);
}

static void summarise_cheap_models(const probe_job *job, double variance)
{
    cli_report *report = job->call->report;
    cli_column columns[MOST_FIGURES] = {{"cheap model", NULL, true}};
    json_t *list = json_array();
    for (const probe_cheap *cheap = job->cheap; cheap < job->cheap + job->cheap_count; cheap++) {
        const figure figures[] = {
            {"limit", "limit", "%g", cheap->model.limit},
            {"waves", "waves", NULL, (double)cheap->waves},
            {"variance share", "variance_share", "%.4f", cheap->variance / variance},
            {"left out rms m", "left_out_rms", "%.4f", sqrt(fmax(variance - cheap->variance, 0))},
            {"error rms m", "error_rms", "%.4f",
             sqrt(cheap->error_squares / (double)probe_sample_count(job))},
            {"worst m", "error_max", "%.4f", cheap->worst_error},
            {0},
        };
        if (cheap == job->cheap) {
            begin_figures(report, figures, columns + 1);
            cli_table_begin(report, columns);
        }
        json_t *object = json_pack("{ss}", "model", cheap->option);
        cli_cell_text(report, "%s", cheap->option);
        put_figures(report, figures, true, object);
        json_array_append_new(list, object);
    }
    if (job->cheap_count > 0)
        cli_table_end(report);
    json_object_set_new(cli_report_json(report), "cheap_models", list);
}

static void describe_run(const probe_job *job, double variance, long folded)
{
    const ob_hull_params *hull = job->setup.hull;
    json_t *root = cli_report_json(job->call->report);
    json_object_update_new(
        root, json_pack("{ss ss ss si sf sI so so so so}", "probe", probe_kind(job), "synthesis",
                        ob_wave_source_names[job->plan.source], "precision",
                        ob_precision_names[job->call->run.precision], "times",
                        job->call->scenario->time.count, "duration", job->plan.duration, "waves",
                        (json_int_t)job->plan.waves.count, "hs_realised",
                        ob_json_number(4 * sqrt(variance)), "hs_scatter",
                        ob_json_number(job->plan.duration > 0 ? job->scatter : NAN), "folded",
                        hull ? json_null() : json_integer(folded), "file",
                        ob_json_text(job->chosen->output)));
    if (hull)
        json_object_set_new(root, "hull",
                            json_pack("{ss sf sf sf sf sf}", "model",
                                      ob_hull_model_names[hull->model], "length", hull->length,
                                      "beam", hull->beam, "heading", hull->heading, "damping",
                                      hull->damping, "step_hz", hull->step_hz));
}

static void describe_regular_wave(const probe_job *job)
{
    const ob_component *first = job->plan.waves.items;
    const double k = hypot(first->kx, first->ky), length = 2 * M_PI / k;
    const double limit = ob_breaking_height(length, job->plan.params->depth);
    const double *given = job->chosen->probes.regular.values;
    json_object_set_new(cli_report_json(job->call->report), "regular",
                        json_pack("{sf sf sf sf sf}", "height", given[0], "period", given[1],
                                  "wavelength", length, "speed", first->omega / k,
                                  "breaking_height", limit));
    cli_report_line(job->call->report,
                    "\nThe wave is %.6g m long and travels at %.6g m/s. At that length it would "
                    "break at a height of %.3g m.",
                    length, first->omega / k, limit);
}

static void describe_sea(const probe_job *job, double variance)
{
    cli_report *report = job->call->report;
    const ob_probe_plan *plan = &job->plan;
    const ob_design_params *design = &plan->design;
    const bool is_second = design->theory == OB_THEORY_SECOND_ORDER;
    const bool is_stretched = is_second || design->theory == OB_THEORY_LINEAR;
    const size_t paired = ob_paired_count(design, &plan->waves);
    json_object_update_new(
        cli_report_json(report),
        json_pack("{ss ss? so so sI sb}", "theory", ob_theory_names[design->theory], "stretching",
                  is_stretched ? ob_stretching_names[design->stretching] : NULL, "record_length",
                  ob_json_number(job->setup.period > 0 ? job->setup.period : NAN), "pair_cutoff",
                  ob_json_number(is_second ? design->cutoff : NAN), "paired_waves",
                  (json_int_t)paired, "transformed",
                  job->exact.sampler && ob_sampler_transforms(job->exact.sampler)));
    if (plan->source == OB_FROM_REGULAR) {
        describe_regular_wave(job);
        return;
    }
    cli_report_line(report, "\nThe sea has %zu waves, with an Hs of %.4f m over all places.",
                    plan->waves.count, 4 * sqrt(variance));
    if (is_second && isfinite(design->cutoff))
        cli_report_line(report, "Of those, the %zu up to %.4g rad/s take part in the second order.",
                        paired, design->cutoff);
    if (job->chosen->probes.current.count > 0)
        cli_report_line(report, "On the current, its periods are those seen at a fixed point.");
}

void probe_summarise(const probe_job *job)
{
    cli_report *report = job->call->report;
    const double variance = ob_components_variance(&job->plan.waves);
    long folded = 0;
    for (size_t i = 0; i < job->setup.site_count; i++)
        folded += job->tallies[i].folded;
    describe_run(job, variance, folded);
    summarise_points(job);
    summarise_cheap_models(job, variance);
    describe_sea(job, variance);
    if (job->plan.duration > 0 && !isnan(job->scatter))
        cli_report_line(report,
                        "Its Hs at one point over %g s scatters by about %.1f %% between seeds%s.",
                        job->plan.duration, 100 * job->scatter,
                        job->plan.source == OB_FROM_TILES
                            ? "; tiles hold fewer frequencies than --synthesis record"
                            : "");
    if (probe_sample_count(job) > MOST_SCREEN_ROWS && !job->chosen->output &&
        !cli_table_has_csv(report))
        cli_report_line(report, "--csv FILE or -o FILE.h5 keeps the %zu samples.",
                        probe_sample_count(job));
    probe_advise_on_series(job, variance);
    if (folded > 0)
        ob_warn(job->call->warnings,
                "the surface folds over at %ld of %zu samples, where it has no single height: see "
                "the field folded, or lower --choppiness",
                folded, probe_sample_count(job));
}
