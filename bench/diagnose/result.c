#include "diagnose/result.h"

#include "core/memory.h"

#include <stdarg.h>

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
    result->octave_channel = -1;
    for (int c = 0; c < OB_MAX_CHANNELS; c++)
        result->channels[c] = (dg_channel_result){DG_UNDECIDED, NAN, NAN, NAN};
    for (int i = 0; i < DG_OCTAVES; i++)
        result->octaves[i] = (dg_octave_result){NAN, NAN, NAN};
}

void dg_result_finish(dg_result *result)
{
    result->residual = NAN;
    for (int c = 0; c < OB_MAX_CHANNELS; c++) {
        dg_channel_result *row = &result->channels[c];
        for (int i = 0; i < result->finding_count; i++)
            if (result->findings[i].channels >> c & 1 && row->verdict != DG_UNEXPLAINED)
                row->verdict = result->findings[i].fault == OB_FAULT_UNEXPLAINED ? DG_UNEXPLAINED
                                                                                 : DG_EXPLAINED;
        if (row->verdict != DG_UNDECIDED)
            result->residual = fmax(result->residual, row->residual);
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
        if (known->fault != fault ||
            !(is_said || are_lists || (known->channels & channels) == channels))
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
    *finding = (dg_finding){fault, channels, value, detail, {""}};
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

dg_text dg_time_sign_option(const ob_conventions *port)
{
    return dg_format("--time-sign %s", ob_time_sign_names[port->time_sign != OB_TIME_PLUS]);
}

/* A flag cannot be taken back. */
dg_text dg_flip_y_option(const ob_conventions *port)
{
    return dg_format("%s", port->flip_y ? "" : "--flip-y");
}

bool dg_screen_channel(const dg_input *input, int channel, dg_result *result)
{
    if (input->channels[channel].holes == 0)
        return true;
    const size_t n = input->n;
    dg_summary worst = {0};
    for (int f = 0; f < input->frame_count; f++) {
        const dg_summary summary = dg_summarise(input->frames[f].planes[channel], input->n);
        worst = summary.non_finite > worst.non_finite ? summary : worst;
    }

    dg_report(result, OB_FAULT_NON_FINITE, 1U << channel, (double)worst.non_finite,
              dg_format("NaN or infinity in %zu of %zu samples, first at x = %zu, y = %zu",
                        worst.non_finite, n * n, worst.first_non_finite % n,
                        worst.first_non_finite / n));
    return worst.non_finite <= n * n / 64;
}

dg_known_gain dg_nearest_gain(double gain, int n)
{
    const dg_known_gain known[] = {
        {1, "1", "a sign is lost"},
        {M_SQRT2, "sqrt 2", "h0 = xi sqrt(V/2) counts each wave at both k and -k"},
        {2, "2", "h0 = xi sqrt(V) lacks its divisor of 2"},
        {2 * M_SQRT2, "2 sqrt 2", "h0 = xi sqrt(2 V) is a whole wave's amplitude"},
        {n, "N", "a transform is scaled for one axis"},
        {(double)n * n, "N^2", "a transform's 1/N^2 is undone, though it had none"},
        {M_SQRT1_2, "1/sqrt 2", "the noise has a variance of 1/2 in each part"},
        {0.5, "1/2", "h0(k) and conj h0(-k) are averaged, not added"},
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
