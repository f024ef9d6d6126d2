#include "reference/optics/absorption.h"

#include "reference/optics/interface.h"

ref_rgb ref_transmission(double path)
{
    return (ref_rgb){exp(-0.38 * path), exp(-0.14 * path), exp(-0.085 * path)};
}

ref_rgb ref_through_water(ref_rgb scene, ref_rgb murk, double path)
{
    return ref_add(murk, ref_times(ref_transmission(path), ref_sub(scene, murk)));
}

double ref_layers_vertical(const ref_layers *layers)
{
    if (layers->sheet <= 0)
        return layers->column;
    const double counted = ref_mix(0.22, 1, ref_clamp(layers->contact, 0, 1));
    const double layered = layers->sheet + counted * fmax(0, layers->residual);
    return ref_mix(layers->column, fmin(layers->column, layered), layers->mask);
}

double ref_path_artistic(double vertical, double view_z)
{
    return vertical / (fabs(view_z) + 0.35);
}

double ref_path_refracted(double vertical, double view_z)
{
    return vertical / sqrt(1 - (1 - view_z * view_z) / ref_square(REF_WATER_INDEX));
}

double ref_against_sun(ref_vec3 view, ref_vec3 sun)
{
    return pow(fmax(0, -ref_dot(view, sun)), 4);
}

ref_rgb ref_backlight(const ref_layers *layers, ref_rgb sunlight, ref_vec3 view, ref_vec3 sun)
{
    return ref_scale(ref_times(sunlight, ref_transmission(layers->sheet)),
                     layers->mask * ref_against_sun(view, sun));
}
