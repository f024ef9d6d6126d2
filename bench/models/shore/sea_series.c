/* An incident sea's waves as the series of the hydrostatic model's open sides.
 *
 * An open side imposes un + 2c, as if its level came straight in. A wave at an angle A to the
 * inward normal has (1 + cos A)/2 of that invariant, so this weights each wave. The same holds for
 * a wave that leaves, which an open side would otherwise reflect in part. */
#include "core/memory.h"
#include "models/shore/open_sea.h"
#include "params/shore_groups.h"

#include <complex.h>
#include <stdlib.h>

enum { BLOCK_ROWS = 32, BLOCKS_A_REPORT = 32 };

/* A bed is level while its depth stays this close to the incident side's. */
#define LEVEL_BED 0.02

/* Waves whose phases drift apart by less than this along a whole side are summed as one. */
#define SAME_PHASE 0.1

typedef struct {
    double complex amplitude; /* in the middle of the fed cells at time 0 */
    double omega, k_along;
} term;

typedef struct {
    ob_shore_side side;
    int cells, first, fed; /* along the side, and the run of them that the waves reach unchanged */
    double spacing, every;
    term *terms;
    size_t term_count;
    ob_level_series *series;
} side_sum;

static int by_wavenumber(const void *left, const void *right)
{
    const term *a = left, *b = right;
    return (a->k_along > b->k_along) - (a->k_along < b->k_along);
}

/* Lines of cells, from the incident side on, over which the bed is level. */
static int level_lines(const ob_shore_grid *grid, const shore_incident *incident)
{
    const bool is_row = incident->side <= OB_SHORE_EAST;
    const int lines = is_row ? grid->nx : grid->ny;
    for (int line = 0; line < lines; line++)
        for (int along = 0; along < (is_row ? grid->ny : grid->nx); along++)
            if (fabs(shore_depth_by_side(grid, incident->side, line, along) / incident->depth - 1) >
                LEVEL_BED)
                return line;
    return lines;
}

/* Of a place on a side from cell (0, 0), in m. */
static void offset_of(const ob_shore_grid *grid, ob_shore_side side, double along, double xy[2])
{
    const bool is_row = side <= OB_SHORE_EAST;
    const int across = side % 2 ? (is_row ? grid->nx : grid->ny) - 1 : 0;
    xy[0] = (is_row ? across : along) * grid->dx;
    xy[1] = (is_row ? along : across) * grid->dy;
}

static double distance_inward(const shore_scene *scene, ob_shore_side side, double along)
{
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    double at[2], entry[2];
    offset_of(grid, side, along, at);
    offset_of(grid, scene->incident.side, 0, entry);
    return shore_inward(scene->incident.side, at[0] - entry[0], at[1] - entry[1]);
}

/* A wave keeps its frequency and its wavenumber along the incident side, and travels at sqrt(g d):
 * that is Snell's law. */
static void list_terms(const shore_scene *scene, side_sum *sum)
{
    const shore_incident *incident = &scene->incident;
    const int normal = incident->side > OB_SHORE_EAST, along = sum->side <= OB_SHORE_EAST;
    const double middle = sum->first + (sum->fed - 1) / 2.0;
    double at[2];
    offset_of(&scene->params.grids[OB_SHORE_PARENT], sum->side, middle, at);
    const double inward = distance_inward(scene, sum->side, middle);
    const double sign = incident->side % 2 ? -1 : 1;
    at[normal] -= sign * inward;
    for (size_t i = 0; i < incident->wave_count; i++) {
        const shore_wave *wave = &incident->waves[i];
        double k[2] = {wave->wavenumber * cos(wave->direction),
                       wave->wavenumber * sin(wave->direction)};
        const double long_k = wave->omega / sqrt(OB_SHORE_GRAVITY * incident->depth);
        const double k_in = sqrt(fmax(0, long_k * long_k - k[!normal] * k[!normal]));
        if (k_in == 0 && sum->side != incident->side)
            continue;
        const double phase = wave->phase + k[0] * at[0] + k[1] * at[1] + k_in * inward;
        k[normal] = sign * k_in;
        const double weight = (1 + shore_inward(sum->side, k[0], k[1]) / long_k) / 2;
        sum->terms[sum->term_count++] =
            (term){wave->amplitude * weight * cexp(I * phase), wave->omega, k[along]};
    }
    qsort(sum->terms, sum->term_count, sizeof *sum->terms, by_wavenumber);
}

static void sum_block(const side_sum *sum, int first_row)
{
    const int rows = (int)fmin(BLOCK_ROWS, sum->series->count - first_row);
    const double length = (sum->fed - 1) * sum->spacing;
    for (const term *next = sum->terms, *end = next + sum->term_count; next < end;) {
        const double least_k = next->k_along;
        double complex together[BLOCK_ROWS] = {0};
        for (; next < end && (next->k_along - least_k) * length <= SAME_PHASE; next++) {
            const double complex turn = cexp(-I * next->omega * sum->every);
            double complex value =
                next->amplitude * cexp(-I * next->omega * sum->every * first_row);
            for (int row = 0; row < rows; row++, value *= turn)
                together[row] += value;
        }
        const double k = (least_k + next[-1].k_along) / 2;
        const double complex turn = cexp(I * k * sum->spacing);
        double complex shape = cexp(-I * k * length / 2);
        double *levels = sum->series->levels + (size_t)first_row * sum->cells + sum->first;
        for (int cell = 0; cell < sum->fed; cell++, shape *= turn)
            for (int row = 0; row < rows; row++)
                levels[(size_t)row * sum->cells + cell] +=
                    creal(together[row]) * creal(shape) - cimag(together[row]) * cimag(shape);
    }
}

/* The sea fades in as the wave groups do, since a sudden start would send a bore ahead of it. */
static void fade_in(const shore_scene *scene, const side_sum *sum)
{
    const double speed = sqrt(OB_SHORE_GRAVITY * scene->incident.depth);
    const ob_times times = {sum->series->count, true, .step = sum->every};
    for (int row = 0; row < sum->series->count; row++) {
        const double time = sum->series->times[row] = ob_times_seconds(&times, row);
        double *levels = sum->series->levels + (size_t)row * sum->cells;
        for (int cell = 0; cell < sum->cells; cell++) {
            const double since = time - distance_inward(scene, sum->side, cell) / speed;
            const double share = fmax(0, fmin(since / OB_GROUPS_RAMP, 1));
            levels[cell] = (float)(share * share * (3 - 2 * share) * levels[cell]);
        }
    }
}

static ob_status allocate_series(const side_sum *sum, double until, ob_error *error)
{
    const double rows = ceil(until / sum->every) + 2;
    if (rows > OB_MAX_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--incident-sea: that is %g samples of the sea; raise --incident-every",
                       rows);
    const size_t count = (size_t)rows * sum->cells;
    if (ob_host_require(2 * count * sizeof(double), error) != OB_OK) {
        ob_error_prefix(error, "--incident-sea: with this --until and --incident-every ");
        return OB_TOO_LARGE;
    }
    sum->series->count = (int)rows;
    OB_TRY(OB_ALLOCATE(sum->series->times, sum->series->count, error));
    return OB_ALLOCATE(sum->series->levels, count, error);
}

static ob_status tabulate(const shore_request *request, shore_scene *scene, side_sum *sum,
                          ob_error *error)
{
    OB_TRY(allocate_series(sum, scene->until, error));
    OB_TRY(OB_ALLOCATE(sum->terms, scene->incident.wave_count + 1, error));
    list_terms(scene, sum);
    const ob_level_series *series = sum->series;
    for (int start = 0; start < series->count; start += BLOCKS_A_REPORT * BLOCK_ROWS) {
        cli_report_progress(request->call->report, "sampling the sea", start, series->count);
        const int end = (int)fmin(start + BLOCKS_A_REPORT * BLOCK_ROWS, series->count);
#pragma omp parallel for
        for (int row = start; row < end; row += BLOCK_ROWS)
            sum_block(sum, row);
    }
    free(sum->terms);
    fade_in(scene, sum);
    scene->params.boundaries[sum->side] = (ob_shore_boundary){
        OB_SHORE_SERIES, {series->count, sum->cells, series->times, series->levels}};
    return OB_OK;
}

/* The other open sides know the waves only as far as the bed is level. The far one also needs
 * open sides between, since a wall adds its reflections. */
ob_status shore_tabulate_sea_waves(const shore_request *request, shore_scene *scene,
                                   ob_error *error)
{
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    const ob_shore_boundary *boundaries = scene->params.boundaries;
    const ob_shore_side entry = scene->incident.side;
    const int level = level_lines(grid, &scene->incident);
    const bool is_clear = level == (entry <= OB_SHORE_EAST ? grid->nx : grid->ny) &&
                          boundaries[entry ^ 2].kind == OB_SHORE_OPEN &&
                          boundaries[entry ^ 3].kind == OB_SHORE_OPEN;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const bool is_row = side <= OB_SHORE_EAST, is_lateral = side / 2 != entry / 2;
        side_sum sum = {side, is_row ? grid->ny : grid->nx, .spacing = is_row ? grid->dy : grid->dx,
                        .every = request->chosen->incident_every,
                        .series = &scene->incident.tables[side]};
        sum.fed = is_lateral ? level : side == entry || is_clear ? sum.cells : 0;
        sum.first = entry % 2 ? sum.cells - sum.fed : 0;
        if (side == entry || (sum.fed > 0 && boundaries[side].kind == OB_SHORE_OPEN))
            OB_TRY(tabulate(request, scene, &sum, error));
    }
    return OB_OK;
}
