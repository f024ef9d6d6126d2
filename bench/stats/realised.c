/* What the device's fields hold, for one seed at one time. */
#include "cl/buffer.h"
#include "core/memory.h"
#include "reference/sea/reference.h"
#include "sea/surface/surface.h"
#include "stats/budget.h"

#include <math.h>
#include <stdlib.h>

/* Planes of N x N samples. The heights a moment later follow these, one a cascade. */
enum { HEIGHT, SLOPE_X, SLOPE_Y, LATER, JACOBIAN = HEIGHT /* they take turns */ };

typedef struct {
    ob_sea *sea;
    const ob_sea_params *params;
    size_t count;
    bool is_double;
    char *planes;
    double flow_x, flow_y; /* -mean(dh grad h), which points where the waves go */
} snapshot;

static void *plane(const snapshot *taken, int index)
{
    return taken->planes + index * taken->count * (taken->is_double ? 8 : 4);
}

static double sample(const snapshot *taken, int index, size_t at)
{
    return ob_real_at(taken->planes, index * taken->count + at, taken->is_double);
}

static void measure_jacobian(const snapshot *taken, double foam_threshold, budget_jacobian *result)
{
    double sum = 0, squares = 0, foam = 0, folds = 0;
    result->min = INFINITY;
    result->max = -INFINITY;
    for (size_t i = 0; i < taken->count; i++) {
        const double j = sample(taken, JACOBIAN, i);
        const double bin = (j - JACOBIAN_FIRST_EDGE) * JACOBIAN_BINS_PER_UNIT;
        result->bins[bin > 0 ? (bin < JACOBIAN_BINS ? (int)bin : JACOBIAN_BINS - 1) : 0]++;
        result->min = j < result->min ? j : result->min;
        result->max = j > result->max ? j : result->max;
        sum += j - 1;
        squares += (j - 1) * (j - 1);
        foam += j < foam_threshold;
        folds += j < 0;
    }
    const double count = (double)taken->count, shift = sum / count;
    result->mean = 1 + shift;
    result->sd = sqrt(fabs(squares / count - shift * shift));
    result->foam_coverage = foam / count;
    result->fold_coverage = folds / count;
}

static ob_status measure_cascade(snapshot *taken, int cascade, budget *book, ob_error *error)
{
    OB_TRY(ob_sea_read_field(taken->sea, cascade, OB_HEIGHT, plane(taken, HEIGHT), error));
    OB_TRY(ob_sea_read_field(taken->sea, cascade, OB_SLOPE_X, plane(taken, SLOPE_X), error));
    OB_TRY(ob_sea_read_field(taken->sea, cascade, OB_SLOPE_Y, plane(taken, SLOPE_Y), error));
    double heights = 0, slopes = 0;
    for (size_t i = 0; i < taken->count; i++) {
        const double h = sample(taken, HEIGHT, i), rise = sample(taken, LATER + cascade, i) - h;
        const double hx = sample(taken, SLOPE_X, i), hy = sample(taken, SLOPE_Y, i);
        heights += h * h;
        slopes += hx * hx + hy * hy;
        taken->flow_x -= rise * hx;
        taken->flow_y -= rise * hy;
    }
    budget_row *row = &book->cascades[cascade];
    book->total.variance.realised += row->variance.realised = heights / (double)taken->count;
    book->total.mss.realised += row->mss.realised = slopes / (double)taken->count;
    OB_TRY(ob_sea_read_field(taken->sea, cascade, OB_JACOBIAN, plane(taken, JACOBIAN), error));
    measure_jacobian(taken, book->foam_threshold, &row->jacobian);
    return OB_OK;
}

/* About one longest tile. Its step is an odd number of the finest cascade's, so it meets each of
 * that cascade's samples once, and interpolation smooths none of the shortest waves. */
static ob_window jacobian_window(const ob_sea_params *params)
{
    const double finest = params->tiles[params->cascades - 1];
    const double side = (2 * floor(params->tiles[0] / finest / 2) + 1) * finest;
    return (ob_window){0, 0, side, side, params->n, params->n};
}

/* Leaves the sea's frame at that time. */
static ob_status measure_sum(snapshot *taken, int64_t ticks, budget *book, ob_error *error)
{
    const ob_surface_config config = {.window = jacobian_window(taken->params),
                                      .fields = OB_SURFACE_BIT(OB_SURFACE_JACOBIAN)};
    ob_surface *surface = NULL;
    OB_TRY(ob_surface_create(taken->sea, &config, &surface, error));
    ob_status status = ob_surface_advance(surface, ticks, error);
    if (status == OB_OK)
        status = ob_surface_read(surface, OB_SURFACE_JACOBIAN, plane(taken, JACOBIAN), error);
    ob_surface_destroy(&surface);
    if (status == OB_OK)
        measure_jacobian(taken, book->foam_threshold, &book->total.jacobian);
    return status;
}

static void measure_direction(const snapshot *taken, budget *book)
{
    const double flow = hypot(taken->flow_x, taken->flow_y);
    /* In a sea without a mean direction the flow is only the noise of this seed. */
    const bool has_direction = flow > 0 && !isnan(book->from_mean);
    book->travel_x = has_direction ? taken->flow_x / flow : NAN;
    book->travel_y = has_direction ? taken->flow_y / flow : NAN;
    book->from_measured = budget_from(book->travel_x, book->travel_y);
}

static ob_status measure(snapshot *taken, int64_t ticks, budget *book, ob_error *error)
{
    const ob_sea_params *params = taken->params;
    /* A quarter of a radian of the fastest wave. */
    const double moment = 0.25 / ref_omega_max(params, params->cascades - 1);
    OB_TRY(ob_sea_enqueue_frame(taken->sea, ticks + llround(moment * OB_TICKS_PER_SECOND), error));
    for (int i = 0; i < params->cascades; i++)
        OB_TRY(ob_sea_read_field(taken->sea, i, OB_HEIGHT, plane(taken, LATER + i), error));
    OB_TRY(measure_sum(taken, ticks, book, error));
    for (int i = 0; i < params->cascades; i++)
        OB_TRY(measure_cascade(taken, i, book, error));
    book->hs_realised = 4 * sqrt(book->total.variance.realised);
    measure_direction(taken, book);
    return OB_OK;
}

ob_status budget_add_realised(ob_sea *sea, const ob_sea_params *params, int64_t ticks, budget *book,
                              ob_error *error)
{
    snapshot taken = {
        .sea = sea,
        .params = params,
        .count = (size_t)params->n * (size_t)params->n,
        .is_double = ob_sea_get_config(sea)->run.precision == OB_FP64,
    };
    OB_TRY(OB_ALLOCATE(taken.planes, budget_host_bytes(params), error));
    const ob_status status = measure(&taken, ticks, book, error);
    free(taken.planes);
    return status;
}
