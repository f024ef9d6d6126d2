#include "reference/sea/statistics.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

ref_ensemble_scale ref_ensemble_scale_of(const ob_sea_params *params, const double *const *variance)
{
    double total = 0, along_x = 0, along_y = 0;
    for (int cascade = 0; cascade < params->cascades; cascade++)
        for (int i = 0; i < params->n * params->n; i++) {
            const int n = i % params->n - params->n / 2, m = i / params->n - params->n / 2;
            const double v = variance[cascade][i], radius = sqrt(n * n + m * m);
            if (radius == 0)
                continue;
            total += v;
            along_x += v * abs(n) / radius;
            along_y += v * abs(m) / radius;
        }
    return (ref_ensemble_scale){sqrt(total), along_y > 1.001 * along_x ? OB_ALONG_Y : OB_ALONG_X};
}

typedef struct {
    long double powers[OB_MOMENTS];
    uint64_t count;
    double sigma;
    uint64_t *bins;
    int bin_count, zero_bin;
} tally;

static void tally_add(tally *sums, double height)
{
    double power = 1;
    for (int i = 0; i < OB_MOMENTS; i++) {
        power *= height;
        sums->powers[i] += power;
    }
    sums->count++;
    const double bin = sums->sigma > 0 ? floor(OB_BINS_PER_SIGMA * height / sums->sigma) : 0;
    sums->bins[(int)fmin(fmax(bin + sums->zero_bin, 0), sums->bin_count - 1)]++;
}

static void tally_means(const tally *sums, double moments[OB_MOMENTS])
{
    for (int i = 0; i < OB_MOMENTS; i++)
        moments[i] = sums->count ? (double)(sums->powers[i] / sums->count) : 0;
}

/* Going once round from a negative sample closes every run, the one that wraps included. */
static void add_crests(tally *crests, const double *line, int stride, int n)
{
    int start = 0;
    while (start < n && line[start * stride] >= 0)
        start++;
    double highest = -1;
    for (int i = 1; start < n && i <= n; i++) {
        const double height = line[(start + i) % n * stride];
        if (height < 0 && highest >= 0)
            tally_add(crests, highest);
        highest = height < 0 ? -1 : fmax(highest, height);
    }
}

ob_frame_statistics ref_elevation_statistics(const double *elevation, int n,
                                             ref_ensemble_scale scale)
{
    ob_frame_statistics result = {0};
    tally all = {.sigma = scale.sigma,
                 .bins = result.elevation_bins,
                 .bin_count = OB_ELEVATION_BINS,
                 .zero_bin = OB_ELEVATION_BINS / 2};
    tally crests = {.sigma = scale.sigma, .bins = result.crest_bins, .bin_count = OB_CREST_BINS};
    for (int i = 0; i < n * n; i++)
        tally_add(&all, elevation[i]);
    const int along = scale.axis == OB_ALONG_X ? 1 : n, across = n / along;
    for (int line = 0; line < n; line++)
        add_crests(&crests, elevation + line * across, along, n);
    tally_means(&all, result.elevation_moments);
    tally_means(&crests, result.crest_moments);
    result.crest_count = crests.count;
    return result;
}

ob_status ref_member_statistics(const ob_sea_params *params, const double complex *const *h0,
                                ref_ensemble_scale scale, ob_frame_statistics *statistics,
                                ob_error *error)
{
    double *elevation = NULL;
    OB_TRY(OB_ALLOCATE(elevation, (size_t)params->n * params->n, error));
    ref_surface *surface = NULL;
    const ob_status status = ref_surface_create(params, h0, OB_CATMULL_ROM, &surface, error);
    if (status == OB_OK) {
        const ob_window tile = {0, 0, params->tiles[0], params->tiles[0], params->n, params->n};
        ref_surface_evolve(surface, 0);
        ref_surface_field(surface, &tile, OB_SURFACE_HEIGHT, elevation);
        *statistics = ref_elevation_statistics(elevation, params->n, scale);
    }
    ref_surface_destroy(&surface);
    free(elevation);
    return status;
}
