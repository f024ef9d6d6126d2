/* One member of an ensemble. Its elevations are held to the reference's, and its reduction to the
 * reference's reduction of those same elevations, so that no zero crossing is in doubt. */
#include "models/sea/hooks.h"

#include "cl/buffer.h"
#include "core/memory.h"
#include "norms/tolerance.h"
#include "reference/sea/statistics.h"
#include "sea/ensemble/ensemble.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Members 1 and 2 are run and the last is checked: it is neither first in its block nor the sea's
 * own seed. */
enum { FIRST_MEMBER = 1, MEMBERS = 2, MEMBER = FIRST_MEMBER + MEMBERS - 1 };

/* The share of samples that rounding may put in the next bin. */
#define MOST_EXCUSED 0.005

typedef struct {
    const ob_sea_params *params;
    const part_check *job;
    ob_error *error;
    size_t samples;
    ob_format computed;
    double complex *h0;
    double *planes; /* V of each cascade; later the expected and the device's elevations */
    ref_ensemble_scale scale;
} checker;

static void add_row(checker *s, const char *name, ob_comparison comparison, ob_tolerance tolerance)
{
    check_rows_add(s->job->rows, &(check_request){sea_part_names[PART_ENSEMBLE], name, comparison,
                                                  .tolerance = tolerance});
}

static ob_status find_scale(checker *s)
{
    const double *variance[OB_MAX_CASCADES];
    for (int i = 0; i < s->params->cascades; i++) {
        variance[i] = s->planes + i * s->samples;
        OB_TRY(ob_sea_read_variance(s->job->sea, i, s->planes + i * s->samples, s->error));
    }
    s->scale = ref_ensemble_scale_of(s->params, variance);
    return OB_OK;
}

/* From the h0 of a whole new state, so that the ensemble's shorter way to a seed is checked. */
static ob_status expect_elevation(checker *s, double *expected)
{
    ob_sea_params member = *s->params;
    member.seed += MEMBER;
    const double complex *h0[OB_MAX_CASCADES];
    OB_TRY(ob_sea_set_state(s->job->sea, &member, s->error));
    for (int i = 0; i < member.cascades; i++) {
        h0[i] = s->h0 + i * s->samples;
        OB_TRY(ob_sea_read_h0(s->job->sea, i, s->h0 + i * s->samples, s->error));
    }
    OB_TRY(ob_sea_set_state(s->job->sea, s->params, s->error));
    ref_surface *surface = NULL;
    OB_TRY(ref_surface_create(&member, h0, OB_CATMULL_ROM, &surface, s->error));
    ref_surface_evolve(surface, 0);
    const ob_window tile = {0, 0, member.tiles[0], member.tiles[0], member.n, member.n};
    ref_surface_field(surface, &tile, OB_SURFACE_HEIGHT, expected);
    ref_surface_destroy(&surface);
    return OB_OK;
}

static ob_status run_member(checker *s, ob_member *member, void *elevation)
{
    ob_ensemble *ensemble = NULL;
    ob_member members[MEMBERS] = {0};
    OB_TRY(ob_ensemble_create(s->job->sea, &ensemble, s->error));
    ob_status status = ob_ensemble_run(ensemble, FIRST_MEMBER, MEMBERS, members, s->error);
    if (status == OB_OK)
        status = ob_ensemble_read_elevation(ensemble, elevation, s->error);
    ob_ensemble_destroy(&ensemble);
    *member = members[MEMBERS - 1];
    return status;
}

/* Compared in units of sigma, in which the four are of one size. A fourth power has four times the
 * rounding of h/sigma, which is why the tolerance is the end-to-end one. */
static void check_moments(checker *s, const char *name, const double *sums, int64_t count,
                          const double *moments)
{
    double actual[OB_MOMENTS], expected[OB_MOMENTS];
    for (int i = 0; i < OB_MOMENTS; i++) {
        const double unit = pow(s->scale.sigma, i + 1);
        actual[i] = count ? sums[i] / (double)count : sums[i];
        expected[i] = unit > 0 ? moments[i] / unit : 0;
    }
    const ob_comparison comparison = {.actual = actual,
                                      .actual_is_double = true,
                                      .expected = expected,
                                      .count = OB_MOMENTS,
                                      .storage = s->computed};
    add_row(s, name, comparison, ob_tolerance_end_to_end(s->computed, 0, 0));
}

/* The samples so near a bin's edge that the rounding of h/sigma may put them on either side. */
static double count_doubtful(const checker *s, const double *elevation)
{
    const double rounding = s->computed == OB_FORMAT_FP64 ? 1e-12 : 2 * FLT_EPSILON;
    double doubtful = 0;
    for (size_t i = 0; i < s->samples; i++) {
        const double bins = OB_BINS_PER_SIGMA * elevation[i] / s->scale.sigma;
        doubtful += fabs(bins - round(bins)) < rounding * fabs(bins);
    }
    return doubtful;
}

/* The error is the share of all samples that lie in another bin; none may be missing. */
static void check_bins(checker *s, const char *name, const uint32_t *actual,
                       const uint64_t *expected, int bins, double doubtful)
{
    double surplus = 0, moved = 0;
    for (int i = 0; i < bins; i++) {
        surplus += (double)actual[i] - (double)expected[i];
        moved += fabs(surplus);
    }
    const double share = surplus == 0 ? moved / (double)s->samples : 1;
    const double allowed = (doubtful + 0.5) / (double)s->samples;
    const ob_norms norms = {
        .rms = 1, .rms_error = share, .max_error = share, .storage = s->computed};
    const check_request request = {
        sea_part_names[PART_ENSEMBLE], name, .comparison.count = s->samples,
        .tolerance = {.rel_l2 = allowed, .max_over_rms = allowed},
        .excused = {"bin edges", (size_t)fmin(moved, doubtful), MOST_EXCUSED}};
    check_rows_add_measured(s->job->rows, &request, &norms);
}

static void check_reduction(checker *s, const ob_member *member, const double *elevation)
{
    const ob_frame_statistics expected =
        ref_elevation_statistics(elevation, s->params->n, s->scale);
    const double doubtful = count_doubtful(s, elevation);
    check_moments(s, "elevation_moments", member->elevation, member->samples,
                  expected.elevation_moments);
    check_moments(s, "crest_moments", member->crest, ob_member_crests(member),
                  expected.crest_moments);
    check_bins(s, "elevation_bins", member->elevation_bins, expected.elevation_bins,
               OB_ELEVATION_BINS, doubtful);
    check_bins(s, "crest_bins", member->crest_bins, expected.crest_bins, OB_CREST_BINS, doubtful);
}

static ob_status run(checker *s)
{
    double *elevation = s->planes;
    void *actual = s->planes + s->samples;
    ob_member member;
    OB_TRY(find_scale(s));
    OB_TRY(expect_elevation(s, elevation));
    OB_TRY(run_member(s, &member, actual));
    const bool is_double = s->computed == OB_FORMAT_FP64;
    const ob_format stored = sea_stored_format(&s->job->run);
    const ob_comparison comparison = {.actual = actual,
                                      .actual_is_double = is_double,
                                      .expected = elevation,
                                      .count = s->samples,
                                      .storage = stored};
    add_row(
        s, "elevation", comparison,
        (stored == OB_FORMAT_FP16 ? ob_tolerance_end_to_end : ob_tolerance_from_h0)(stored, 0, 0));
    for (size_t i = 0; i < s->samples; i++)
        elevation[i] = ob_real_at(actual, i, is_double);
    check_reduction(s, &member, elevation);
    return OB_OK;
}

ob_status ensemble_checks_run(const part_check *job, ob_error *error)
{
    const ob_sea_params *params = job->params;
    checker s = {
        .params = params,
        .job = job,
        .error = error,
        .samples = (size_t)params->n * (size_t)params->n,
        .computed = sea_computed_format(&job->run),
    };
    job->rows->time = EVERY_TIME;
    job->rows->cascade = 0; /* the ensemble lies on the first cascade's grid */
    const size_t count = s.samples * (size_t)(params->cascades + 1);
    OB_TRY(ob_host_require(ref_surface_bytes(params) + count * (sizeof *s.h0 + sizeof *s.planes),
                           error));
    ob_status status = OB_ALLOCATE(s.h0, count - s.samples, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(s.planes, count, error);
    if (status == OB_OK)
        status = run(&s);
    job->rows->cascade = NO_CASCADE;
    free(s.h0);
    free(s.planes);
    return status;
}
