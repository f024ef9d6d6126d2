/* What theory says of the sea, and of the parts of it that this grid leaves out or repeats. */
#include "reference/sea/reference.h"
#include "stats/budget.h"
#include "stats/theory.h"

#include <math.h>

typedef struct {
    const ob_sea_params *params;
    const ref_spectrum *spectrum;
    theory_weight weight;
} integral;

/* Out to the cascade's outer edge, a circle or with overlap a square, but within `half_side`. */
static double out_to_edge(const integral *of, int cascade, double half_side)
{
    if (cascade < 0)
        return 0;
    double k_min = 0, k_max = 0;
    ref_band(of->params, cascade, &k_min, &k_max);
    if (of->params->bands == OB_BANDS_OVERLAP)
        return theory_within(of->spectrum, of->weight, INFINITY, fmin(half_side, k_max / M_SQRT2));
    return theory_within(of->spectrum, of->weight, k_max, half_side);
}

/* A cascade is to hold what lies beyond the edge of the one before. It cannot hold its own cell at
 * k = 0, and with overlap it also holds all that lies between that cell and that edge. */
static budget_account cascade_account(const integral *of, int cascade)
{
    const double cell = ref_mode_spacing(of->params, cascade) / 2;
    const double before = out_to_edge(of, cascade - 1, INFINITY);
    const double before_in_cell = out_to_edge(of, cascade - 1, cell);
    return (budget_account){
        .wanted = fmax(out_to_edge(of, cascade, INFINITY) - before, 0),
        .lost_below = fmax(out_to_edge(of, cascade, cell) - before_in_cell, 0),
        .counted_twice =
            of->params->bands == OB_BANDS_OVERLAP ? fmax(before - before_in_cell, 0) : 0,
    };
}

static budget_account *account_of(budget_row *row, theory_weight weight)
{
    return weight == THEORY_VARIANCE ? &row->variance : &row->mss;
}

/* `whole` is NAN if it diverges; the total is then quoted to the grid's edge. */
static void add_accounts(const integral *of, double whole, budget *book)
{
    budget_account *total = account_of(&book->total, of->weight);
    for (int i = 0; i < book->cascade_count; i++) {
        budget_account *own = account_of(&book->cascades[i], of->weight);
        *own = cascade_account(of, i);
        total->wanted += own->wanted;
        total->lost_below += own->lost_below;
        total->counted_twice += own->counted_twice;
    }
    total->lost_above = isnan(whole) ? NAN : fmax(whole - total->wanted, 0);
    if (!isnan(whole))
        total->wanted = whole;
}

double budget_peak_wavenumber(const ref_system *system)
{
    return ref_wavenumber(&system->water, system->peak_omega);
}

double budget_steepness(const ref_system *system)
{
    return system->m0 > 0 ? 5 * pow(budget_peak_wavenumber(system), 2) * system->m0 : 0;
}

static double over_plane(const ref_spectrum *spectrum, theory_weight weight)
{
    return theory_within(spectrum, weight, INFINITY, INFINITY);
}

void budget_add_wanted(const ob_sea_params *params, const ref_spectrum *spectrum, budget *book)
{
    book->cascade_count = params->cascades;
    for (int i = 0; i < params->cascades; i++) {
        budget_row *row = &book->cascades[i];
        row->tile_size = params->tiles[i];
        ref_band(params, i, &row->k_min, &row->k_max);
        row->samples_per_wave = 2 * M_PI * params->n / row->tile_size / row->k_max;
    }
    book->total.tile_size = book->total.samples_per_wave = NAN;
    book->total.k_max = book->cascades[params->cascades - 1].k_max;
    book->mss_diverges = theory_mss_diverges(spectrum);
    add_accounts(&(integral){params, spectrum, THEORY_VARIANCE}, spectrum->m0, book);
    add_accounts(&(integral){params, spectrum, THEORY_MSS},
                 book->mss_diverges ? NAN : over_plane(spectrum, THEORY_MSS), book);

    const double m1 = over_plane(spectrum, THEORY_M1), m2 = over_plane(spectrum, THEORY_M2);
    book->hs_target = 4 * sqrt(spectrum->m0);
    book->tp = theory_peak_period(spectrum);
    book->tm01_target = m1 > 0 ? 2 * M_PI * spectrum->m0 / m1 : 0;
    book->tm02_target = m2 > 0 ? 2 * M_PI * sqrt(spectrum->m0 / m2) : 0;
    for (int i = 0; i < spectrum->system_count; i++)
        book->steepness = fmax(book->steepness, budget_steepness(&spectrum->systems[i]));
}
