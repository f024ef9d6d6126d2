#include "diagnose/physics/rings.h"

#include "core/memory.h"

/* Out to this radius a cell's mean differs from its centre's value. */
enum { LAST_AVERAGED = 32, CELL_POINTS = 4 };

#define ARITHMETIC 3e-5    /* the relative rms that fp32 with inexact sines adds */
#define CLEAR 10.0         /* a wave's power over the most that rounding gives a mode */
#define NEGLIGIBLE 1e-4    /* of the greatest Psi k^4, which is level along a sea's tail */
#define SHALLOWEST (-3.25) /* Psi falls as k^-4 or k^-3.5 in every wind sea */

static void add_power(dg_powers *powers, double power)
{
    powers->sum += power;
    powers->squares += power * power;
}

static double level_of(const dg_rings *all, int ring)
{
    const dg_ring *r = &all->rings[ring];
    return r->count > 0
               ? r->measured.sum / r->count * pow(ring * dg_least_dk(&all->survey->grid), 4)
               : 0;
}

static void measure_rings(dg_rings *all, dg_waves *waves)
{
    const dg_survey *survey = all->survey;
    const dg_grid *grid = &survey->grid;
    for (int i = 0; i < (grid->shape.ny + 1) / 2 * grid->shape.nx; i++) {
        const dg_mode mode = dg_mode_at(grid->shape, i);
        const double complex k = dg_survey_true_axes(survey, dg_wave_vector(grid, mode));
        dg_ring *ring = &all->rings[dg_ring_of(grid, mode)];
        ring->count++;
        ring->axis += i ? dg_power(survey->height[i]) * k * k / dg_power(k) : 0;
        add_power(&ring->measured, dg_power(survey->height[i]));
    }
    const double variance = pow(survey->result->hs / 4, 2);
    *waves = (dg_waves){
        *grid,
        survey->height,
        dg_frame_seconds(survey->input, 0),
        variance,
        .floor = CLEAR * (pow(survey->height_noise, 2) + ARITHMETIC * ARITHMETIC * variance) /
                 dg_count(grid->shape),
        .k_low = INFINITY};
    for (int ring = 1; ring < dg_ring_count(grid); ring++)
        if (all->rings[ring].measured.sum > waves->floor * all->rings[ring].count)
            waves->tail_floor = fmax(waves->tail_floor, NEGLIGIBLE * level_of(all, ring));
    for (int ring = 1; ring < dg_ring_count(grid); ring++)
        if (all->rings[ring].measured.sum > waves->floor * all->rings[ring].count &&
            level_of(all, ring) > waves->tail_floor) {
            all->first = all->first ? all->first : ring;
            all->last = ring;
        }
}

/* A band may be bounded by circles or by squares. */
static void find_band(dg_rings *all, dg_waves *waves)
{
    const dg_grid *grid = &waves->grid;
    const double dk = dg_least_dk(grid), area = dg_cell_area(grid);
    double least_side = INFINITY, greatest_side = 0;
    for (int i = 0; i < (grid->shape.ny + 1) / 2 * grid->shape.nx; i++) {
        const dg_mode mode = dg_mode_at(grid->shape, i);
        const double complex k = dg_wave_vector(grid, mode);
        const double radius = dg_radius(grid, mode),
                     side = fmax(fabs(creal(k)), fabs(cimag(k))) / dk;
        if (!dg_is_free(mode, grid->shape) || radius < all->first - 0.5 ||
            (radius > all->last + 0.5 && all->last < dg_ring_count(grid) - 1) ||
            !dg_holds_wave(waves, mode))
            continue;
        least_side = fmin(least_side, side);
        greatest_side = fmax(greatest_side, side);
        waves->k_low = fmin(waves->k_low, radius * dk);

        waves->k_high = fmax(waves->k_high, radius * dk);
    }
    all->inner = (int)fmax(all->first + 2, least_side > 0.9 * all->first && all->first > 3
                                               ? fmin(M_SQRT2 * least_side + 1, all->last)
                                               : 0);
    all->outer = (int)fmin(all->last - 2, greatest_side);
    for (int side = 0; side < 2 && all->last - all->first >= 3; side++) {
        const int ring = side ? all->last - 1 : all->first + 1, next = side ? ring - 1 : ring + 1;
        const double level = (level_of(all, ring) + level_of(all, next)) / 2;
        const bool is_sharp =
            level > 30 * fmax(waves->tail_floor, waves->floor * pow(ring * dk, 4));
        waves->edge_levels[side] =
            is_sharp || (side && all->last == dg_ring_count(grid) - 1) ? level / area : 0;
    }
    dg_result *result = all->survey->result;
    if (waves->k_high > 0) {
        result->k_low = waves->k_low;
        result->k_high = waves->k_high;
        result->samples_per_wave = 2 * dg_nyquist_wavenumber(grid) / waves->k_high;
    }
}

/* Of ln Psi against ln k. NAN over less than an octave. */
static double fit_slope(const dg_rings *all, int first, double *error)
{
    double mean = 0, squares = 0, product = 0, scatter = 0;
    for (int ring = first; ring <= all->outer; ring++)
        mean += log(ring) / (all->outer - first + 1);
    for (int ring = first; ring <= all->outer; ring++) {
        const dg_powers *powers = &all->rings[ring].measured;
        const double u = log(ring) - mean;
        squares += u * u;
        product += u * log(level_of(all, ring));
        scatter += u * u * powers->squares / (2 * powers->sum * powers->sum);
    }
    *error = sqrt(scatter) / squares;
    return all->outer >= 2 * first && isfinite(product) ? product / squares - 4 : NAN;
}

static void judge_slope(const dg_rings *all)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    int peak = all->first;
    for (int ring = all->first; ring <= all->last; ring++)
        peak =
            level_of(all, ring) / pow(ring, 3) > level_of(all, peak) / pow(peak, 3) ? ring : peak;
    double error;
    const double tail = fit_slope(all, (int)fmax(2.5 * peak, all->inner + 1), &error);
    const bool is_shallow = tail - 4 * error > SHALLOWEST;
    result->spectrum_slope = isnan(tail) ? fit_slope(all, peak + 2, &error) : tail;
    if (survey->spectrum)
        return;
    if (is_shallow && !isnan(survey->claim->hs) && !survey->is_mixed)
        dg_report(result, OB_FAULT_SPECTRUM_SHAPE, 1U << survey->height_channel, tail,
                  dg_format("the spectrum falls as k^%.2f, and a wind sea's as k^-4 or k^-3.5; it "
                            "would as k^-2.5 without the factor (d omega/dk)/k, and as k^-3 "
                            "without 1/k. Give the scenario's keys to tell which",
                            tail));
    else
        dg_remark(
            &result->undecidable,
            dg_format("the shape of the spectrum was not judged%s; give --scenario, or keys such "
                      "as --spectrum and --wind",
                      is_shallow ? ", though it falls more slowly than a wind sea's k^-4" : ""));
}

/* The mean power of a mode, over a grid of `points` squared in its cell. */
static double wanted_power(const dg_survey *survey, const ref_spectrum *spectrum, dg_mode mode,
                           double complex turn, int points)
{
    const dg_grid *grid = &survey->grid;
    double sum = 0;
    for (int y = 0; y < points; y++)
        for (int x = 0; x < points; x++) {
            const double complex offset = CMPLX(((x + 0.5) / points - 0.5) * grid->dk[0],
                                                ((y + 0.5) / points - 0.5) * grid->dk[1]);
            const double complex k =
                dg_survey_true_axes(survey, dg_wave_vector(grid, mode) + offset) * turn;
            sum += ref_psi(spectrum, creal(k), cimag(k)) + ref_psi(spectrum, -creal(k), -cimag(k));
        }
    return sum / 2 / points / points * dg_cell_area(grid);
}

static double line_through(double complex axis)
{
    return fmod(450 - carg(axis) * 90 / M_PI, 180);
}

/* The wanted power's mean of exp(2 i theta) in a ring, and that power. */
static double complex wanted_axis(const dg_survey *survey, int ring, double *power)
{
    double complex axis = 0;
    *power = 0;
    for (int i = 0; i < 72; i++) {
        const double complex k = ring * dg_least_dk(&survey->grid) * dg_turn(i * M_PI / 36);
        const double psi = ref_psi(survey->spectrum, creal(k), cimag(k));
        axis += psi * dg_turn(i * M_PI / 18);
        *power += psi * ring;
    }
    return *power > 0 ? axis * ring / *power : 0;
}

/* Each as exp(2 i theta). A very wide cos^2s has its line across the wind, so rings that disagree
 * with the bulk of the variance are left out. */
static void find_lines(const dg_rings *all, double complex *measured, double complex *wanted)
{
    const int last = all->last < 4 * LAST_AVERAGED ? all->last : 4 * LAST_AVERAGED - 1;
    double complex axes[4 * LAST_AVERAGED], bulk = 0;
    for (int ring = all->first; ring <= last; ring++) {
        double power;
        axes[ring] = wanted_axis(all->survey, ring, &power);
        bulk += power * axes[ring];
    }
    *measured = *wanted = 0;
    for (int ring = all->first; ring <= last; ring++) {
        const dg_ring *r = &all->rings[ring];
        if (creal(axes[ring] * conj(bulk)) > 0 && r->measured.sum > 0) {
            *measured += cabs(axes[ring]) * r->count * r->axis / r->measured.sum;
            *wanted += cabs(axes[ring]) * r->count * axes[ring];
        }
    }
}

/* Unless the direction is claimed and holds, the spectrum is turned to the measured line. */
static void expect_rings(dg_rings *all)
{
    const dg_survey *survey = all->survey;
    const dg_grid *grid = &survey->grid;
    double complex measured, wanted;
    find_lines(all, &measured, &wanted);
    all->from = line_through(measured);
    all->wanted_from = line_through(wanted);
    const bool is_free =
        !survey->claim->has_direction || !survey->claim->has_spreading || survey->is_turned;
    const double complex turn = is_free ? dg_turn((carg(wanted) - carg(measured)) / 2) : 1;
    all->wanted_from = is_free ? all->from : all->wanted_from;
    for (int i = 0; i < (grid->shape.ny + 1) / 2 * grid->shape.nx; i++) {
        const dg_mode mode = dg_mode_at(grid->shape, i);
        const int index = dg_ring_of(grid, mode);
        if (index == 0)
            continue;
        dg_ring *ring = &all->rings[index];
        const double centre = wanted_power(survey, survey->spectrum, mode, turn, 1);
        const double mean = index > LAST_AVERAGED
                                ? centre
                                : wanted_power(survey, survey->spectrum, mode, turn, CELL_POINTS);
        const double angle =
            carg(dg_survey_true_axes(survey, dg_wave_vector(grid, mode)) * turn) - carg(wanted) / 2;
        const int sector = dg_wrap((int)lround(angle / M_PI * DG_SECTORS), DG_SECTORS);
        ring->at_centres += centre;
        add_power(&ring->wanted, mean);
        add_power(&ring->sectors[0][sector], dg_power(survey->height[i]));
        add_power(&ring->sectors[1][sector], mean);
    }
}

ob_status dg_measure_rings(dg_survey *survey, dg_rings *all, dg_waves *waves, ob_error *error)
{
    *all = (dg_rings){.survey = survey};
    OB_TRY(OB_ALLOCATE(all->rings, dg_ring_count(&survey->grid), error));
    measure_rings(all, waves);
    if (all->first == 0) {
        dg_remark(&survey->result->undecidable,
                  dg_format("the shape of the spectrum was not judged: no ring of waves stands "
                            "clear of the rounding"));
        return OB_OK;
    }
    find_band(all, waves);
    judge_slope(all);
    if (survey->spectrum) {
        expect_rings(all);
        dg_judge_spreading(all);
    }
    return OB_OK;
}
