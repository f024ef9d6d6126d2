#include "reference/optics/lobes.h"

#include "reference/optics/interface.h"

double ref_normal_variance(ref_vec3 change_across, ref_vec3 change_down)
{
    return (ref_dot(change_across, change_across) + ref_dot(change_down, change_down)) / 12;
}

double ref_lobe_width(double alpha, double variance)
{
    return ref_clamp(alpha * alpha + variance, REF_LEAST_ALPHA2, 1);
}

double ref_lobe_density(ob_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 facet)
{
    const double cosine = ref_dot(normal, facet);
    if (cosine <= 0)
        return 0;
    if (lobe == OB_LOBE_GGX)
        return alpha2 / (M_PI * ref_square(cosine * cosine * (alpha2 - 1) + 1));
    const double exponent = 2 / alpha2 - 2;
    return (exponent + 2) / (2 * M_PI) * pow(cosine, exponent);
}

static double smith_masking(double alpha2, double cosine)
{
    return 2 * cosine / (cosine + sqrt(alpha2 + (1 - alpha2) * cosine * cosine));
}

double ref_highlight(ob_lobe lobe, double alpha2, ref_vec3 normal, ref_vec3 view, ref_vec3 sun)
{
    const double to_view = ref_dot(normal, view), to_sun = ref_dot(normal, sun);
    if (to_view <= 0 || to_sun <= 0)
        return 0;
    const ref_vec3 facet = ref_unit(ref_add(view, sun));
    const double incidence = ref_dot(view, facet);
    const double unmasked =
        lobe == OB_LOBE_GGX
            ? smith_masking(alpha2, to_view) * smith_masking(alpha2, to_sun)
            : fmin(1, 2 * ref_dot(normal, facet) * fmin(to_view, to_sun) / incidence);
    return ref_fresnel_schlick(incidence) * ref_lobe_density(lobe, alpha2, normal, facet) *
           unmasked / (4 * to_view);
}
