/* Gauges, buoys, hulls and a record against the reference. docs/guide/probes.md gives the
 * tolerances. */
#include "models/sea/hooks.h"

#include "core/memory.h"
#include "norms/tolerance.h"
#include "reference/sea/hull.h"
#include "reference/sea/probe.h"
#include "sea/probe/instrument.h"

#include <math.h>
#include <stdlib.h>

enum { SITES = 16, FIELDS = OB_PROBE_FIELD_COUNT, RECORD_SECONDS = 100 };
enum { UNMOVED, EASTWARD, NORTHWARD, NUDGES };

/* Beyond this share of a field, a nudge's effect is no longer linear, and bounds less. */
#define LINEAR_SHARE 1e-4

/* The share of sites that may pass only because they lie at a fold. */
#define MOST_EXCUSED 0.25

typedef struct {
    const char *names[FIELDS]; /* of the checks; NULL for a field that is left out */
    bool follow, is_hull, is_record;
} kind;

static const kind kinds[] = {
    {.names = {"gauge_height", "gauge_disp_x", "gauge_disp_y", "gauge_normal_x", "gauge_normal_y",
               "gauge_normal_z", [OB_PROBE_FOLDED] = "gauge_folded"}},
    {.names = {"buoy_height", "buoy_disp_x", "buoy_disp_y", "buoy_normal_x", "buoy_normal_y",
               "buoy_normal_z", "velocity_x", "velocity_y", "velocity_z", "pressure", "buoy_folded",
               "acceleration_x", "acceleration_y", "acceleration_z", "buoy_wet"},
     .follow = true},
    {.names = {"heave", "pitch", "roll"}, .is_hull = true},
    {.names = {"record_height", "record_disp_x", "record_disp_y"},
     .follow = true,
     .is_record = true},
};

/* Askew, and with a short spin-up, since the reference takes every step. */
static const ob_hull_params hull = {
    .length = 7, .beam = 2.5, .heading = 235, .damping = 0.05, .step_hz = 6};

typedef struct {
    const part_check *job;
    ob_error *error;
    const kind *kind;
    ob_site sites[SITES];
    ob_components waves;
    ref_components reference;
    ob_instrument instrument;
    ref_hull *hulls[SITES * NUDGES];
    double nudge; /* m */
    double actual[FIELDS][SITES], expected[FIELDS][SITES];
    double slack[FIELDS][SITES]; /* what the rounding of a rest position may change */
    double normal_weights[SITES];
} checker;

static bool is_double(const checker *s)
{
    return s->job->run.precision == OB_FP64;
}

/* On both sides of the origin, up to a few tiles away, and at several levels. */
static void place_sites(checker *s)
{
    const double tile = s->job->params->tiles[0];
    for (int i = 0; i < SITES; i++)
        s->sites[i].probe = (ob_probe){tile * 0.2713 * (i - 7), tile * 0.6180 * (i % 5 - 2) + i,
                                       -tile * 0.002 * (i % 4), s->kind->follow};
}

static ob_status list_modes(checker *s)
{
    const ob_sea_params *params = s->job->params;
    const size_t modes = (size_t)params->n * (size_t)params->n;
    const double complex *planes[OB_MAX_CASCADES] = {0};
    double complex *h0 = NULL;
    OB_TRY(
        ob_host_require(modes * params->cascades * (sizeof *h0 + sizeof(ob_component)), s->error));
    ob_status status = OB_ALLOCATE(h0, modes * params->cascades, s->error);
    for (int i = 0; i < params->cascades && status == OB_OK; i++) {
        planes[i] = h0 + i * modes;
        status = ob_sea_read_h0(s->job->sea, i, h0 + i * modes, s->error);
    }
    if (status == OB_OK)
        status = ref_components_from_h0(params, planes, &s->reference, s->error);
    free(h0);
    return status;
}

static ob_status list_waves(checker *s)
{
    const ob_sea_params *params = s->job->params;
    if (s->kind->is_record || !s->job->sea) {
        OB_TRY(ob_components_record(params, RECORD_SECONDS, &s->waves, s->error));
        return ref_components_record(params, RECORD_SECONDS, &s->reference, s->error);
    }
    OB_TRY(ob_components_of_sea(s->job->sea, &s->waves, s->error));
    return params->waves == OB_WAVES_FFT ? list_modes(s)
                                         : ref_components_draw(params, &s->reference, s->error);
}

/* omega_max |t|, and k_max |x| at the farthest site. */
static double largest_phase(const checker *s, double seconds)
{
    const ob_sea_params *params = s->job->params;
    double largest = 0;
    for (size_t i = 0; i < s->reference.count; i++) {
        const ob_component *wave = &s->reference.items[i];
        const double reach = wave->cascade == OB_NO_CASCADE ? 3 * params->tiles[0] + SITES
                                                            : params->tiles[wave->cascade];
        largest = fmax(largest, wave->omega * fabs(seconds) + hypot(wave->kx, wave->ky) * reach);
    }
    return largest;
}

/* The rms displacement, by the reference's list. */
static double excursion(const checker *s)
{
    return ob_components_excursion(&(ob_components){s->reference.count, s->reference.items, NULL});
}

/* The site itself, or moved by as much as rounding moves a rest position. */
static ob_probe nudged_probe(const checker *s, int site, int nudge)
{
    ob_probe probe = s->sites[site].probe;
    probe.x += nudge == EASTWARD ? s->nudge : 0;
    probe.y += nudge == NORTHWARD ? s->nudge : 0;
    return probe;
}

/* In a fold a normal is made from a short vector, which magnifies its rounding. */
static double normal_weight(const checker *s, const ob_probe *buoy, int64_t ticks)
{
    double f[OB_FIELD_COUNT], usual = 1;
    ref_components_at(s->job->params, &s->reference, buoy->x, buoy->y, ticks, f);
    for (size_t i = 0; i < s->reference.count; i++) {
        const ob_component *wave = &s->reference.items[i];
        usual += pow(wave->steepness * wave->amplitude * hypot(wave->kx, wave->ky), 2) / 2;
    }
    const double east = f[OB_DISP_XY] * f[OB_SLOPE_Y] - (1 + f[OB_DISP_YY]) * f[OB_SLOPE_X];
    const double north = f[OB_DISP_XY] * f[OB_SLOPE_X] - (1 + f[OB_DISP_XX]) * f[OB_SLOPE_Y];
    return fmin(hypot(hypot(east, north), f[OB_JACOBIAN]) / usual, 1);
}

static void expect_site(checker *s, int site, int64_t ticks)
{
    double values[NUDGES][FIELDS] = {{0}};
    s->normal_weights[site] = s->kind->follow ? normal_weight(s, &s->sites[site].probe, ticks) : 1;
    for (int nudge = 0; nudge < (s->kind->follow ? 1 : NUDGES); nudge++) {
        const ob_probe probe = nudged_probe(s, site, nudge);
        if (s->kind->is_hull)
            ref_hull_advance(s->hulls[site * NUDGES + nudge], ticks, values[nudge]);
        else
            ref_probe_read(s->job->params, &s->reference, &probe, ticks, values[nudge]);
    }
    for (int field = 0; field < FIELDS; field++) {
        const double own = s->expected[field][site] = values[UNMOVED][field];
        if (!s->kind->follow)
            s->slack[field][site] =
                hypot(values[EASTWARD][field] - own, values[NORTHWARD][field] - own);
    }
}

/* A field is judged against its whole vector, since one part may be nothing but rounding. */
static double floor_of(const checker *s, int field)
{
    static const int probe_groups[FIELDS] = {0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6, 6, 6, 7, 8};
    const ob_field_info *fields = s->kind->is_hull ? ob_hull_fields : ob_probe_fields;
    const int count = s->kind->is_hull ? OB_HULL_FIELD_COUNT : FIELDS;
    double squares = 0, heave_squares = 0;
    for (int other = 0; other < count; other++)
        for (int site = 0; site < SITES && probe_groups[other] == probe_groups[field]; site++)
            squares += pow(s->expected[other][site] - fields[other].rest_value, 2);
    /* A hull's angles are differences of heights, and carry the heights' rounding. */
    for (int site = 0; site < SITES && s->kind->is_hull && field != OB_HULL_HEAVE; site++)
        heave_squares += pow(s->expected[OB_HULL_HEAVE][site] / hull.beam * 180 / M_PI, 2);
    return sqrt(fmax(squares, heave_squares) / SITES);
}

static void record(checker *s, int field, ob_tolerance tolerance)
{
    const bool is_of_size_one =
        field == OB_PROBE_FOLDED || field == OB_PROBE_WET || field == OB_PROBE_NORMAL_Z;
    tolerance.rms_floor = fmax(tolerance.rms_floor, is_of_size_one ? 1 : floor_of(s, field));
    const bool is_normal = field >= OB_PROBE_NORMAL_X && field <= OB_PROBE_NORMAL_Z;
    double *actual = s->actual[field];
    check_request request = {
        sea_part_names[PART_PROBE],
        s->kind->names[field],
        {actual, true, s->expected[field], SITES, .storage = sea_computed_format(&s->job->run)},
        tolerance,
        .excused = {"folds", .most = MOST_EXCUSED}};
    const double allowed = check_request_allowance(&request);
    for (int site = 0; site < SITES; site++) {
        const double miss = actual[site] - s->expected[field][site];
        const double slack = s->slack[field][site];
        const double forgiven = slack * (1 + slack / (LINEAR_SHARE * tolerance.rms_floor));
        const double left = (is_normal ? s->normal_weights[site] : 1) * fdim(fabs(miss), forgiven);
        request.excused.count += fabs(miss) > allowed && left <= allowed;
        if (isfinite(miss))
            actual[site] = s->expected[field][site] + copysign(left, miss);
    }
    check_rows_add(s->job->rows, &request);
}

static ob_status check_time(checker *s, int time)
{
    const int64_t ticks = ob_times_tick(s->job->times, time);
    const double seconds = ob_times_seconds(s->job->times, time);
    OB_TRY(ob_instrument_read(&s->instrument, &ticks, 1, &s->actual[0][0], s->error));
#pragma omp parallel for schedule(dynamic)
    for (int site = 0; site < SITES; site++)
        expect_site(s, site, ticks);
    const ob_tolerance tolerance = ob_tolerance_from_h0(
        is_double(s) ? OB_FORMAT_FP64 : OB_FORMAT_FP32, seconds, largest_phase(s, seconds));
    s->job->rows->time = time;
    for (int field = 0; field < FIELDS; field++)
        if (s->kind->names[field])
            record(s, field, tolerance);
    return OB_OK;
}

static ob_status check_kind(checker *s)
{
    place_sites(s);
    OB_TRY(list_waves(s));
    const ob_instrument_setup setup = {s->job->device, s->job->params,
                                       &s->job->run,   s->sites,
                                       SITES,          .hull = s->kind->is_hull ? &hull : NULL};
    OB_TRY(ob_instrument_open(&setup, &s->waves, &s->instrument, s->error));
    s->nudge = (is_double(s) ? 1e-12 : 0x1p-21) * excursion(s);
    for (int i = 0; i < OB_COUNT(s->hulls) && s->kind->is_hull; i++) {
        const ob_probe mooring = nudged_probe(s, i / NUDGES, i % NUDGES);
        OB_TRY(ref_hull_create(s->job->params, &s->reference, &hull, mooring.x, mooring.y,
                               &s->hulls[i], s->error));
    }
    for (int time = 0; time < s->job->times->count; time++)
        OB_TRY(check_time(s, time));
    return OB_OK;
}

ob_status probe_checks_run(const part_check *job, ob_error *error)
{
    for (int i = 0; i < OB_COUNT(kinds); i++) {
        checker s = {.job = job, .error = error, .kind = &kinds[i]};
        const ob_status status = check_kind(&s);
        for (int j = 0; j < OB_COUNT(s.hulls); j++)
            ref_hull_destroy(&s.hulls[j]);
        ob_instrument_close(&s.instrument);
        ref_components_free(&s.reference);
        ob_components_free(&s.waves);
        OB_TRY(status);
    }
    return OB_OK;
}
