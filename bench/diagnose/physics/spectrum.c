/* The measured spectrum against the claimed one, in half octaves. */
#include "core/memory.h"
#include "diagnose/physics/rings.h"

#include <stdlib.h>

enum { MAX_BINS = 2 * DG_OCTAVES + 2, DAMPINGS = 24 };

#define CLEARLY 12.0 /* a fall of chi squared */
/* Ratios of variance that ports' usual approximations cost: of the level, of the tail's shape and
 * of the peak's. */
#define LEVEL_SLACK 0.10
#define TAIL_SLACK 0.15
#define PEAK_SLACK 0.35

/* A port's variance over the right one is cg^speed k^wavenumber. */
static const struct {
    int speed, wavenumber;
    const char *text;
} factors[] = {
    {0, 0, ""},
    {-1, 1, "the factor (d omega/dk)/k is missing"},
    {0, 1, "the factor 1/k is missing"},
    {-1, 0, "the factor d omega/dk is missing"},
    {1, -1, "the factor (d omega/dk)/k is applied to a spectrum that has it already"},
    {0, -1, "1/k is applied once too often"},
};

typedef struct {
    int first, last;         /* rings */
    double low, high;        /* measured over wanted, by the cells' means and by their centres */
    double modes;            /* how many count, in effect */
    double measured, wanted; /* variances */
    bool is_tail;
    bool is_cut; /* by the band's edge, so that only an excess counts */
} bin;

/* One account of the measured spectrum. */
typedef struct {
    int factor;
    double damping; /* l, in exp(-k^2 l^2) */
    int count;
    bin bins[MAX_BINS];
    double level, level_error;   /* on the variance, and the scatter of its logarithm */
    double pooled, pooled_error; /* likewise, with the other cascades if they agree */
    bool has_area, lacks_area;   /* what their agreement says of the factor dk^2 */
    double cost;
    bool fits, tail_fits; /* the second needs a tail of two bins or more */
} account;

static double factor_at(const dg_rings *all, const account *a, int ring)
{
    const ref_water water = ref_water_of(all->survey->claim->sea);
    const double k = ring * dg_least_dk(&all->survey->grid);
    return pow(ref_group_speed(&water, k), factors[a->factor].speed) *
           pow(k, factors[a->factor].wavenumber) * exp(-pow(k * a->damping, 2));
}

static double mean_wanted(const dg_rings *all, int ring)
{
    return all->rings[ring].count > 0 ? all->rings[ring].wanted.sum / all->rings[ring].count : 0;
}

/* Rings count alike, except below the peak, where the spectrum is too steep to be trusted. */
static bin sum_bin(const dg_rings *all, const account *a, int first, int last, int peak)
{
    bin b = {first, last, .is_tail = first >= 2 * peak,
             .is_cut = first < all->inner || last > all->outer};
    dg_powers measured = {0}, wanted = {0};
    double at_centres = 0;
    for (int ring = first; ring <= last; ring++) {
        const dg_ring *r = &all->rings[ring];
        const double factor = factor_at(all, a, ring);
        const double weight = 1 / (factor * fmax(mean_wanted(all, ring < peak ? peak : ring),
                                                 1e-12 * mean_wanted(all, peak)) +
                                   1e-150);
        measured.sum += weight * r->measured.sum,
            measured.squares += weight * weight * r->measured.squares;
        wanted.sum += weight * factor * r->wanted.sum,
            wanted.squares += pow(weight * factor, 2) * r->wanted.squares;
        at_centres += weight * factor * r->at_centres;
        b.measured += 2 * r->measured.sum, b.wanted += 2 * factor * r->wanted.sum;
    }
    b.low = measured.sum / (fmax(wanted.sum, at_centres) + 1e-30),
    b.high = measured.sum / (fmin(wanted.sum, at_centres) + 1e-30);
    b.modes = fmin(wanted.sum * wanted.sum / wanted.squares,
                   2 * measured.sum * measured.sum / measured.squares);
    return b;
}

static double ratio_of(const bin *b, double level)
{
    return (b->low > level ? b->low : b->high < level && !b->is_cut ? b->high : level) / level;
}

/* The level is that of the tail, if it has enough waves. */
static void fit_level(account *a)
{
    double sums[2] = {0}, modes[2] = {0};
    for (const bin *b = a->bins; b < a->bins + a->count; b++)
        for (int tail = 0; tail <= b->is_tail && !b->is_cut && b->modes > 0; tail++) {
            const double weight = 1 / (1 / b->modes + 1e-3);
            sums[tail] += weight * sqrt(b->low * b->high), modes[tail] += weight;
        }
    const bool has_tail = modes[1] >= 50;
    a->level = a->pooled = sums[has_tail] / modes[has_tail];
    a->level_error = a->pooled_error = 1 / sqrt(modes[has_tail]);
    for (bin *b = a->bins; b < a->bins + a->count && !has_tail; b++)
        b->is_tail = false;
}

static bool is_off(const account *a, const bin *b)
{
    double largest = 0;
    for (const bin *other = a->bins; other < a->bins + a->count; other++)
        largest = fmax(largest, other->measured);
    const double modes = 1 / (1 / b->modes + a->level_error * a->level_error);
    return (b->is_tail || fmax(b->measured, a->level * b->wanted) > 0.02 * largest) &&
           dg_surprise(ratio_of(b, a->level), modes, b->is_tail ? TAIL_SLACK : PEAK_SLACK) >
               DG_SIGMAS;
}

static account give_account(const dg_rings *all, int factor, double damping)
{
    account a = {factor, damping, .fits = true, .tail_fits = true};
    int peak = 1;
    for (int ring = 1; ring <= all->last; ring++)
        peak = mean_wanted(all, ring) > mean_wanted(all, peak) ? ring : peak;
    for (int first = all->first; first <= all->last && a.count < MAX_BINS;
         first = a.bins[a.count++].last + 1) {
        const int end = first < all->inner                               ? all->inner - 1
                        : first > all->outer || 1.7 * first > all->outer ? all->outer
                                                                         : (int)(M_SQRT2 * first);
        a.bins[a.count] =
            sum_bin(all, &a, first, end < first || end > all->last ? all->last : end, peak);
    }
    fit_level(&a);
    int tail_bins = 0;
    for (const bin *b = a.bins; b < a.bins + a.count; b++) {
        a.fits &= !is_off(&a, b);
        a.tail_fits &= !b->is_tail || !is_off(&a, b);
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

static bool suits_gain(const account *a, double gain)
{
    return fabs(log(a->pooled / (gain * gain))) <=
           LEVEL_SLACK + (DG_SIGMAS - 0.5) * a->pooled_error;
}

static bool has_usual_gain(const dg_rings *all, const account *a)
{
    return suits_gain(a, dg_nearest_gain(sqrt(a->pooled), all->survey->input->n).value);
}

/* Many ports fade their shortest waves out on purpose. The fading must leave the peak alone. */
static account allow_damping(const dg_rings *all, int factor)
{
    const double dk = dg_least_dk(&all->survey->grid);
    const ref_water water = ref_water_of(all->survey->claim->sea);
    const double k_peak = ref_wavenumber(&water, all->survey->spectrum->systems[0].peak_omega);
    account best = give_account(all, factor, 0);
    const double undamped = best.cost;
    for (int i = 0; i < DAMPINGS && undamped > 20; i++) {
        const account trial = give_account(all, factor, 0.3 * pow(1.11, i) / (all->last * dk));
        const bool is_usual = has_usual_gain(all, &trial);
        best = trial.cost < fmin(best.cost, undamped / 4) && trial.damping * k_peak < 0.1 &&
                       (trial.fits || trial.tail_fits) && is_usual
                   ? trial
                   : best;
    }
    return best;
}

/* The well-known causes of a constant factor. Returns the id that they suit. */
static ob_fault list_causes(const dg_rings *all, const account *a, dg_text *list, double *gain)
{
    const dg_grid *grid = &all->survey->grid;
    const double per_cell = a->has_area ? NAN : 1 / sqrt(grid->dk[0] * grid->dk[1]),
                 n = grid->shape.nx;
    const dg_known_gain usual = dg_nearest_gain(sqrt(a->pooled), grid->shape.nx);
    const struct {
        double gain;
        const char *text;
    } causes[] = {
        {per_cell, "the factor dk^2 is missing"},
        {M_SQRT2 * per_cell, "the factor dk^2 is missing from h0 = xi sqrt(Psi/2)"},
        {2 * M_SQRT2 * per_cell, "the factor dk^2 is missing from h0 = xi sqrt(2 Psi)"},
        {M_SQRT2 * per_cell / n / n,
         "the factor dk^2 is missing from h0 = xi sqrt(Psi/2), and the transform divides by N^2"},
        {per_cell / n / n, "the factor dk^2 is missing, and the transform divides by N^2"},
        {sqrt(per_cell), "dk stands for dk^2"},
        {sqrt(180 / M_PI), "the spreading has degrees for radians"},
        {sqrt(M_PI / 180), "the spreading has degrees for radians"},

    };
    const bool is_usual = suits_gain(a, usual.value) && usual.value != 1 && !a->lacks_area;
    *gain = is_usual ? usual.value : sqrt(a->pooled);
    if (is_usual)
        *list = dg_format("a gain of %s, as when %s", usual.name, usual.cause);
    for (int i = 0; i < OB_COUNT(causes); i++)
        if (suits_gain(a, causes[i].gain))
            dg_append(list, "; or ",
                      dg_format("a gain of %.3g, as when %s", causes[i].gain, causes[i].text).text);
    if (a->lacks_area && !*list->text)
        *list = dg_format(
            "a missing factor dk^2, since it grows with the tile, and a further gain of %.3g",
            *gain / per_cell);
    const ob_fault fault = is_usual || !*list->text ? OB_FAULT_GAIN : OB_FAULT_SPECTRUM_SHAPE;
    if (suits_gain(a, sqrt(2 * M_PI)))
        dg_append(list, "; or ", "a gain of 2.51, as when the spreading lacks its 1/(2 pi)");
    if (!is_usual && !a->lacks_area && *list->text)
        dg_append(list, "; or ", "a scale of that size in the port");
    return fault;
}

/* The variance of the error that a port would have with the same noise, over the right sea's. */
static double share_of(const account *plain, double level)
{
    double error = 0, size = 0;
    for (const bin *b = plain->bins; b < plain->bins + plain->count; b++) {
        const double weight = b->is_cut ? fmin(b->wanted, b->measured / level) : b->wanted;
        error += is_off(plain, b) ? pow(sqrt(b->measured / level) - sqrt(b->wanted), 2) : 0;
        size += weight;
    }
    return error / size;
}

static void name_level(const dg_rings *all, const account *found, const char *rival)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    const double limit = (LEVEL_SLACK + (DG_SIGMAS - 0.5) * found->pooled_error) / 2;
    result->gain = sqrt(found->pooled);
    if (suits_gain(found, 1)) {
        if (limit > log(M_SQRT2) / 2)
            dg_remark(&result->undecidable,
                      dg_format("a gain of sqrt 2: the tile holds too few waves"));
        if (found->factor == 0 && found->fits)
            dg_remark(&result->notes,
                      dg_format("the spectrum has the scenario's shape, and its level within the "
                                "%.0f %% that chance and approximations allow",
                                100 * limit));
        return;
    }
    if (dg_survey_is_asymmetric(survey) && result->gain > 0.45 && result->gain < 1.55) {
        dg_remark(&result->undecidable, dg_format("gain: the short waves are %.2g times as high as "
                                                  "the scenario's, which the fault in H can cause",
                                                  result->gain));
        return;
    }
    dg_text list = {""};
    double gain;
    const ob_fault fault = list_causes(all, found, &list, &gain);
    if (rival)
        dg_append(&list, "; or ", dg_format("no gain, if %s", rival).text);
    dg_finding *finding = dg_weigh(
        dg_report(
            result, fault, 1U << survey->height_channel, result->gain,
            dg_format("%sthe short waves are %.3g times as high as the scenario's, to %.0f %%%s%s",
                      found->factor ? "apart from that factor, " : "", result->gain, 100 * limit,
                      *list.text ? ", which suits "
                                 : "; see to the wind, the fetch and any scale in the port",
                      list.text)),
        pow(gain - 1, 2));
    if (fault == OB_FAULT_GAIN)
        finding->option = dg_format("--scale %.7g", gain * survey->input->port.scale);
}

static void name_unknown_shape(const dg_rings *all, const account *plain)
{
    const double dk = dg_least_dk(&all->survey->grid);
    const bin *worst = NULL;
    for (const bin *b = plain->bins; b < plain->bins + plain->count; b++)
        if (is_off(plain, b) &&
            (!worst || fabs(b->measured - plain->level * b->wanted) >
                           fabs(worst->measured - plain->level * worst->wanted)))
            worst = b;
    dg_weigh(
        dg_report(
            all->survey->result, OB_FAULT_SPECTRUM_SHAPE, 1U << all->survey->height_channel, NAN,
            dg_format("%sfrom k = %.3g to %.3g rad/m the variance is %.2g times the scenario's, "
                      "and at the short waves %.2g times; %s",
                      plain->factor ? "apart from that, " : "", (worst->first - 0.5) * dk,
                      (worst->last + 0.5) * dk, worst->measured / worst->wanted, plain->level,
                      plain->tail_fits
                          ? "the cause may be another wind, peak period, gamma or depth, or a "
                            "fetch law that does not stop at a fully developed sea"
                          : "no one missing factor gives that, and the cause may be another "
                            "spectrum, tile size or filter")),
        share_of(plain, suits_gain(plain, 1) ? plain->level : 1));
}

/* One factor's accounts of all the cascades that can be judged. */
typedef struct {
    account parts[OB_MAX_CASCADES];
    double cost;
    bool is_possible; /* every tail fits */
    bool is_right;    /* every level is 1 */
    bool fits;        /* every bin does */
} joint_account;

static double cell_area(const dg_rings *all)
{
    return all->survey->grid.dk[0] * all->survey->grid.dk[1];
}

/* Pools the levels if they agree, as they are or once a missing dk^2 is put in. Returns the cost
 * of their disagreement, and of a gain that no usual mistake gives. */
static double pool_levels(const dg_rings *const *cascades, int count, bool lacks_area,
                          account *parts)
{
    double logs[OB_MAX_CASCADES], sum = 0, weights = 0, cost = 0, unusual = lacks_area;
    for (int c = 0; c < count; c++) {
        logs[c] = log(parts[c].level * (lacks_area ? cell_area(cascades[c]) : 1));
        sum += logs[c] / pow(parts[c].level_error, 2), weights += 1 / pow(parts[c].level_error, 2);
    }
    bool agree = true;
    for (int c = 0; c < count; c++) {
        agree &=
            fabs(logs[c] - sum / weights) <= LEVEL_SLACK + (DG_SIGMAS - 0.5) * parts[c].level_error;
        cost += fmin(pow(logs[c] - sum / weights, 2) / (pow(parts[c].level_error, 2) + 2e-3),
                     3 * CLEARLY);
    }
    for (int c = 0; c < count; c++) {
        account *a = &parts[c];
        a->pooled = a->level * (agree ? exp(sum / weights - logs[c]) : 1);
        a->pooled_error = agree ? 1 / sqrt(weights) : a->level_error;
        a->has_area = count > 1 && agree && !lacks_area;
        a->lacks_area = agree && lacks_area;
        unusual = fmax(unusual, lacks_area                       ? 1.5
                                : suits_gain(a, 1)               ? 0
                                : has_usual_gain(cascades[c], a) ? 1
                                                                 : 2);
    }
    return cost + CLEARLY * unusual;
}

static void give_joint_account(const dg_rings *const *cascades, int count, int factor,
                               joint_account *joint)
{
    *joint = (joint_account){
        .cost = factor > 0 ? CLEARLY : 0, .is_possible = true, .is_right = true, .fits = true};
    for (int c = 0; c < count; c++) {
        const account *a = &joint->parts[c];
        joint->parts[c] = allow_damping(cascades[c], factor);
        joint->is_possible &= a->fits || a->tail_fits;
        joint->fits &= a->fits;
        joint->cost += a->cost;
    }
    const bool lacks_area = count > 1 && pool_levels(cascades, count, true, joint->parts) <
                                             pool_levels(cascades, count, false, joint->parts);
    joint->cost += pool_levels(cascades, count, lacks_area, joint->parts);
    for (int c = 0; c < count; c++)
        joint->is_right &= suits_gain(&joint->parts[c], 1);
}

/* `rival` is another account that suits as well with no gain, or NULL. */
static void name_account(const dg_rings *all, const account *best, dg_text missing,
                         const char *rival)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    if (best->damping > 0)
        dg_remark(&result->notes,
                  dg_format("the shortest waves are damped, about as exp(-k^2 l^2) with l = %.2g m",
                            best->damping));
    if (best->factor > 0)
        dg_report(result, OB_FAULT_SPECTRUM_SHAPE, 1U << survey->height_channel, NAN,
                  dg_format("the variance by octave follows the scenario's if %s", missing.text));
    if (!best->fits)
        name_unknown_shape(all, best);
    if ((best->fits || (best->tail_fits && has_usual_gain(all, best))) &&
        !(rival && best->factor > 0))
        name_level(all, best, rival);
}

/* Says why if it cannot. */
static bool can_be_judged(const dg_rings *all)
{
    const dg_survey *survey = all->survey;
    if (all->first == 0 || !survey->spectrum)
        return false;
    dg_result *result = survey->result;
    const ref_system *waves = survey->spectrum->systems;
    const double held = pow(result->hs_expected / 4, 2) / survey->spectrum->m0;
    const bool is_slight = held < 1e-3 && pow(result->hs / 4, 2) < 1e-3 * survey->spectrum->m0 &&
                           all->last * dg_least_dk(&survey->grid) <
                               1.2 * ref_wavenumber(&waves->water, waves->peak_omega);
    const bool is_few = is_slight || !(give_account(all, 0, 0).level_error < 0.5);
    if (is_few || survey->is_mixed) {
        dg_remark(&result->undecidable,
                  dg_format("the shape of the spectrum was not judged: %s",
                            is_few ? "the tile holds too few of this sea's waves"
                                   : "the height is one of the fields that mix"));
        result->is_doubtful |=
            fabs(log(result->hs / result->hs_expected)) > 1 + 5 * result->hs_scatter && !is_slight;
        return false;
    }
    if (!survey->is_one_of_many && held < 0.9)
        dg_remark(&result->undecidable,
                  dg_format("the %.0f %% of the scenario's variance that lies outside this tile's "
                            "band; give every cascade",
                            100 * (1 - held)));
    return true;
}

ob_status dg_judge_spectra(const dg_rings *cascades, int count, ob_error *error)
{
    const dg_rings *judged[OB_MAX_CASCADES];
    int used = 0;
    for (int c = 0; c < count; c++)
        if (can_be_judged(&cascades[c]))
            judged[used++] = &cascades[c];
    joint_account *joints;
    OB_TRY(OB_ALLOCATE(joints, OB_COUNT(factors), error));
    const joint_account *best = joints;
    for (int i = 0; i < OB_COUNT(factors) && !(i > 0 && joints->fits && joints->is_right); i++) {
        give_joint_account(judged, used, i, &joints[i]);
        /* A sound tail at a sound level gives way only to another. */
        joints[i].is_possible &= joints[i].is_right || !joints->is_possible || !joints->is_right;
        best = joints[i].is_possible && (!best->is_possible || joints[i].cost < best->cost)
                   ? &joints[i]
                   : best;
    }
    dg_text missing = {""};
    const char *rival = NULL;
    for (int i = 1; i < OB_COUNT(factors); i++) {
        if (!joints[i].is_possible || joints[i].cost > best->cost + CLEARLY)
            continue;
        dg_append(&missing, "; or ", factors[i].text);
        rival = joints[i].is_right && !best->is_right ? factors[i].text : rival;
    }
    for (int c = 0; c < used; c++)
        name_account(judged[c], &best->parts[c], missing, rival);
    free(joints);
    return OB_OK;
}
