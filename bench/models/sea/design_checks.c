/* Design seas against the reference, summed at each sample and through the transform in time.
 * docs/guide/design-seas.md gives the tolerances. */
#include "models/sea/hooks.h"

#include "core/memory.h"
#include "norms/tolerance.h"
#include "reference/sea/design.h"
#include "reference/sea/hull.h"
#include "sea/dispersion.h"
#include "sea/probe/instrument.h"
#include "sea/probe/lists.h"

#include <math.h>
#include <stdlib.h>

enum { SITES = 48, FIELDS = OB_PROBE_FIELD_COUNT, TRIAL_SECONDS = 20 };
enum { SUMMED, TRANSFORMED, ROUTES };

#define DEGREE (M_PI / 180)

typedef struct {
    const char *name;
    ob_theory theory;
    ob_stretching stretching;
    int waves; /* about so many in its record; the reference sums every pair of them */
    bool has_current, has_focus, has_twins;
    const ob_hull_params *hull; /* its length and beam are in mean wavelengths */
} kind;

#define HULL(model)                                                                                \
    &(const ob_hull_params)                                                                        \
    {                                                                                              \
        0.6, 0.17, 235, 0.05, 6, OB_HULL_##model                                                   \
    }

static const kind kinds[] = {
    {"wheeler", OB_THEORY_LINEAR, OB_STRETCHING_WHEELER, 400, .has_focus = true},
    {"unstretched", OB_THEORY_LINEAR, OB_STRETCHING_NONE, 63, .has_current = true},
    {"vertical", OB_THEORY_LINEAR, OB_STRETCHING_VERTICAL, 50, .has_twins = true},
    {"extrapolated", OB_THEORY_LINEAR, OB_STRETCHING_EXTRAPOLATED, 50, .has_current = true},
    {"second", OB_THEORY_SECOND_ORDER, OB_STRETCHING_EXTRAPOLATED, 90, .has_current = true},
    {"twins", OB_THEORY_SECOND_ORDER, OB_STRETCHING_VERTICAL, 36, .has_twins = true},
    {"stream", OB_THEORY_STREAM, .has_current = true},
    {"five_point", OB_THEORY_LINEAR, .waves = 50, .hull = HULL(FIVE_POINT)},
    {"waterplane", OB_THEORY_LINEAR, .waves = 50, .hull = HULL(WATERPLANE)},
};

typedef struct {
    const part_check *job;
    ob_error *error;
    const kind *kind;
    ob_sea_params params;
    ob_instrument_setup setup;
    double height, wavenumber; /* the sea's scales: its Hs, and at its mean frequency */
    ob_site sites[SITES];
    ob_hull_params hull;

    ob_components waves;
    ob_stream_wave stream;
    ob_instrument instruments[ROUTES];
    ob_sampler *heights[ROUTES]; /* in second order, since hulls cover those of the first */

    ref_components reference, variances;
    ob_design_params design;
    ref_stream reference_stream;
    ref_hull *hulls[SITES];
    double expected[FIELDS][SITES];
} checker;

/* Finds a period that gives the record its number of waves, and the scales. */
static ob_status measure_sea(checker *s)
{
    s->setup.period = TRIAL_SECONDS;
    OB_TRY(ref_components_record(&s->params, TRIAL_SECONDS, &s->reference, s->error));
    /* No round period, at which a loop would round some frequencies either way. */
    if (s->reference.count > 0)
        s->setup.period *= (s->kind->waves + M_1_PI) / (double)s->reference.count;
    ref_components_free(&s->reference);
    OB_TRY(ref_components_record(&s->params, s->setup.period, &s->reference, s->error));
    double variance = 0, moment = 0;
    for (size_t i = 0; i < s->reference.count; i++) {
        const ob_component *wave = &s->reference.items[i];
        variance += pow(wave->amplitude, 2) / 2;
        moment += pow(wave->amplitude, 2) / 2 * wave->omega;
    }
    s->height = 4 * sqrt(variance);
    s->wavenumber = ob_wavenumber(&s->params, variance > 0 ? moment / variance : 1);
    return OB_OK;
}

/* A tenth of the waves' speed, partly across them. */
static void set_current(checker *s)
{
    const double speed = 0.1 * ob_omega(&s->params, s->wavenumber) / s->wavenumber;
    const double heading = (310 - s->params.systems[0].from) * DEGREE;
    s->design.current_x = speed * cos(heading);
    s->design.current_y = speed * sin(heading);
}

/* Each frequency twice: every third time as the very same wave vector, and else turned aside. */
static ob_status add_twins(checker *s)
{
    const size_t count = 2 * s->reference.count;
    ob_listed_wave *listed = NULL;
    OB_TRY(OB_ALLOCATE(listed, count + 1, s->error));
    for (size_t i = 0; i < count; i++) {
        const ob_component *wave = &s->reference.items[i / 2];
        const double twin = (double)(i % 2), turn = (double)(i / 2 % 3);
        listed[i] = (ob_listed_wave){wave->omega, wave->amplitude * (0.8 - 0.2 * twin),
                                     atan2(wave->ky, wave->kx) + twin * turn, wave->phase + twin};
    }
    ref_components_free(&s->reference);
    ob_status status = ob_components_listed(&s->params, listed, count, &s->waves, s->error);
    if (status == OB_OK)
        status = ref_components_listed(&s->params, listed, count, &s->reference, s->error);
    free(listed);
    return status;
}

/* So high a crest at the first site that Wheeler's levels do not span it. */
static ob_status add_focus(checker *s)
{
    const ob_focus focus = {2.5 * s->height, ob_times_seconds(s->job->times, 0),
                            s->sites[0].probe.x, s->sites[0].probe.y, true};
    ob_sea_params fixed = s->params;
    fixed.amplitudes = OB_AMPLITUDES_FIXED;
    OB_TRY(ref_components_record(&fixed, s->setup.period, &s->variances, s->error));
    ref_components_focus(&s->variances, &focus, &s->reference);
    ob_components_focus(&focus, &s->waves);
    return OB_OK;
}

/* Over a few wavelengths, from below the bed to the crests, and mostly near the surface. */
static void place_sites(checker *s)
{
    const double length = 2 * M_PI / s->wavenumber, depth = s->params.depth;
    const double levels[] = {0.1 * s->height,  0,
                             -0.3 * s->height, 0.02 * s->height,
                             -0.06 * length,   0.2 * s->height,
                             -0.1 * s->height, -fmin(1.5 * depth, 0.4 * length)};
    for (int i = 0; i < SITES; i++)
        s->sites[i].probe = (ob_probe){length * 0.1713 * (i - 20), length * 0.6180 * (i % 5 - 2),
                                       levels[i % OB_COUNT(levels)], false};
}

static ob_status list_record(checker *s)
{
    OB_TRY(measure_sea(s));
    place_sites(s);
    if (s->kind->has_twins)
        OB_TRY(add_twins(s));
    else
        OB_TRY(ob_components_record(&s->params, s->setup.period, &s->waves, s->error));
    if (s->kind->has_current) {
        set_current(s);
        ob_components_on_current(&s->params, &s->design, &s->waves);
        ref_components_on_current(&s->params, &s->design, &s->reference);
    }
    s->design.cutoff = ref_pair_cutoff(&s->params, &s->reference);
    return s->kind->has_focus && s->height > 0 ? add_focus(s) : OB_OK;
}

/* Two thirds as high as it could be, whatever the spectrum. */
static ob_status solve_stream(checker *s)
{
    const double length = fmin(8 * s->params.depth, 100);
    s->wavenumber = 2 * M_PI / length;
    s->height = ob_breaking_height(length, s->params.depth) / 1.5;
    place_sites(s);
    set_current(s);
    const ob_listed_wave listed = {ob_omega(&s->params, s->wavenumber), s->height / 2,
                                   (270 - s->params.systems[0].from) * DEGREE, 0};
    OB_TRY(ref_stream_solve(&s->params, &s->design,
                            (ob_regular_wave){s->height, 2 * M_PI / listed.omega},
                            &s->reference_stream, s->error));
    OB_TRY(ob_components_listed(&s->params, &listed, 1, &s->waves, s->error));
    ob_components_on_current(&s->params, &s->design, &s->waves);
    const ob_component linear = s->waves.items[0];
    ob_components_free(&s->waves);
    s->setup.stream = &s->stream;
    return ob_stream_solve(&s->params, &s->design, &linear, &s->stream, &s->waves, s->error);
}

static ob_status moor_hulls(checker *s)
{
    s->hull = *s->kind->hull;
    s->hull.length *= 2 * M_PI / s->wavenumber;
    s->hull.beam *= 2 * M_PI / s->wavenumber;
    s->setup.hull = &s->hull;
    for (int i = 0; i < SITES; i++)
        OB_TRY(ref_hull_create(&s->params, &s->reference, &s->hull, s->sites[i].probe.x,
                               s->sites[i].probe.y, &s->hulls[i], s->error));
    return OB_OK;
}

static void expect_site(checker *s, int site, int64_t ticks)
{
    double values[FIELDS] = {0};
    if (s->kind->hull)
        ref_hull_advance(s->hulls[site], ticks, values);
    else if (s->setup.stream)
        ref_stream_read(&s->reference_stream, &s->sites[site].probe, ticks, values);
    else
        ref_design_read(&s->params, &s->design, &s->reference, &s->sites[site].probe, ticks,
                        values);
    for (int field = 0; field < FIELDS; field++)
        s->expected[field][site] = values[field];
}

static ob_tolerance tolerance_at(const checker *s, double seconds)
{
    double phase = 0;
    for (const ob_component *wave = s->waves.items; wave < s->waves.items + s->waves.count; wave++)
        phase = fmax(phase, wave->omega * fabs(seconds) +
                                hypot(wave->kx, wave->ky) * 10 * M_PI / s->wavenumber);
    /* A pair has two phases, and a wave that the current almost blocks has a sensitive length. */
    const ob_tolerance usual = ob_tolerance_end_to_end(sea_computed_format(&s->job->run), seconds,
                                                       (s->kind->has_current ? 32 : 2) * phase);
    /* In the shallows a pair is nearly a free wave, and its divisor a small difference. */
    double factor = s->design.theory == OB_THEORY_SECOND_ORDER
                        ? 1 + pow(s->wavenumber * s->params.depth, -2)
                        : 1;
    /* Two solutions of the stream function's equations differ by so much. */
    if (s->setup.stream)
        factor = fmax(1, 1e-8 / usual.rel_l2);
    return (ob_tolerance){factor * usual.rel_l2, factor * usual.max_over_rms, usual.rms_floor, 0};
}

/* The rms of a field's whole vector, since one part may be nothing but rounding. */
static double floor_of(const checker *s, const ob_instrument *instrument, int field)
{
    static const int vectors[FIELDS] = {0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6, 6, 6, 7, 8};
    if (field == OB_PROBE_NORMAL_Z || field == OB_PROBE_WET)
        return 1;
    double squares = 0;
    for (int other = 0; other < instrument->field_count; other++)
        for (int site = 0; site < SITES && vectors[other] == vectors[field]; site++)
            squares += pow(s->expected[other][site] - instrument->fields[other].rest_value, 2);
    /* A hull's angles may be differences of heights, and carry the heights' rounding. */
    for (int site = 0; site < SITES && s->kind->hull && field != OB_HULL_HEAVE; site++)
        squares += pow(s->expected[OB_HULL_HEAVE][site] / s->hull.beam / DEGREE, 2);
    return sqrt(squares / SITES);
}

static bool is_of_the_water(int field)
{
    return field >= OB_PROBE_VELOCITY_X && field <= OB_PROBE_WET && field != OB_PROBE_FOLDED;
}

/* Where the surface is within rounding of the level, the two sides may differ on what is wet. */
static size_t excuse_waterline(const checker *s, double allowed, double actual[FIELDS][SITES])
{
    size_t count = 0;
    for (int site = 0; site < SITES && !s->kind->hull; site++) {
        const double level = fmax(s->sites[site].probe.z, -s->params.depth);
        if (actual[OB_PROBE_WET][site] != 1 - s->expected[OB_PROBE_WET][site] ||
            fabs(level - s->expected[OB_PROBE_HEIGHT][site]) > allowed)
            continue;
        for (int field = 0; field < FIELDS; field++)
            if (is_of_the_water(field))
                actual[field][site] = s->expected[field][site];
        count++;
    }
    return count;
}

/* `request` has the tolerance and the excuses. */
static void add_row(const checker *s, int route, int field, const char *quantity,
                    const double *actual, check_request request)
{
    char name[ROW_NAME_SIZE];
    snprintf(name, sizeof name, "%s_%s_%s", s->kind->name, route == SUMMED ? "sum" : "series",
             quantity);
    request.stage = sea_part_names[PART_DESIGN];
    request.name = name;
    request.comparison = (ob_comparison){actual, true, s->expected[field], SITES,
                                         .storage = sea_computed_format(&s->job->run)};
    request.tolerance.rms_floor =
        fmax(request.tolerance.rms_floor, floor_of(s, &s->instruments[route], field));
    check_rows_add(s->job->rows, &request);
}

static ob_status check_route(checker *s, int route, int time)
{
    ob_instrument *instrument = &s->instruments[route];
    const int64_t ticks = ob_times_tick(s->job->times, time);
    double actual[FIELDS][SITES];
    check_request request = {.tolerance = tolerance_at(s, ob_times_seconds(s->job->times, time))};
    if (s->heights[route]) {
        OB_TRY(ob_sampler_read(s->heights[route], &ticks, 1, actual[0], s->error));
        add_row(s, route, OB_PROBE_HEIGHT, "height_alone", actual[0], request);
    }
    OB_TRY(ob_instrument_read(instrument, &ticks, 1, &actual[0][0], s->error));
    const size_t excused =
        excuse_waterline(s, request.tolerance.max_over_rms * s->height / 4, actual);
    for (int field = 0; field < instrument->field_count; field++) {
        request.excused = is_of_the_water(field)
                              ? (check_excuses){"dry or wet by rounding", excused, 0.05}
                              : (check_excuses){0};
        add_row(s, route, field, instrument->fields[field].name, actual[field], request);
    }
    return OB_OK;
}

static ob_status check_kind(checker *s)
{
    const bool is_stream = s->kind->theory == OB_THEORY_STREAM;
    s->params.choppiness = 0;
    if (s->kind->has_current || s->kind->has_twins)
        s->params.surface_tension = s->params.loop_period = 0;
    OB_TRY(is_stream ? solve_stream(s) : list_record(s));
    if (s->kind->hull)
        OB_TRY(moor_hulls(s));
    s->setup.design = s->design;
    const double period = s->params.loop_period > 0 ? s->params.loop_period : s->setup.period;
    const int routes = is_stream ? 1 : ROUTES;
    for (int route = 0; route < routes; route++) {
        s->setup.period = route == TRANSFORMED ? period : 0;
        OB_TRY(ob_instrument_open(&s->setup, &s->waves, &s->instruments[route], s->error));
        if (s->kind->theory == OB_THEORY_SECOND_ORDER)
            OB_TRY(ob_sampler_create(&s->setup, &s->waves, OB_READ_HEIGHTS, &s->heights[route],
                                     s->error));
    }
    for (int time = 0; time < s->job->times->count; time++) {
#pragma omp parallel for schedule(dynamic)
        for (int site = 0; site < SITES; site++)
            expect_site(s, site, ob_times_tick(s->job->times, time));
        s->job->rows->time = time;
        for (int route = 0; route < routes; route++)
            OB_TRY(check_route(s, route, time));
    }
    return OB_OK;
}

static bool is_like(const kind *checked, const ob_instrument_setup *used)
{
    if (checked->hull || used->hull)
        return checked->hull && used->hull && checked->hull->model == used->hull->model;
    return checked->theory == used->design.theory &&
           (checked->theory != OB_THEORY_LINEAR || checked->stretching == used->design.stretching);
}

ob_status design_checks_run(const part_check *job, ob_error *error)
{
    for (const kind *checked = kinds; checked < kinds + OB_COUNT(kinds); checked++) {
        if (job->probes && !is_like(checked, job->probes))
            continue;
        checker s = {job, error, checked, *job->params,
                     .design = {.theory = checked->theory, .stretching = checked->stretching}};
        /* With endless times the transform is always the quicker. */
        s.setup = (ob_instrument_setup){job->device, &s.params, &job->run,
                                        s.sites,     SITES,     .time_count = SIZE_MAX};
        const ob_status status = check_kind(&s);
        for (int i = 0; i < SITES; i++)
            ref_hull_destroy(&s.hulls[i]);
        for (int route = 0; route < ROUTES; route++) {
            ob_instrument_close(&s.instruments[route]);
            ob_sampler_destroy(&s.heights[route]);
        }
        ref_components_free(&s.reference);
        ref_components_free(&s.variances);
        ob_components_free(&s.waves);
        OB_TRY(status);
    }
    return OB_OK;
}
