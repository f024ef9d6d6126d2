#include "diagnose/result.h"

#include "core/memory.h"

#include <stdarg.h>

/* Beside a named fault, an unexplained share of the variance up to this is only noted. */
#define MINOR_SHARE 1e-4

dg_text dg_format(const char *format, ...)
{
    dg_text result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void dg_append(dg_text *list, const char *separator, const char *item)
{
    *list = dg_format("%s%s%s", list->text, *list->text ? separator : "", item);
}

void dg_result_start(dg_result *result)
{
    memset(result, 0, sizeof *result);
    result->hs = result->hs_scatter = result->peak_wavelength = result->nyquist_share = NAN;
    result->choppiness = result->from = result->frequency_ratio = NAN;
    result->downwind_share = result->hs_expected = result->gain = result->spectrum_slope = NAN;
    result->foam_coverage = result->k_low = result->k_high = result->samples_per_wave = NAN;
    result->octave_channel = -1;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        result->channels[c] = (dg_channel_result){DG_UNDECIDED, NAN, NAN, NAN};
    for (int i = 0; i < DG_OCTAVES; i++)
        result->octaves[i] = (dg_octave_result){NAN, NAN, NAN, NAN, {{NAN}, {NAN}}};
}

static bool is_minor(const dg_result *result, const dg_finding *finding)
{
    bool is_beside = false;
    for (const dg_finding *other = result->findings;
         other < result->findings + result->finding_count; other++)
        is_beside |= other->fault != OB_FAULT_UNEXPLAINED && !other->is_accepted &&
                     other->share > finding->share;
    return is_beside && finding->fault == OB_FAULT_UNEXPLAINED && finding->share < MINOR_SHARE;
}

static void order_findings(dg_result *result, dg_acceptance accepted)
{
    dg_finding *list = result->findings;
    for (int i = 0; i < result->finding_count; i++) {
        dg_finding next = list[i];
        next.share = isnan(next.share) ? 1 : next.share;
        next.is_accepted = accepted.faults >> next.fault & 1 || next.share < accepted.below_share;
        int place = i;
        for (; place > 0 && list[place - 1].share < next.share; place--)
            list[place] = list[place - 1];
        list[place] = next;
    }
    for (int i = result->finding_count - 1; i >= 0; i--) {
        if (!is_minor(result, &list[i]))
            continue;
        dg_remark(
            &result->notes,
            dg_format(
                "with the faults undone a residual of %.1e is left, which is %.0e of the variance",
                sqrt(list[i].share), list[i].share));
        memmove(list + i, list + i + 1, (--result->finding_count - i) * sizeof *list);
    }
}

void dg_result_finish(dg_result *result, const dg_acceptance *accepted)
{
    order_findings(result, accepted ? *accepted : (dg_acceptance){0});
    result->residual = NAN;
    for (int c = 0; c < OB_MAX_CHANNELS; c++) {
        dg_channel_result *row = &result->channels[c];
        for (const dg_finding *one = result->findings;
             one < result->findings + result->finding_count; one++) {
            if (!(one->channels >> c & 1) || row->verdict == DG_UNEXPLAINED)
                continue;
            if (!one->is_accepted)
                row->verdict = one->fault == OB_FAULT_UNEXPLAINED ? DG_UNEXPLAINED : DG_EXPLAINED;
            else if (row->verdict != DG_EXPLAINED)
                row->verdict = DG_ACCEPTED;
        }
        if (row->verdict != DG_UNDECIDED)
            result->residual = fmax(result->residual, row->residual);
    }
}

int dg_result_faults(const dg_result *result)
{
    int count = 0;
    for (int i = 0; i < result->finding_count; i++)
        count += !result->findings[i].is_accepted;
    return count;
}

static bool differ_in_figures_alone(const char *a, const char *b)
{
    static const char figures[] = "0123456789.+-e";
    for (;; a++, b++) {
        a += strspn(a, figures);
        b += strspn(b, figures);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

dg_finding *dg_report(dg_result *result, ob_fault fault, unsigned channels, double value,
                      dg_text detail)
{
    for (int i = 0; i < result->finding_count; i++) {
        dg_finding *known = &result->findings[i];
        const bool is_said = isnan(value) ? strstr(known->detail.text, detail.text) != NULL
                                          : strcmp(known->detail.text, detail.text) == 0;
        const bool are_lists = isnan(known->value) && isnan(value);
        const bool is_again = (known->channels & channels) == channels &&
                              differ_in_figures_alone(known->detail.text, detail.text);
        if (known->fault != fault || !(is_said || are_lists || is_again))
            continue;
        if (is_said && fabs(value) > fabs(known->value))
            known->value = value;
        if (are_lists && !is_said)
            dg_append(&known->detail, "; ", detail.text);
        known->channels |= channels;
        return known;
    }
    result->finding_count += result->finding_count < DG_MAX_FINDINGS;
    dg_finding *finding = &result->findings[result->finding_count - 1];
    *finding = (dg_finding){fault, channels, value, detail, {""}, NAN, false};
    return finding;
}

dg_finding *dg_weigh(dg_finding *finding, double share)
{
    finding->share = fmax(finding->share, fmin(share, 1));
    return finding;
}

bool dg_has_fault(const dg_result *result, ob_fault fault)
{
    for (int i = 0; i < result->finding_count; i++)
        if (result->findings[i].fault == fault)
            return true;
    return false;
}

void dg_remark(dg_remarks *remarks, dg_text line)
{
    for (int i = 0; i < remarks->count; i++)
        if (strcmp(remarks->lines[i].text, line.text) == 0)
            return;
    if (remarks->count < DG_MAX_REMARKS)
        remarks->lines[remarks->count++] = line;
}

void dg_note_missing_coth(dg_result *result)
{
    dg_remark(
        &result->notes,
        dg_format(
            "the displacement leaves out the coth(kd) of shallow water; --no-coth declares that"));
}

void dg_note_crossed_axes(dg_result *result)
{
    dg_remark(
        &result->notes,
        dg_format("the fields' two horizontal axes are exchanged along with the rows and columns"));
}

void dg_report_offset(dg_result *result, int channel, double offset, double field_rms)
{
    dg_weigh(dg_report(result, OB_FAULT_DC_OFFSET, 1U << channel, offset,
                       dg_format("the mean is off by %.4g", offset)),
             pow(offset / field_rms, 2));
}

dg_text dg_time_sign_option(const ob_conventions *port)
{
    return dg_format("--time-sign %s", ob_time_sign_names[port->time_sign != OB_TIME_PLUS]);
}

/* A flag cannot be taken back. */
dg_text dg_flip_y_option(const ob_conventions *port)
{
    return dg_format("%s", port->flip_y ? "" : "--flip-y");
}

dg_text dg_transpose_option(const ob_conventions *port)
{
    return dg_format("%s", port->transpose ? "" : "--transpose");
}

dg_known_gain dg_nearest_gain(double gain, int n)
{
    const dg_known_gain known[] = {
        {1, "1", "a sign is lost"},
        {M_SQRT2, "sqrt 2",
         "h0 = xi sqrt(V/2) counts each wave at both k and -k, or a two-sided spreading integrates "
         "to 2"},
        {2, "2",
         "h0 = xi sqrt(V) lacks its divisor of 2, or h0 = xi sqrt(2 V) has noise of variance 1/2 "
         "in each part"},
        {2 * M_SQRT2, "2 sqrt 2", "h0 = xi sqrt(2 V) is a whole wave's amplitude"},
        {n, "N", "a transform is scaled for one axis"},
        {(double)n * n, "N^2", "a transform's 1/N^2 is undone, though it had none"},
        {M_SQRT1_2, "1/sqrt 2",
         "the noise has a variance of 1/2 in each part, or h0(-k) has noise of its own and half of "
         "the variance goes to the imaginary part"},
        {0.5, "1/2", "h0(k) and conj h0(-k) are averaged, not added, or the second is left out"},
        {M_SQRT1_2 / 2, "1/(2 sqrt 2)", "the amplitudes are divided by both 2 and sqrt 2"},
        {1.0 / n, "1/N", "the transform is unitary, or is normalised along one axis"},
        {1.0 / n / n, "1/N^2", "the inverse transform divides by N^2"},
    };
    dg_known_gain nearest = known[0];
    for (int i = 1; i < OB_COUNT(known); i++)
        if (fabs(log(fabs(gain) / known[i].value)) < fabs(log(fabs(gain) / nearest.value)))
            nearest = known[i];
    nearest.value = copysign(nearest.value, gain);
    return nearest;
}
