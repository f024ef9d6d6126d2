#include "diagnose/physics/account.h"

enum { DAMPINGS = 24 };

/* Ratios of variance that ports' usual approximations cost: of the level, of the tail's shape and
 * of the peak's. */
#define LEVEL_SLACK 0.10
#define TAIL_SLACK 0.15
#define PEAK_SLACK 0.35

/* What a round edge is sure to leave of the second ring that holds waves. */
#define SECOND_RING_SHARE 0.4

const dg_spectrum_factor dg_spectrum_factors[DG_FACTORS] = {
    {0, 0, ""},
    {-1, 1, "the factor (d omega/dk)/k is missing"},
    {0, 1, "the factor 1/k is missing"},
    {-1, 0, "the factor d omega/dk is missing"},
    {1, -1, "the factor (d omega/dk)/k is applied to a spectrum that has it already"},
    {0, -1, "1/k is applied once too often"},
};

double dg_level_limit(double error)
{
    return LEVEL_SLACK + (DG_SIGMAS - 0.5) * error;
}

static double factor_at(const dg_rings *all, const dg_account *a, int ring)
{
    const ref_water water = ref_water_of(all->survey->claim->sea);
    const double k = ring * dg_least_dk(&all->survey->grid);
    return pow(ref_group_speed(&water, k), dg_spectrum_factors[a->factor].speed) *
           pow(k, dg_spectrum_factors[a->factor].wavenumber) * exp(-pow(k * a->damping, 2));
}

static double mean_wanted(const dg_rings *all, int ring)
{
    return all->rings[ring].count > 0 ? all->rings[ring].wanted.sum / all->rings[ring].count : 0;
}

/* Rings count alike, except below the peak, where the spectrum is too steep to be trusted. */
static dg_bin sum_bin(const dg_rings *all, const dg_account *a, int first, int last, int peak)
{
    dg_bin b = {first, last, .is_tail = first >= 2 * peak,
                .is_cut = first < all->inner || last > all->outer};
    dg_powers measured = {0}, wanted = {0};
    double at_centres = 0, sure = 0;
    for (int ring = first; ring <= last; ring++) {
        const dg_ring *r = &all->rings[ring];
        const double factor = factor_at(all, a, ring);
        const double weight = 1 / (factor * fmax(mean_wanted(all, ring < peak ? peak : ring),
                                                 1e-12 * mean_wanted(all, peak)) +
                                   1e-150);
        measured.sum += weight * r->measured.sum;

        measured.squares += weight * weight * r->measured.squares;
        wanted.sum += weight * factor * r->wanted.sum;

        wanted.squares += pow(weight * factor, 2) * r->wanted.squares;
        at_centres += weight * factor * r->at_centres;
        if (ring == all->first + 1 && ring + 1 == all->inner && ring <= all->outer)
            sure = SECOND_RING_SHARE * weight * factor * fmin(r->wanted.sum, r->at_centres);
        b.measured += 2 * r->measured.sum;
        b.wanted += 2 * factor * r->wanted.sum;
    }
    b.low = measured.sum / (fmax(wanted.sum, at_centres) + 1e-30);

    b.high = measured.sum / ((b.is_cut ? sure : fmin(wanted.sum, at_centres)) + 1e-30);
    b.modes = fmin(wanted.sum * wanted.sum / wanted.squares,
                   2 * measured.sum * measured.sum / measured.squares);
    return b;
}

static double ratio_of(const dg_bin *b, double level)
{
    return (b->low > level ? b->low : b->high < level ? b->high : level) / level;
}

/* The level is that of the tail, if it has enough waves. */
static void fit_level(dg_account *a)
{
    double sums[2] = {0}, modes[2] = {0};
    for (const dg_bin *b = a->bins; b < a->bins + a->count; b++)
        for (int tail = 0; tail <= b->is_tail && !b->is_cut && b->modes > 0; tail++) {
            const double weight = 1 / (1 / b->modes + 1e-3);
            sums[tail] += weight * sqrt(b->low * b->high);
            modes[tail] += weight;
        }
    const bool has_tail = modes[1] >= 50;
    a->level = a->pooled = sums[has_tail] / modes[has_tail];
    a->level_error = a->pooled_error = 1 / sqrt(modes[has_tail]);
    for (dg_bin *b = a->bins; b < a->bins + a->count && !has_tail; b++)
        b->is_tail = false;
}

bool dg_bin_is_off(const dg_account *a, const dg_bin *b)
{
    double largest = 0;
    for (const dg_bin *other = a->bins; other < a->bins + a->count; other++)
        largest = fmax(largest, other->measured);
    const double modes = 1 / (1 / b->modes + a->level_error * a->level_error);
    return (b->is_tail || fmax(b->measured, a->level * b->wanted) > 0.02 * largest) &&
           dg_surprise(ratio_of(b, a->level), modes, b->is_tail ? TAIL_SLACK : PEAK_SLACK) >
               DG_SIGMAS;
}

dg_account dg_give_account(const dg_rings *all, int factor, double damping)
{
    dg_account a = {factor, damping, .fits = true, .tail_fits = true};
    int peak = 1;
    for (int ring = 1; ring <= all->last; ring++)
        peak = mean_wanted(all, ring) > mean_wanted(all, peak) ? ring : peak;
    for (int first = all->first; first <= all->last && a.count < DG_MAX_BINS;
         first = a.bins[a.count++].last + 1) {
        const int end = first < all->inner                               ? all->inner - 1
                        : first > all->outer || 1.7 * first > all->outer ? all->outer
                                                                         : (int)(M_SQRT2 * first);
        a.bins[a.count] =
            sum_bin(all, &a, first, end < first || end > all->last ? all->last : end, peak);
    }
    fit_level(&a);
    int tail_bins = 0;
    for (const dg_bin *b = a.bins; b < a.bins + a.count; b++) {
        a.fits &= !dg_bin_is_off(&a, b);
        a.tail_fits &= !b->is_tail || !dg_bin_is_off(&a, b);
        tail_bins += b->is_tail && !b->is_cut;
        a.cost += b->is_cut || !(b->modes > 0)
                      ? 0
                      : fmin(pow(log(ratio_of(b, a.level)), 2) /
                                 (1 / b->modes + (b->is_tail ? 1e-3 : 2e-2)),
                             b->is_tail ? 1e4 : 25);
    }
    a.tail_fits &= tail_bins >= 2;
    return a;
}

bool dg_suits_gain(const dg_account *a, double gain)
{
    return fabs(log(a->pooled / (gain * gain))) <= dg_level_limit(a->pooled_error);
}

bool dg_has_usual_gain(const dg_rings *all, const dg_account *a)
{
    return dg_suits_gain(a, dg_nearest_gain(sqrt(a->pooled), all->survey->input->n).value);
}

/* Many ports fade their shortest waves out on purpose. The fading must leave the peak alone. */
static dg_account allow_damping(const dg_rings *all, int factor)
{
    const double dk = dg_least_dk(&all->survey->grid);
    const ref_water water = ref_water_of(all->survey->claim->sea);
    const double k_peak = ref_wavenumber(&water, all->survey->spectrum->systems[0].peak_omega);
    dg_account best = dg_give_account(all, factor, 0);
    const double undamped = best.cost;
    for (int i = 0; i < DAMPINGS && undamped > 20; i++) {
        const dg_account trial =
            dg_give_account(all, factor, 0.3 * pow(1.11, i) / (all->last * dk));
        const bool is_usual = dg_has_usual_gain(all, &trial);
        best = trial.cost < fmin(best.cost, undamped / 4) && trial.damping * k_peak < 0.1 &&
                       (trial.fits || trial.tail_fits) && is_usual
                   ? trial
                   : best;
    }
    return best;
}

/* Pools the levels if they agree, as they are or once a missing dk^2 is put in. Returns the cost
 * of their disagreement, and of a gain that no usual mistake gives. */
static double pool_levels(const dg_rings *const *cascades, int count, bool lacks_area,
                          dg_account *parts)
{
    double logs[OB_MAX_LAYERS], sum = 0, weights = 0, cost = 0, unusual = lacks_area;
    for (int c = 0; c < count; c++) {
        logs[c] = log(parts[c].level * (lacks_area ? dg_cell_area(&cascades[c]->survey->grid) : 1));
        sum += logs[c] / pow(parts[c].level_error, 2);
        weights += 1 / pow(parts[c].level_error, 2);
    }
    bool agree = true;
    for (int c = 0; c < count; c++) {
        agree &= fabs(logs[c] - sum / weights) <= dg_level_limit(parts[c].level_error);
        cost += fmin(pow(logs[c] - sum / weights, 2) / (pow(parts[c].level_error, 2) + 2e-3),
                     3 * DG_CLEARLY);
    }
    for (int c = 0; c < count; c++) {
        dg_account *a = &parts[c];
        a->pooled = a->level * (agree ? exp(sum / weights - logs[c]) : 1);
        a->pooled_error = agree ? 1 / sqrt(weights) : a->level_error;
        a->has_area = count > 1 && agree && !lacks_area;
        a->lacks_area = agree && lacks_area;
        unusual = fmax(unusual, lacks_area                          ? 1.5
                                : dg_suits_gain(a, 1)               ? 0
                                : dg_has_usual_gain(cascades[c], a) ? 1
                                                                    : 2);
    }
    return cost + DG_CLEARLY * unusual;
}

void dg_give_joint_account(const dg_rings *const *cascades, int count, int factor,
                           dg_joint_account *joint)
{
    *joint = (dg_joint_account){
        .cost = factor > 0 ? DG_CLEARLY : 0, .is_possible = true, .is_right = true, .fits = true};
    for (int c = 0; c < count; c++) {
        const dg_account *a = &joint->parts[c];
        joint->parts[c] = allow_damping(cascades[c], factor);
        joint->is_possible &= a->fits || a->tail_fits;
        joint->fits &= a->fits;
        joint->cost += a->cost;
    }
    const bool lacks_area = count > 1 && pool_levels(cascades, count, true, joint->parts) <
                                             pool_levels(cascades, count, false, joint->parts);
    joint->cost += pool_levels(cascades, count, lacks_area, joint->parts);
    for (int c = 0; c < count; c++)
        joint->is_right &= dg_suits_gain(&joint->parts[c], 1);
}
