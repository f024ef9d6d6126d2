/* Names the account that suits the measured spectrum best. */
#include "core/memory.h"
#include "diagnose/physics/account.h"

#include <stdlib.h>

/* The well-known causes of a constant factor. Returns the id that they suit. */
static ob_fault list_causes(const dg_rings *all, const dg_account *a, dg_text *list, double *gain)
{
    const dg_grid *grid = &all->survey->grid;
    const double per_cell = a->has_area ? NAN : 1 / sqrt(dg_cell_area(grid)), n = grid->shape.nx;
    const dg_known_gain usual = dg_nearest_gain(sqrt(a->pooled), grid->shape.nx);
    const struct {
        double gain;
        const char *text;
    } causes[] = {
        {per_cell, "the factor dk^2 is missing"},
        {M_SQRT2 * per_cell, "the factor dk^2 is missing from h0 = xi sqrt(Psi/2)"},
        {M_SQRT1_2 * per_cell, "the factor dk^2 is missing from h0 = xi sqrt(Psi/2), and the term "
                               "with conj h0(-k) is lost"},
        {2 * M_SQRT2 * per_cell, "the factor dk^2 is missing from h0 = xi sqrt(2 Psi)"},
        {M_SQRT2 * per_cell / n / n,
         "the factor dk^2 is missing from h0 = xi sqrt(Psi/2), and the transform divides by N^2"},
        {per_cell / n / n, "the factor dk^2 is missing, and the transform divides by N^2"},
        {sqrt(per_cell), "dk stands for dk^2"},
        {sqrt(180 / M_PI), "the spreading has degrees for radians"},
        {sqrt(M_PI / 180), "the spreading has degrees for radians"},
    };
    const bool is_usual = dg_suits_gain(a, usual.value) && usual.value != 1 && !a->lacks_area;
    *gain = is_usual ? usual.value : sqrt(a->pooled);
    if (is_usual)
        *list = dg_format("a gain of %s, as when %s", usual.name, usual.cause);
    for (int i = 0; i < OB_COUNT(causes); i++)
        if (dg_suits_gain(a, causes[i].gain))
            dg_append(list, "; or ",
                      dg_format("a gain of %.3g, as when %s", causes[i].gain, causes[i].text).text);
    if (a->lacks_area && !*list->text)
        *list = dg_format(
            "a missing factor dk^2, since it grows with the tile, and a further gain of %.3g",
            *gain / per_cell);
    const ob_fault fault = is_usual || !*list->text ? OB_FAULT_GAIN : OB_FAULT_SPECTRUM_SHAPE;
    if (dg_suits_gain(a, sqrt(2 * M_PI)))
        dg_append(list, "; or ", "a gain of 2.51, as when the spreading lacks its 1/(2 pi)");
    if (!is_usual && !a->lacks_area && *list->text)
        dg_append(list, "; or ", "another wind, fetch or scale in the port");
    return fault;
}

/* The variance of the error that a port would have with the same noise, over the right sea's. */
static double share_of(const dg_account *plain, double level)
{
    double error = 0, size = 0;
    for (const dg_bin *b = plain->bins; b < plain->bins + plain->count; b++) {
        const double weight = b->is_cut ? fmin(b->wanted, b->measured / level) : b->wanted;
        error += dg_bin_is_off(plain, b) ? pow(sqrt(b->measured / level) - sqrt(b->wanted), 2) : 0;
        size += weight;
    }
    return error / size;
}

static void name_level(const dg_rings *all, const dg_account *found, const char *rival)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    const double limit = dg_level_limit(found->pooled_error) / 2;
    result->gain = sqrt(found->pooled);
    if (dg_suits_gain(found, 1)) {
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

static void name_unknown_shape(const dg_rings *all, const dg_account *plain)
{
    const double dk = dg_least_dk(&all->survey->grid);
    const dg_bin *worst = plain->bins;
    double most = -1;
    for (const dg_bin *b = plain->bins; b < plain->bins + plain->count; b++)
        if (dg_bin_is_off(plain, b) && fabs(b->measured - plain->level * b->wanted) > most) {
            most = fabs(b->measured - plain->level * b->wanted);
            worst = b;
        }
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
        share_of(plain, dg_suits_gain(plain, 1) ? plain->level : 1));
}

/* `rival` is another account that suits as well with no gain, or NULL. */
static void name_account(const dg_rings *all, const dg_account *best, dg_text missing,
                         const char *rival)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    if (best->damping > 0)
        dg_remark(&result->notes,
                  dg_format("the shortest waves are damped, about as exp(-k^2 l^2) with l = %.2g m",
                            best->damping));
    if (best->factor > 0)
        dg_weigh(dg_report(result, OB_FAULT_SPECTRUM_SHAPE, 1U << survey->height_channel, NAN,
                           dg_format("the variance by octave follows the scenario's if %s",
                                     missing.text)),
                 1);
    if (!best->fits)
        name_unknown_shape(all, best);
    if ((best->fits || (best->tail_fits && dg_has_usual_gain(all, best))) &&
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
    const bool is_few = is_slight || !(dg_give_account(all, 0, 0).level_error < 0.5);
    if (is_few || survey->is_mixed) {
        dg_remark(&result->undecidable,
                  dg_format("the shape of the spectrum was not judged: %s",
                            is_few ? "the tile holds too few of this sea's waves"
                                   : "the height is one of the fields that mix"));
        result->is_doubtful |=
            fabs(log(result->hs / result->hs_expected)) > 1 + 5 * result->hs_scatter && !is_slight;
        return false;
    }
    return true;
}

static void remark_on_what_is_outside(const dg_rings *cascades, int count, const dg_survey *judged)
{
    double held = 0;
    for (int c = 0; c < count; c++)
        if (cascades[c].first > 0)
            held += pow(cascades[c].survey->result->hs_expected / 4, 2) / judged->spectrum->m0;
    if (held < 0.9)
        dg_remark(&judged->result->undecidable,
                  dg_format("the %.0f %% of the scenario's variance that lies outside %s",
                            100 * (1 - held),
                            count > 1
                                ? "these tiles' bands; if they are all, those waves are missing"
                                : "this tile's band; give every cascade"));
}

ob_status dg_judge_spectra(const dg_rings *cascades, int count, ob_error *error)
{
    const dg_rings *judged[OB_MAX_LAYERS];
    int used = 0;
    for (int c = 0; c < count; c++)
        if (can_be_judged(&cascades[c]))
            judged[used++] = &cascades[c];
    if (used > 0)
        remark_on_what_is_outside(cascades, count, judged[0]->survey);
    dg_joint_account *joints;
    OB_TRY(OB_ALLOCATE(joints, DG_FACTORS, error));
    const dg_joint_account *best = joints;
    for (int i = 0; i < DG_FACTORS && !(i > 0 && joints->fits && joints->is_right); i++) {
        dg_give_joint_account(judged, used, i, &joints[i]);
        /* A sound tail at a sound level gives way only to another. */
        joints[i].is_possible &= joints[i].is_right || !joints->is_possible || !joints->is_right;
        best = joints[i].is_possible && (!best->is_possible || joints[i].cost < best->cost)
                   ? &joints[i]
                   : best;
    }
    dg_text missing = {""};
    const char *rival = NULL;
    for (int i = 1; i < DG_FACTORS; i++) {
        if (!joints[i].is_possible || joints[i].cost > best->cost + DG_CLEARLY)
            continue;
        dg_append(&missing, "; or ", dg_spectrum_factors[i].text);
        rival = joints[i].is_right && !best->is_right ? dg_spectrum_factors[i].text : rival;
    }
    for (int c = 0; c < used; c++)
        name_account(judged[c], &best->parts[c], missing, rival);
    free(joints);
    return OB_OK;
}
