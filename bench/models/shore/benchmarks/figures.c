#include "models/shore/benchmarks/figures.h"

#include "io/json.h"
#include "models/shore/benchmarks/flume.h"

#include <limits.h>
#include <math.h>

/* Repeated laboratory runs at one wave height differ by up to 14 %. */
#define LAB_SCATTER 0.15

/* Of the laboratory's 77 runs, which are sorted by wave height. */
enum { LAB_STRIDE = 6, LAB_COARSEN = 4 };

enum {
    LAKE,
    BASIN,
    RITTER,
    STOKER,
    THACKER,
    UNIFORM_FLOW,
    SMOOTH_WAVE,
    SOLITARY,
    LABORATORY,
    PHASE_SPEED,
    SHOALING,
    BAR,
    BREAKER,
    SHOAL
};

const char *const shore_benchmark_names[] = {
    "lake",         "basin",       "ritter",   "stoker",     "thacker",
    "uniform-flow", "smooth-wave", "solitary", "laboratory", "phase-speed",
    "shoaling",     "bar",         "breaker",  "shoal",      NULL};

bool shore_figure_passes(const shore_figure *figure)
{
    return figure->bound == FIGURE_AT_MOST ? figure->value <= figure->limit
           : figure->bound == FIGURE_AT_LEAST
               ? figure->value >= figure->limit
               : figure->bound == FIGURE_SKIPPED || !isnan(figure->value);
}

void shore_figures_add(shore_figures *found, shore_figure figure)
{
    found->figures[found->count++] = figure;
}

json_t *shore_figures_add_curve(shore_figures *found, const char *name)
{
    json_t *curve = json_pack("{ss s[] s[] s[]}", "name", name, "at", "computed", "expected");
    return json_array_append_new(found->curves, curve) == 0 ? curve : NULL;
}

void shore_curve_add(json_t *curve, double at, double computed, double expected)
{
    json_array_append_new(json_object_get(curve, "at"), ob_json_number(at));
    json_array_append_new(json_object_get(curve, "computed"), ob_json_number(computed));
    json_array_append_new(json_object_get(curve, "expected"), ob_json_number(expected));
}

static ob_status measure_lake(const shore_examination *exam, shore_benchmark benchmark,
                              shore_figures *found, ob_error *error)
{
    const double limit = exam->is_double ? 1e-12 : 1e-5;
    double speed = NAN;
    benchmark.coarsen = exam->lake_coarsen;
    OB_TRY(shore_benchmark_lake(&benchmark, &speed, error));
    shore_figures_add(found, (shore_figure){"speed", "greatest speed in 10 s, m/s", speed,
                                            FIGURE_AT_MOST, limit});
    benchmark.fault = SHORE_NAIVE_SLOPE;
    OB_TRY(shore_benchmark_lake(&benchmark, &speed, error));
    shore_figures_add(found, (shore_figure){"naive_speed", "the same with the naive bed slope",
                                            speed, FIGURE_AT_LEAST, 1e-3});
    return OB_OK;
}

static ob_status measure_basin(const shore_examination *exam, shore_benchmark benchmark,
                               shore_figures *found, ob_error *error)
{
    shore_basin_result result;
    OB_TRY(shore_benchmark_basin(&benchmark, &result, error));
    shore_figures_add(found,
                      (shore_figure){"volume_drift", "drift of the volume", result.volume_drift,
                                     FIGURE_AT_MOST, exam->is_double ? 1e-12 : 1e-5});
    shore_figures_add(found, (shore_figure){"least_depth", "least depth, m", result.least_depth,
                                            FIGURE_AT_LEAST, 0});
    return OB_OK;
}

/* A front or a shock holds any scheme near order 1. */
static ob_status measure_convergence(int which, shore_benchmark benchmark, shore_figures *found,
                                     ob_error *error)
{
    static const struct {
        ob_shore_preset preset;
        double greatest_error, least_order;
    } cases[] = {
        [RITTER] = {OB_SHORE_RITTER, SHORE_FULLSWOF_RITTER, 0.9},
        [STOKER] = {OB_SHORE_STOKER, 1e-3, 0.9},
        [THACKER] = {OB_SHORE_THACKER, SHORE_FULLSWOF_THACKER, 1},
        [SMOOTH_WAVE] = {OB_SHORE_SMOOTH_WAVE, 3e-5, 1.8},
    };
    shore_convergence result;
    OB_TRY(shore_benchmark_convergence(&benchmark, cases[which].preset, &result, error));
    shore_figures_add(found,
                      (shore_figure){"error",
                                     which == SMOOTH_WAVE ? "mean change from half the cells, m"
                                                          : "mean depth error, m",
                                     result.error, FIGURE_AT_MOST, cases[which].greatest_error});
    shore_figures_add(found, (shore_figure){"order", "order", result.order, FIGURE_AT_LEAST,
                                            cases[which].least_order});
    benchmark.order = 1;
    OB_TRY(shore_benchmark_convergence(&benchmark, cases[which].preset, &result, error));
    shore_figures_add(found, (shore_figure){"first_order_error", "first-order scheme: error, m",
                                            result.error, FIGURE_SHOWN, NAN});
    shore_figures_add(found, (shore_figure){"first_order_order", "first-order scheme: order",
                                            result.order, FIGURE_SHOWN, NAN});
    return OB_OK;
}

static ob_status measure_uniform_flow(const shore_examination *exam, shore_benchmark benchmark,
                                      shore_figures *found, ob_error *error)
{
    shore_errors errors;
    const double limit = exam->is_double ? 1e-12 : 1e-5;
    OB_TRY(shore_benchmark_errors(&benchmark, OB_SHORE_UNIFORM_FLOW, &errors, error));
    shore_figures_add(
        found, (shore_figure){"error", "mean depth error, m", errors.depth, FIGURE_AT_MOST, limit});
    shore_figures_add(found, (shore_figure){"discharge_error", "mean discharge error, m2/s",
                                            errors.discharge, FIGURE_AT_MOST, limit});
    return OB_OK;
}

static ob_status measure_solitary(const shore_examination *exam, shore_benchmark benchmark,
                                  shore_figures *found, ob_error *error)
{
    shore_solitary_result result = {NAN, NAN};
    char path[PATH_MAX];
    const bool has_data = shore_data_find(exam->data, SHORE_PROFILES_FILE, path);
    if (has_data) {
        OB_TRY(shore_benchmark_solitary(&benchmark, path, &result, error));
    } else {
        const shore_lab_run analytic = {ob_shore_case_defaults.wave_height, SHORE_SOLITARY_RUNUP,
                                        1};
        OB_TRY(shore_benchmark_lab(&benchmark, &analytic, 0, &result.runup, error));
    }
    shore_figures_add(found,
                      (shore_figure){"runup", "run-up R/d", result.runup, FIGURE_SHOWN, NAN});
    shore_figures_add(found, (shore_figure){"runup_error", "its share off the analytic 0.0909",
                                            fabs(result.runup / SHORE_SOLITARY_RUNUP - 1),
                                            FIGURE_AT_MOST, 0.05});
    shore_figures_add(found, (shore_figure){"profile_error", "worst profile: rms error over range",
                                            result.profile_error,
                                            has_data ? FIGURE_AT_MOST : FIGURE_SKIPPED, 0.05});
    return OB_OK;
}

static ob_status measure_laboratory(const shore_examination *exam, shore_benchmark benchmark,
                                    shore_figures *found, ob_error *error)
{
    shore_lab_run runs[SHORE_MAX_DATA_ROWS];
    int count = 0;
    char path[PATH_MAX];
    if (shore_data_find(exam->data, SHORE_RUNUP_FILE, path))
        OB_TRY(shore_lab_read(path, runs, &count, error));
    benchmark.coarsen = LAB_COARSEN;
    double with_friction = 0, without_friction = 0;
    for (const shore_lab_run *run = runs; run < runs + count; run += LAB_STRIDE) {
        shore_lab_result *result = &found->lab[found->lab_count++];
        result->measured = *run;
        OB_TRY(
            shore_benchmark_lab(&benchmark, run, SHORE_LAB_MANNING, &result->with_friction, error));
        OB_TRY(shore_benchmark_lab(&benchmark, run, 0, &result->without_friction, error));
        with_friction = hypot(with_friction, result->with_friction / run->runup - 1);
        without_friction = hypot(without_friction, result->without_friction / run->runup - 1);
    }
    const double root = count ? sqrt(found->lab_count) : NAN;
    shore_figures_add(found, (shore_figure){"runup_error", "rms share off the measured run-up",
                                            with_friction / root,
                                            count ? FIGURE_AT_MOST : FIGURE_SKIPPED, LAB_SCATTER});
    shore_figures_add(found, (shore_figure){"frictionless_error", "the same without friction",
                                            without_friction / root,
                                            count ? FIGURE_SHOWN : FIGURE_SKIPPED, NAN});
    return OB_OK;
}

ob_status shore_figures_measure(const shore_examination *exam, int benchmark, shore_figures *found,
                                ob_error *error)
{
    shore_benchmark usual = shore_benchmark_defaults(exam->backend);
    usual.fault = exam->fault;
    found->count = found->lab_count = 0;
    switch (benchmark) {
    case LAKE:
        return measure_lake(exam, usual, found, error);
    case BASIN:
        return measure_basin(exam, usual, found, error);
    case UNIFORM_FLOW:
        return measure_uniform_flow(exam, usual, found, error);
    case SOLITARY:
        return measure_solitary(exam, usual, found, error);
    case LABORATORY:
        return measure_laboratory(exam, usual, found, error);
    case PHASE_SPEED:
        return shore_measure_phase_speed(exam, found, error);
    case SHOALING:
        return shore_measure_shoaling(exam, found, error);
    case BAR:
        return shore_measure_bar(exam, found, error);
    case BREAKER:
        return shore_measure_breaker(exam, found, error);
    case SHOAL:
        return shore_measure_shoal(exam, found, error);
    default:
        return measure_convergence(benchmark, usual, found, error);
    }
}
