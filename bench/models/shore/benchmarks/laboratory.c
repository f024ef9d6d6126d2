/* The dispersive model against three laboratories: docs/guide/dispersive.md describes them. */
#include "core/memory.h"
#include "models/shore/benchmarks/flume.h"
#include "models/shore/benchmarks/preset_run.h"

#include <stdio.h>
#include <stdlib.h>

/* Beji and Battjes' bar, as Luth and others measured it in their case A. */

#define BAR_PERIOD 2.02
#define BAR_START 33.0 /* s: the records run from here for 6 s */
#define BAR_EVERY 0.01
enum { BAR_GAUGES = 8, FIRST_BAR_GAUGE = 4, BAR_OFFSETS = 202, BAR_LOOKS = 602 + BAR_OFFSETS };

static const double bar_gauges[BAR_GAUGES] = {10.5, 12.5, 13.5, 14.5, 15.7, 17.3, 19, 21};

typedef struct {
    shore_data_table measured[BAR_GAUGES]; /* s and cm */
    double levels[BAR_GAUGES][BAR_LOOKS];
} bar_records;

static double bar(double x, double y)
{
    (void)y;
    return -0.4 + fmax(0, fmin(0.3, fmin((x - 6) / 20, (17 - x) / 10)));
}

static double bar_level(const bar_records *records, int gauge, double time, int offset)
{
    const double place = (time - BAR_START) / BAR_EVERY + offset;
    if (!(place >= 0 && place < BAR_LOOKS - 1))
        return NAN;
    const double *pair = &records->levels[gauge][(int)place];
    return pair[0] + (place - floor(place)) * (pair[1] - pair[0]);
}

/* The rms error over the rms of the measurement. */
static double gauge_error(const bar_records *records, int gauge, int offset)
{
    const shore_data_table *table = &records->measured[gauge];
    double off = 0, whole = 0;
    for (int row = 0; row < table->count; row++) {
        const double measured = table->rows[row][1] / 100;
        off += pow(bar_level(records, gauge, table->rows[row][0], offset) - measured, 2);
        whole += measured * measured;
    }
    return sqrt(off / whole);
}

/* The offset with the least sum of squares serves all gauges. */
static void judge_bar(const bar_records *records, shore_figures *found)
{
    int best = 0;
    double least = INFINITY, worst = 0, closest = INFINITY;
    for (int offset = 0; offset < BAR_OFFSETS; offset++) {
        double sum = 0;
        for (int gauge = 0; gauge < BAR_GAUGES; gauge++)
            sum += pow(gauge_error(records, gauge, offset), 2);
        best = sum < least ? offset : best;
        least = fmin(least, sum);
    }
    for (int gauge = 0; gauge < BAR_GAUGES; gauge++) {
        const shore_data_table *table = &records->measured[gauge];
        char name[32];
        snprintf(name, sizeof name, "x = %g m", bar_gauges[gauge]);
        json_t *curve = shore_figures_add_curve(found, name);
        for (int row = 0; row < table->count; row++)
            shore_curve_add(curve, table->rows[row][0],
                            bar_level(records, gauge, table->rows[row][0], best),
                            table->rows[row][1] / 100);
        worst = shore_worse(worst, gauge_error(records, gauge, best));
        closest = fmin(closest, gauge_error(records, gauge, best));
    }
    found->figures[0].value = worst;
    found->figures[1].value = closest;
}

static ob_status run_bar(const shore_examination *exam, bar_records *records, ob_error *error)
{
    const shore_wave wave = {0.01, .omega = 2 * M_PI / BAR_PERIOD};
    const flume_plan plan = {
        bar, 0, 23, .cell = 0.02, .has_sponge = true, .waves = &wave, .wave_count = 1};
    flume tank;
    ob_status status = flume_open(&tank, exam, &plan, error);
    for (int look = 0; look < BAR_LOOKS && status == OB_OK; look++) {
        status = flume_look(&tank, BAR_START + look * BAR_EVERY, OB_SHORE_LEVEL, error);
        for (int gauge = 0; gauge < BAR_GAUGES; gauge++)
            records->levels[gauge][look] = flume_value_at(&tank, tank.values, bar_gauges[gauge], 0);
    }
    flume_close(&tank);
    return status;
}

/* Adds the figures, which are skipped unless the first of their files is there. */
static bool announce(const shore_examination *exam, const char *file, const shore_figure *figures,
                     int count, shore_figures *found)
{
    char path[PATH_MAX];
    const bool has_data = shore_data_find(exam->data, file, path);
    for (int i = 0; i < count; i++) {
        shore_figures_add(found, figures[i]);
        found->figures[i].bound = has_data ? figures[i].bound : FIGURE_SKIPPED;
    }
    return has_data;
}

static ob_status read_numbered(const shore_examination *exam, const char *stem, int number,
                               shore_data_table *table, ob_error *error)
{
    char name[64], path[PATH_MAX];
    snprintf(name, sizeof name, "%s%d", stem, number);
    if (!shore_data_find(exam->data, name, path))
        return OB_FAIL(error, OB_BAD_INPUT, "--data: %s lacks %s", exam->data, name);
    return shore_data_read(path, 2, table, error);
}

ob_status shore_measure_bar(const shore_examination *exam, shore_figures *found, ob_error *error)
{
    static const shore_figure figures[] = {
        {"error", "worst gauge: rms error over rms", NAN, FIGURE_AT_MOST, 0.35},
        {"least_error", "the same at the best gauge", NAN, FIGURE_SHOWN, NAN}};
    if (!announce(exam, SHORE_BAR_FILES "4", figures, OB_COUNT(figures), found))
        return OB_OK;
    bar_records *records = NULL;
    ob_status status = OB_ALLOCATE(records, 1, error);
    for (int gauge = 0; gauge < BAR_GAUGES && status == OB_OK; gauge++)
        status = read_numbered(exam, SHORE_BAR_FILES, FIRST_BAR_GAUGE + gauge,
                               &records->measured[gauge], error);
    if (status == OB_OK)
        status = run_bar(exam, records, error);
    if (status == OB_OK)
        judge_bar(records, found);
    free(records);
    return status;
}

/* Regular waves run until they are steady, and then each cell's height and mean level are taken. */
typedef struct {
    flume tank;
    double *heights, *mean_levels;
} steady_waves;

static ob_status run_steady(const shore_examination *exam, flume_plan plan, const shore_wave *wave,
                            double start, int periods, steady_waves *run, ob_error *error)
{
    plan.waves = wave;
    plan.wave_count = 1;
    OB_TRY(flume_open(&run->tank, exam, &plan, error));
    OB_TRY(OB_ALLOCATE(run->heights, 2 * flume_cells(&run->tank), error));
    run->mean_levels = run->heights + flume_cells(&run->tank);
    return flume_heights(&run->tank, start, 2 * M_PI / wave->omega, periods, run->heights,
                         run->mean_levels, error);
}

static void end_steady(steady_waves *run)
{
    flume_close(&run->tank);
    free(run->heights);
}

/* Hansen and Svendsen's test 031041, from the toe of its beach. */

static double beach(double x, double y)
{
    (void)y;
    return x / 34.26 - 0.36;
}

static void judge_breaker(const steady_waves *run, const shore_data_table *table,
                          shore_figures *found)
{
    const ob_shore_grid *grid = &run->tank.scene.params.grids[OB_SHORE_PARENT];
    json_t *heights = shore_figures_add_curve(found, "height");
    json_t *levels = shore_figures_add_curve(found, "mean_level");
    const double *highest = table->rows[0];
    double off = 0;
    for (int row = 0; row < table->count; row++) {
        const double *measured = table->rows[row];
        const double height = flume_value_at(&run->tank, run->heights, measured[0], 0);
        shore_curve_add(heights, measured[0], height, measured[1]);
        shore_curve_add(levels, measured[0],
                        flume_value_at(&run->tank, run->mean_levels, measured[0], 0), measured[2]);
        off += pow(height / measured[1] - 1, 2) / table->count;
        highest = measured[1] > highest[1] ? measured : highest;
    }
    int peak = 0;
    for (int i = 0; i < grid->nx; i++)
        peak = run->heights[i] > run->heights[peak] ? i : peak;
    found->figures[0].value = fabs(run->heights[peak] / highest[1] - 1);
    found->figures[1].value = fabs(grid->x0 + peak * grid->dx - highest[0]);
    found->figures[2].value = sqrt(off);
}

ob_status shore_measure_breaker(const shore_examination *exam, shore_figures *found,
                                ob_error *error)
{
    static const shore_figure figures[] = {
        {"height_error", "share off the greatest height", NAN, FIGURE_AT_MOST, 0.1},
        {"place_error", "distance from its place, m", NAN, FIGURE_AT_MOST, 0.6},
        {"profile_error", "rms share off all heights", NAN, FIGURE_SHOWN, NAN}};
    char path[PATH_MAX];
    if (!announce(exam, SHORE_BREAKER_FILE, figures, OB_COUNT(figures), found) ||
        !shore_data_find(exam->data, SHORE_BREAKER_FILE, path))
        return OB_OK;
    shore_data_table table;
    OB_TRY(shore_data_read(path, 3, &table, error));
    steady_waves run = {0};
    const ob_status status =
        run_steady(exam, (flume_plan){beach, 0, 14, .cell = 0.025},
                   &(shore_wave){0.041 / 2, .omega = 2 * M_PI / 3.33}, 40, 6, &run, error);
    if (status == OB_OK)
        judge_breaker(&run, &table, found);
    end_steady(&run);
    return status;
}

/* Berkhoff, Booy and Radder's elliptic shoal on a slope. */

#define SHOAL_AMPLITUDE 0.0232
enum { SHOAL_SECTIONS = 4 };

/* Three cross the basin at an x, with -y for their position, and the last runs along y = 0. */
static const struct {
    int number;
    double x;
} sections[SHOAL_SECTIONS] = {{2, 3}, {3, 5}, {5, 9}, {7, NAN}};

static double shoal(double x, double y)
{
    const double turn = 20 * M_PI / 180;
    const double across = x * cos(turn) - y * sin(turn), along = x * sin(turn) + y * cos(turn);
    const double slope = fmin(-0.07, -0.45 + fmax(5.82 + across, 0) / 50);
    if (pow(across / 3, 2) + pow(along / 4, 2) > 1)
        return slope;
    return slope - 0.3 + 0.5 * sqrt(1 - pow(across / 3.75, 2) - pow(along / 5, 2));
}

static void judge_shoal(const steady_waves *run, const shore_data_table *tables,
                        shore_figures *found)
{
    double focus = 0, worst = 0;
    for (int section = 0; section < SHOAL_SECTIONS; section++) {
        const shore_data_table *table = &tables[section];
        const double x = sections[section].x;
        char name[32];
        snprintf(name, sizeof name, "section %d", sections[section].number);
        json_t *curve = shore_figures_add_curve(found, name);
        double off = 0;
        for (int row = 0; row < table->count; row++) {
            const double place = table->rows[row][0];
            const double ratio = flume_value_at(&run->tank, run->heights, isnan(x) ? place : x,
                                                isnan(x) ? 0 : -place) /
                                 (2 * SHOAL_AMPLITUDE);
            shore_curve_add(curve, place, ratio, table->rows[row][1]);
            off += pow(ratio - table->rows[row][1], 2) / table->count;
            focus = shore_worse(focus, ratio);
        }
        worst = shore_worse(worst, sqrt(off));
    }
    found->figures[0].value = focus;
    found->figures[1].value = worst;
}

ob_status shore_measure_shoal(const shore_examination *exam, shore_figures *found, ob_error *error)
{
    static const shore_figure figures[] = {
        {"focus", "greatest amplitude over the incident", NAN, FIGURE_AT_LEAST, 1.95},
        {"error", "worst section: rms error of that", NAN, FIGURE_SHOWN, NAN}};
    if (!announce(exam, SHORE_SHOAL_FILES "2", figures, OB_COUNT(figures), found))
        return OB_OK;
    shore_data_table tables[SHOAL_SECTIONS];
    for (int section = 0; section < SHOAL_SECTIONS; section++)
        OB_TRY(read_numbered(exam, SHORE_SHOAL_FILES, sections[section].number, &tables[section],
                             error));
    steady_waves run = {0};
    const ob_status status =
        run_steady(exam, (flume_plan){shoal, -10, 11, 10, .cell = 0.05, .has_sponge = true},
                   &(shore_wave){SHOAL_AMPLITUDE, .omega = 2 * M_PI}, 32, 3, &run, error);
    if (status == OB_OK)
        judge_shoal(&run, tables, found);
    end_steady(&run);
    return status;
}
