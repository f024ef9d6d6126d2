/* Whether the cascades share out the wavenumbers, and have noise of their own. */
#include "core/memory.h"
#include "diagnose/physics/survey.h"

#include <stdlib.h>

typedef struct {
    const dg_waves *longer, *shorter; /* by their tiles */
    int indices[2];
    double total; /* the variance of all cascades */
    const dg_claim *claim;
    dg_result *joint;
} cascade_pair;

/* The cascade's Psi in the cell that holds k, or 0 if that holds no wave. */
static double density_at(const dg_waves *waves, double complex k)
{
    const dg_grid *grid = &waves->grid;
    const double n = round(creal(k) / grid->dk[0]), m = round(cimag(k) / grid->dk[1]);
    if (2 * fabs(n) >= grid->shape.nx || 2 * fabs(m) >= grid->shape.ny ||
        !dg_holds_wave(waves, (dg_mode){(int)n, (int)m}))
        return 0;
    return dg_power(waves->modes[dg_index_of(grid->shape, (dg_mode){(int)n, (int)m})]) /
           dg_cell_area(&waves->grid);
}

/* Of the cells in one ring of the shorter tile that both cascades fill. */
typedef struct {
    double cells, variances[2];
} shared_ring;

/* A cell astride the edge of a band rightly has waves of both. So the longer tile must have waves
 * beyond the cell too. */
static void find_shared_cells(const cascade_pair *pair, shared_ring *rings)
{
    const dg_grid *grid = &pair->shorter->grid;
    const double margin = 0.75 * hypot(grid->dk[0], grid->dk[1]) / M_SQRT2 +
                          hypot(pair->longer->grid.dk[0], pair->longer->grid.dk[1]);
    for (int i = 0; i < (grid->shape.ny + 1) / 2 * grid->shape.nx; i++) {
        const dg_mode mode = dg_mode_at(grid->shape, i);
        const double complex k = dg_wave_vector(grid, mode);
        shared_ring *ring = &rings[dg_ring_of(grid, mode)];
        if (ring == rings || !dg_holds_wave(pair->shorter, mode) ||
            density_at(pair->longer, k * (1 + margin / cabs(k))) == 0)
            continue;
        ring->cells++;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                ring->variances[0] +=
                    2 * density_at(pair->longer, k + CMPLX(x * grid->dk[0], y * grid->dk[1]) / 3) *
                    dg_cell_area(&pair->shorter->grid) / 9;
        ring->variances[1] += 2 * dg_power(pair->shorter->modes[i]);
    }
}

static void judge_overlap(const cascade_pair *pair, shared_ring *rings)
{
    const dg_grid *grid = &pair->shorter->grid;
    find_shared_cells(pair, rings);
    /* Rounding noise beyond a band is far below the other cascade's waves. */
    double cells = 0, variances[2] = {0};
    int first = 0, last = 0;
    for (int r = 1; r < dg_ring_count(grid); r++) {
        rings[r].cells *= fabs(log(rings[r].variances[0] / rings[r].variances[1])) < log(100);
        if (!(rings[r].cells > 0))
            continue;
        cells += rings[r].cells;
        variances[0] += rings[r].variances[0];

        variances[1] += rings[r].variances[1];
        first = first ? first : r;
        last = r;
    }
    if (cells < 4)
        return;
    /* In a cross-fade the shorter tile's part grows along the overlap. */
    double trend = 0, spread = 0, passed = 0;
    for (int r = first; r <= last; r++) {
        const double place = (passed + rings[r].cells / 2) / cells - 0.5;
        trend += rings[r].cells > 0
                     ? rings[r].cells * place * log(rings[r].variances[1] / rings[r].variances[0])
                     : 0;
        spread += rings[r].cells * place * place;
        passed += rings[r].cells;
    }
    const double dk = dg_least_dk(grid), share = fmin(variances[0], variances[1]) / pair->total;
    const dg_text text =
        dg_format("cascades %d and %d both hold the waves from k = %.3g to about %.3g rad/m",
                  pair->indices[0], pair->indices[1], first * dk, (last + 1) * dk);
    if (pair->claim->sea->bands == OB_BANDS_OVERLAP)
        dg_remark(&pair->joint->notes, dg_format("%s, as declared", text.text));
    else if (trend > 1.5 * spread + 3 * sqrt(2 * spread))
        dg_remark(
            &pair->joint->undecidable,
            dg_format("cascade-overlap: %s, but one fades in as the other fades out", text.text));
    else
        dg_weigh(dg_report(pair->joint, OB_FAULT_CASCADE_OVERLAP, 0, NAN, text), share)->option =
            dg_format("--bands overlap");
}

/* Between two sharp edges, with Psi k^4 as at the lower of them. */
static void judge_gap(const cascade_pair *pair, double k_low, double level)
{
    const dg_grid *grid = &pair->shorter->grid;
    /* An edge may lie anywhere between the radii of two cells' centres, which crowd further out. */
    const double dk = fmax(grid->dk[0], grid->dk[1]),
                 k_high = pair->shorter->k_low - (pair->shorter->k_low > 4.5 * dk ? 0.5 : 0.8) * dk;
    const double missing =
        fmin(level, pair->shorter->edge_levels[0]) * M_PI * (pow(k_low, -2) - pow(k_high, -2));
    if (k_high > k_low && missing > 0.01 * pair->shorter->variance)
        dg_weigh(dg_report(
                     pair->joint, OB_FAULT_CASCADE_GAP, 0, NAN,
                     dg_format(
                         "between cascades %d and %d waves are missing from k = %.3g to %.3g rad/m",
                         pair->indices[0], pair->indices[1], k_low, k_high)),
                 missing / (pair->total + missing));
}

/* How far a mode's power stands above its neighbours', in the logarithm; NAN if any has no wave. */
static double prominence(const dg_waves *waves, dg_mode mode)
{
    double sum = 0;
    for (int step = -1; step <= 1; step++) {
        const dg_mode at = {mode.n + step, mode.m};
        sum += dg_holds_wave(waves, at)
                   ? (step ? -0.5 : 1) *
                         log(dg_power(waves->modes[dg_index_of(waves->grid.shape, at)]))
                   : NAN;
    }
    return fabs(sum) > 3 ? copysign(3, sum) : sum;
}

/* Shared noise gives equal mode numbers the same phase, but for omega t, and the same prominence.
 * The second needs no clock, and the first also shows in a sea that runs both ways. */
static void judge_noise(const cascade_pair *pair)
{
    const dg_waves *a = pair->longer, *b = pair->shorter;
    const ref_water water = ref_water_of(pair->claim->sea);
    const double period = pair->claim->sea->loop_period;
    const dg_shape shape = {
        a->grid.shape.nx < b->grid.shape.nx ? a->grid.shape.nx : b->grid.shape.nx,
        a->grid.shape.ny < b->grid.shape.ny ? a->grid.shape.ny : b->grid.shape.ny};
    double alike = 0, due = 0, squares = 0, shared[2] = {0}, n = 0, x = 0, y = 0, xx = 0, yy = 0,
           xy = 0;
    for (int i = 0; i < (shape.ny + 1) / 2 * shape.nx; i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        if (!dg_is_free(mode, shape) || !dg_holds_wave(a, mode) || !dg_holds_wave(b, mode))
            continue;
        const double complex p = a->modes[dg_index_of(a->grid.shape, mode)],
                             q = b->modes[dg_index_of(b->grid.shape, mode)];
        const double expected =
            cos((ref_looped_omega(ref_omega(&water, dg_wavenumber(&a->grid, mode)), period) -
                 ref_looped_omega(ref_omega(&water, dg_wavenumber(&b->grid, mode)), period)) *
                a->seconds);
        const double term = creal(p * conj(q)) / sqrt(dg_power(p) * dg_power(q)) * expected;
        alike += term;
        squares += term * term;
        due += expected * expected;
        shared[0] += 2 * dg_power(p);
        shared[1] += 2 * dg_power(q);
        const double u = mode.n % 3 || mode.m < 3 ? NAN : prominence(a, mode),
                     v = isnan(u) ? NAN : prominence(b, mode);
        if (!isnan(v))
            n++, x += u, y += v, xx += u * u, yy += v * v, xy += u * v;
    }
    /* Amplitudes that are not random have no prominence but that of the spectrum. */
    const double correlation =
        fmin(xx, yy) < n ? 0 : (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
    if ((alike > 0.3 * due && alike > 5.5 * sqrt(squares)) ||
        (correlation > 0.5 && atanh(fmin(correlation, 0.999)) * sqrt(n - 3) > 6.5 && n >= 16))
        dg_weigh(
            dg_report(
                pair->joint, OB_FAULT_SHARED_NOISE, 0, NAN,
                dg_format("cascades %d and %d have the same random numbers at equal mode numbers",
                          pair->indices[0], pair->indices[1])),
            fmin(shared[0], shared[1]) / pair->total);
    else if (due < 40)
        dg_remark(
            &pair->joint->undecidable,
            dg_format(
                "shared-noise in cascades %d and %d: they have too few mode numbers in common",
                pair->indices[0], pair->indices[1]));
}

ob_status dg_judge_cascades(const dg_waves *waves, const int *indices, int count,
                            const dg_claim *claim, dg_result *joint, ob_error *error)
{
    int order[OB_MAX_LAYERS], seas = 0;
    double total = 0;
    bool has_unknown = false;
    for (int i = 0; i < count; i++) {
        if (waves[i].is_empty)
            continue;
        if (!waves[i].modes || waves[i].k_high == 0) {
            dg_remark(
                &joint->undecidable,
                dg_format("how cascade %d fits the others: it shows no sound waves", indices[i]));
            has_unknown = true;
            continue;
        }
        int place = seas++;
        for (; place > 0 &&
               dg_cell_area(&waves[order[place - 1]].grid) > dg_cell_area(&waves[i].grid);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
        total += waves[i].variance;
    }
    for (int j = 1; j < seas; j++) {
        cascade_pair pair = {.shorter = &waves[order[j]],
                             .total = total,
                             .claim = claim,
                             .joint = joint},
                     below = pair;
        for (int i = 0; i < j; i++) {
            shared_ring *rings;
            pair.longer = &waves[order[i]];
            pair.indices[0] = indices[order[i]];
            pair.indices[1] = indices[order[j]];
            OB_TRY(OB_ALLOCATE(rings, dg_ring_count(&pair.shorter->grid), error));
            judge_overlap(&pair, rings);
            free(rings);
            judge_noise(&pair);
            below = i == 0 || pair.longer->k_high > below.longer->k_high ? pair : below;
        }
        const dg_grid *grid = &below.longer->grid;
        /* A whole square of modes holds as much of a k^-4 tail as a circle 1.105 times as wide. */
        if (!has_unknown)
            judge_gap(&below,
                      fmin(below.longer->k_high + fmax(grid->dk[0], grid->dk[1]) / 2,
                           1.105 * dg_nyquist_wavenumber(grid)),
                      below.longer->edge_levels[1]);
    }
    return OB_OK;
}
