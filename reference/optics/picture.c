#include "reference/optics/picture.h"

ref_setting ref_setting_of(const ob_picture_params *params)
{
    const ref_camera camera = ref_camera_of(&params->camera, params->samples * params->width,
                                            params->samples * params->height);
    return (ref_setting){*params, camera, 1 / camera.focal, ref_daylight_of(params)};
}

double ref_tone(double radiance, double exposure)
{
    const double x = exposure * radiance, toed = x * x / (x + 0.04);
    const double linear = toed / sqrt(1 + toed + toed * toed);
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

ref_rgb ref_bytes(ref_rgb tones)
{
    if (!isfinite(ref_dot(tones, tones)))
        return (ref_rgb){255, 0, 255};
    return (ref_rgb){round(255 * ref_clamp(tones.x, 0, 1)), round(255 * ref_clamp(tones.y, 0, 1)),
                     round(255 * ref_clamp(tones.z, 0, 1))};
}

static ref_pixel draw_pixel(const ref_setting *setting, ref_tracer *trace, const void *scene,
                            int column, int row)
{
    const int side = setting->params.samples;
    ref_pixel pixel = {.nearest = INFINITY};
    for (int k = 0; k < side * side; k++) {
        const ref_sight sight =
            trace(setting, scene, side * column + k % side, side * row + k / side);
        const double channels[] = {sight.radiance.x, sight.radiance.y, sight.radiance.z};
        for (int channel = 0; channel < 3; channel++)
            pixel.levels[channel] +=
                255 * ref_tone(channels[channel], setting->params.exposure) / (side * side);
        pixel.nearest = fmin(pixel.nearest, sight.range);
        pixel.furthest = fmax(pixel.furthest, sight.range);
    }
    return pixel;
}

void ref_picture_draw(const ref_setting *setting, ref_tracer *trace, const void *scene,
                      ref_pixel *pixels)
{
    const int width = setting->params.width;
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < setting->params.height; row++)
        for (int column = 0; column < width; column++)
            pixels[row * width + column] = draw_pixel(setting, trace, scene, column, row);
}
