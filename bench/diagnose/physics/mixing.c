/* Fields that do derive from one H, which is not Hermitian or has its k half a bin off.
 *
 * A channel is the real part of the transform of F H, where F is its own factor plus or minus i
 * times that of the field that shares the transform. So its mode is
 * (F(k) H(k) + conj F(-k) conj H(-k))/2. Three channels then lie in a plane of two unknowns a mode,
 * and the search is for the packing, the choppiness and the offset of k that put them there. */
#include "core/memory.h"
#include "diagnose/physics/frame_relations.h"

enum { MODES = 20, OFFSETS = 3 };

typedef struct {
    double complex data[3];                           /* each channel over its rms */
    double complex factors[2][OB_LINEAR_FIELD_COUNT]; /* at k, and conjugated at -k */
} mode_triple;

typedef struct {
    ob_field fields[3], partners[3];
    double weights[3];    /* the sign of the channel over its rms */
    int partner_signs[3]; /* 0 for a channel that has a transform to itself */
    bool scales_after;    /* the choppiness is applied to the channel, not to the fields before */
    double choppiness, misfit;
    double imbalance; /* the power of H(k) - conj H(-k) over that of their sum */
    dg_grid grid;
    const mode_triple *modes;
    int count;
} packing;

typedef struct {
    double off_plane, size, difference, sum;
} plane_sums;

static void add_mode(const packing *p, const mode_triple *mode, plane_sums *sums)
{
    double complex columns[2][3];
    for (int c = 0; c < 3; c++) {
        const double own = dg_is_choppy(p->fields[c]) ? p->choppiness : 1;
        const double partner = p->scales_after                ? own
                               : dg_is_choppy(p->partners[c]) ? p->choppiness
                                                              : 1;
        for (int side = 0; side < 2; side++) {
            const double complex mixed = (side ? -partner : partner) * p->partner_signs[c] *
                                         mode->factors[side][p->partners[c]];
            columns[side][c] = p->weights[c] * (own * mode->factors[side][p->fields[c]] +
                                                CMPLX(-cimag(mixed), creal(mixed)));
        }
    }
    /* Along half the columns' sum and half their difference, made orthogonal. */
    double ee = 1e-300, oo = 0, dd = 0;
    double complex eo = 0, ed = 0, od = 0;
    for (int c = 0; c < 3; c++) {
        const double complex even = columns[0][c] + columns[1][c],
                             odd = columns[0][c] - columns[1][c];
        ee += dg_power(even);
        oo += dg_power(odd);
        dd += dg_power(mode->data[c]);
        eo += conj(even) * odd;
        ed += conj(even) * mode->data[c];
        od += conj(odd) * mode->data[c];
    }
    const double apart = oo - dg_power(eo) / ee + 1e-14 * ee;
    const double complex along_odd = (od - conj(eo) * ed / ee) / apart;
    sums->off_plane += dd - dg_power(ed) / ee - dg_power(along_odd) * apart;
    sums->size += dd;
    sums->difference += dg_power(along_odd);
    sums->sum += dg_power((ed - eo * along_odd) / ee);
}

static double misfit_of(double choppiness, void *context)
{
    packing *p = context;
    plane_sums sums = {0};
    p->choppiness = choppiness;
    for (int i = 0; i < p->count; i++)
        add_mode(p, &p->modes[i], &sums);
    p->imbalance = sums.difference / sums.sum;
    return p->misfit = sqrt(fmax(0, sums.off_plane) / sums.size);
}

static mode_triple triple_at(const dg_survey *survey, const packing *p, dg_mode mode)
{
    const int at = dg_index_of(p->grid.shape, mode);
    mode_triple triple = {.data = {survey->height[at] * fabs(p->weights[0]),
                                   survey->other[at] * fabs(p->weights[1]),
                                   survey->work[at] * fabs(p->weights[2])}};
    for (ob_field field = 0; field < OB_JACOBIAN; field++) {
        triple.factors[0][field] = dg_factor(&p->grid, field, mode);
        triple.factors[1][field] = conj(dg_factor(&p->grid, field, (dg_mode){-mode.n, -mode.m}));
    }
    return triple;
}

/* Two of the channels share a transform, or none do; the third may share one with any field. */
static bool set_partners(int choice, packing *p)
{
    const int single = choice % 4, sign = choice / 4 % 2 ? -1 : 1, rest = choice / 16;
    p->scales_after = choice / 8 % 2;
    for (int c = 0; c < 3; c++) {
        const int mate = 3 - single - c;
        p->partners[c] = single == 3   ? OB_HEIGHT
                         : c == single ? (ob_field)(rest / 2)
                                       : p->fields[mate];
        p->partner_signs[c] = single == 3   ? 0
                              : c != single ? (c < mate ? sign : -sign)
                              : rest == 1   ? 0
                              : rest % 2    ? -1
                                            : 1;
    }
    if (single == 3)
        return choice == 3 && p->grid.bin_offset != 0;
    const ob_field third = p->partners[single];
    return (sign > 0 || p->grid.bin_offset != 0) &&
           (rest == 1 || (third != OB_HEIGHT && third != p->fields[1] && third != p->fields[2]));
}

static packing best_packing(const dg_survey *survey, packing trial, double low, double high)
{
    mode_triple modes[MODES];
    trial.modes = modes;
    trial.count = survey->strong.count < MODES ? survey->strong.count : MODES;
    for (int i = 0; i < trial.count; i++)
        modes[i] = triple_at(survey, &trial, survey->strong.modes[i]);
    packing best = trial;
    best.misfit = INFINITY;
    for (int choice = 0; choice < 16 * 2 * OB_LINEAR_FIELD_COUNT; choice++) {
        if (!set_partners(choice, &trial))
            continue;
        /* Most packings miss by far at any choppiness. */
        double nearest = INFINITY;
        for (int i = 0; i < 8; i++)
            nearest = fmin(nearest, misfit_of(low * pow(high / low, (i + 0.5) / 8), &trial));
        if (nearest > 0.25)
            continue;
        misfit_of(dg_minimise(misfit_of, &trial, low, high), &trial);
        best = trial.misfit < 0.9 * best.misfit && trial.imbalance < 16 ? trial : best;
    }
    plane_sums sums = {0};
    for (int i = 0; isfinite(best.misfit) && i < (best.grid.shape.ny + 1) / 2 * best.grid.shape.nx;
         i++)
        if (dg_is_free(dg_mode_at(best.grid.shape, i), best.grid.shape)) {
            const mode_triple mode = triple_at(survey, &best, dg_mode_at(best.grid.shape, i));
            add_mode(&best, &mode, &sums);
        }
    best.misfit = isfinite(best.misfit) ? sqrt(fmax(0, sums.off_plane) / sums.size) : INFINITY;
    best.modes = NULL;
    return best;
}

/* If the two channels follow from each other, only the height is odd, and any packing would fit. */
static double misfit_between(const dg_survey *survey, const packing *p)
{
    double complex both = 0;
    double first = 0, second = 0;
    for (int i = 0; i < survey->strong.count; i++) {
        const mode_triple mode = triple_at(survey, p, survey->strong.modes[i]);
        const double size =
            cabs(mode.factors[0][p->fields[1]]) + cabs(mode.factors[0][p->fields[2]]);
        const double complex u = mode.data[1] * mode.factors[0][p->fields[2]] / size,
                             v = mode.data[2] * mode.factors[0][p->fields[1]] / size;
        both += u * conj(v);
        first += dg_power(u);
        second += dg_power(v);
    }
    return sqrt(fmax(0, 1 - dg_power(both) / first / second));
}

static void report_packing(dg_frame_relations *fields, const int channels[2], const packing *found,
                           bool is_half_bin)
{
    for (int i = 0; i < 2; i++) {
        dg_relation *relation = &fields->relations[channels[i]];
        dg_weigh(dg_report(fields->survey->result,
                           is_half_bin ? OB_FAULT_HALF_BIN : OB_FAULT_NOT_HERMITIAN,
                           1U << channels[i], is_half_bin ? found->grid.bin_offset : NAN,
                           is_half_bin
                               ? dg_format("the fields follow from one H once k is taken from the "
                                           "mode numbers %c 1/2",
                                           found->grid.bin_offset > 0 ? '+' : '-')
                               : dg_format("the fields do derive from one H, but H(-k) is not conj "
                                           "H(k), so those that share a transform mix")),
                 pow(relation->misfit, 2));
        if (found->misfit > dg_rounding_misfit(relation))
            dg_remark(
                &fields->survey->result->undecidable,
                dg_format(
                    "storage-precision: the fields that mix leave more than the file's rounding"));
        *relation =
            (dg_relation){.holds = true,
                          .field = relation->field,
                          .grid = relation->grid,
                          .gain = copysign(dg_is_choppy(relation->field) ? found->choppiness : 1,
                                           found->weights[i + 1]),
                          .misfit = relation->misfit,
                          .tolerance = relation->tolerance,
                          .mixed_misfit = fmax(found->misfit, 1e-16)};
        fields->survey->is_mixed |= found->partner_signs[0] != 0 || is_half_bin;
        fields->failed &= ~(1U << channels[i]);
        fields->known |= 1U << channels[i];
    }
}

static ob_status try_triple(dg_frame_relations *fields, int frame, const int channels[2],
                            ob_error *error)
{
    dg_survey *survey = fields->survey;
    const dg_relation *u = &fields->relations[channels[0]], *v = &fields->relations[channels[1]];
    packing start = {.fields = {OB_HEIGHT, u->field, v->field}};
    double unused, reach = 0, variance = 0;
    for (int i = 0; i < 2; i++) {
        const dg_relation *relation = i ? v : u;
        OB_TRY(dg_survey_read(survey, channels[i], frame, i ? survey->work : survey->other, &unused,
                              error));
        start.weights[i + 1] = copysign(
            1 / dg_summarise(survey->samples, survey->grid.shape).deviation, relation->gain);
        reach = dg_is_choppy(relation->field) ? fmax(reach, fabs(relation->gain)) : reach;
    }
    for (int i = 0; i < dg_count(survey->grid.shape); i++)
        variance += dg_power(survey->height[i]);
    start.weights[0] = 1 / sqrt(variance);
    dg_grid_choice(survey, OB_DISP_X, 0, &start.grid);
    const double apart = fmin(u->misfit, v->misfit), tolerance = fmax(u->tolerance, v->tolerance);
    const double between = misfit_between(survey, &start);
    if (apart < 0.05 * fmax(u->misfit, v->misfit) || between < tolerance / 2)
        return OB_OK;
    packing best[2] = {{.misfit = INFINITY}, {.misfit = INFINITY}};
    /* Where mixing is strong, the plain fit says little of the signs and the choppiness. */
    const bool is_strong = fmax(u->misfit, v->misfit) > 0.7;
    for (int i = 0; i < OFFSETS * 2 * (is_strong ? 4 : 1); i++) {
        packing trial = start;
        if (!dg_grid_choice(survey, OB_DISP_X, i / OFFSETS % 2 * DG_STENCIL_COUNT, &trial.grid))
            continue;
        trial.grid.bin_offset = (double[]){0, 0.5, -0.5}[i % OFFSETS];
        for (int c = 0; c < 2; c++)
            trial.weights[c + 1] =
                is_strong ? fabs(trial.weights[c + 1]) * (i / OFFSETS / 2 >> c & 1 ? -1 : 1)
                          : trial.weights[c + 1];
        trial = best_packing(survey, trial, is_strong || reach == 0 ? 0.3 : 0.7 * reach,
                             is_strong || reach == 0 ? 4 : 3 * reach);
        best[i % OFFSETS > 0] =
            trial.misfit < 0.8 * best[i % OFFSETS > 0].misfit ? trial : best[i % OFFSETS > 0];
    }
    /* A wrong direction of k looks like mixing at first, but leaves each wave its phase. */
    const bool is_half_bin = best[1].misfit < 0.6 * best[0].misfit;
    const double clipping = sqrt(survey->lost[channels[0]] + survey->lost[channels[1]]);
    const bool is_mixed = (best[0].misfit < 0.6 * best[1].misfit || apart > 0.3) &&
                          (best[0].misfit < 0.03 * apart * apart + clipping / 2 ||
                           (!u->remainder.is_in_phase && !v->remainder.is_in_phase));
    const bool is_noisy = best[is_half_bin].misfit < 0.03 * fmin(apart, between);
    if ((is_half_bin || is_mixed) && (best[is_half_bin].misfit <= tolerance || is_noisy) &&
        best[is_half_bin].misfit < 0.3 * fmin(between, fmax(u->misfit, v->misfit)))
        report_packing(fields, channels, &best[is_half_bin], is_half_bin);
    return OB_OK;
}

static bool may_mix(const dg_frame_relations *fields, int channel)
{
    const dg_relation *relation = &fields->relations[channel];
    const dg_content content = fields->survey->input->channels[channel].content;
    return (fields->known | fields->failed) >> channel & 1 && content.kind == DG_FIELD &&
           relation->field != OB_JACOBIAN && relation->field != OB_HEIGHT &&
           relation->formula == DG_PLAIN && !relation->sound_quadrants &&
           !relation->is_wrong_at_border && !relation->remainder.is_rounding &&
           !relation->is_hidden && relation->gain != 0 && relation->mixed_misfit == 0;
}

ob_status dg_find_mixing(dg_frame_relations *fields, int frame, ob_error *error)
{
    const int count = fields->survey->input->channel_count;
    for (int c = 0; c < count; c++) {
        int channels[2] = {c, -1};
        for (int other = count - 1; other >= 0; other--)
            if (other != c && may_mix(fields, other) &&
                (channels[1] < 0 ||
                 fields->relations[other].field == dg_across(fields->relations[c].field)))
                channels[1] = other;
        if (fields->failed >> c & 1 && may_mix(fields, c) && channels[1] >= 0)
            OB_TRY(try_triple(fields, frame, channels, error));
    }
    return OB_OK;
}
