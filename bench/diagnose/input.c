#include "diagnose/input.h"

#include "diagnose/plane.h"

bool dg_stage_content(ob_port_stage stage, int index, dg_content *content)
{
    if (stage == OB_PORT_FIELDS) {
        *content = (dg_content){.field = index};
        return index < OB_FIELD_COUNT;
    }
    *content = (dg_content){OB_HEIGHT, index & 1, index & 2};
    return index < (stage == OB_PORT_H0 ? 4 : 2);
}

const char *dg_content_name(const dg_input *input, dg_content content)
{
    static const char *const parts[2][2] = {{"re", "im"}, {"mirror_re", "mirror_im"}};
    if (input->stage == OB_PORT_FIELDS)
        return ob_conventions_field_name(&input->port, content.field);
    return parts[content.mirrored][content.imaginary];
}

int dg_height_channel(const dg_input *input)
{
    for (int c = 0; c < input->channel_count; c++)
        if (input->channels[c].content.field == OB_HEIGHT)
            return c;
    return -1;
}

ob_format dg_storage_format(const double *samples, int n, ob_format in_file)
{
    for (int i = 0; i < n * n; i++) {
        const double units = samples[i] / dg_rounding(samples[i], OB_FORMAT_FP16);
        if (isfinite(samples[i]) && (units != trunc(units) || fabs(samples[i]) > 65504))
            return in_file;
    }
    return dg_summarise(samples, n).deviation > 0 ? OB_FORMAT_FP16 : in_file;
}

double dg_rounding_rms(const double *samples, int n, ob_format format)
{
    double sum = 0;
    for (int i = 0; i < n * n; i++) {
        const double rounding = isfinite(samples[i]) ? dg_rounding(samples[i], format) : 0;
        sum += rounding * rounding;
    }
    return sqrt(sum) / n;
}
