#include "reference/optics/interface.h"

double ref_fresnel_schlick(double cosine)
{
    const double head_on = ref_square((REF_WATER_INDEX - 1) / (REF_WATER_INDEX + 1));
    return ref_mix(head_on, 1, pow(1 - ref_clamp(cosine, 0, 1), 5));
}

/* Snell's law; negative beyond the critical angle. */
static double far_cosine_squared(double cosine, double ratio)
{
    return 1 - ratio * ratio * (1 - cosine * cosine);
}

double ref_fresnel_exact(double cosine, double ratio)
{
    const double near = ref_clamp(cosine, 0, 1), far_squared = far_cosine_squared(near, ratio);
    if (far_squared <= 0)
        return 1;
    const double far = sqrt(far_squared);
    const double across = (ratio * near - far) / (ratio * near + far);
    const double in_plane = (near - ratio * far) / (near + ratio * far);
    return (across * across + in_plane * in_plane) / 2;
}

ref_vec3 ref_reflect(ref_vec3 ray, ref_vec3 normal)
{
    return ref_along(ray, normal, -2 * ref_dot(ray, normal));
}

ref_vec3 ref_refract(ref_vec3 ray, ref_vec3 normal, double ratio)
{
    const double cosine = -ref_dot(normal, ray);
    const double far = sqrt(fmax(0, far_cosine_squared(cosine, ratio)));
    return ref_along(ref_scale(ray, ratio), normal, ratio * cosine - far);
}
