/* Gerstner waves and sines, which kernels/sea/direct.cl sums at every sample. Their h0 and V are
 * kept as well, for those who read a sea's modes. */
#include "core/memory.h"
#include "sea/components.h"
#include "sea/dispersion.h"
#include "sea/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPE_REALS = sizeof(wave_shape) / sizeof(double) };

size_t ob_direct_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT])
{
    const size_t waves = (size_t)ob_wave_count(&sea->params), real = ob_sea_real_bytes(sea);
    sea->width = 1;
    sizes[OB_VARIANCE] = sea->params.cascades * ob_sea_samples(sea) * real;
    sizes[OB_PAIRS] = 2 * sizes[OB_VARIANCE];
    sizes[OB_WAVE_CLOCKS] = waves * sizeof(wave_clock);
    sizes[OB_WAVE_SHAPES] = waves * SHAPE_REALS * real;
    sizes[OB_WAVE_STARTS] = (OB_MAX_CASCADES + 1) * sizeof(cl_int);
    return 3 * ob_sea_samples(sea) * sizeof(double);
}

ob_status ob_direct_prepare(ob_sea *sea, ob_error *error)
{
    const int width = ob_components_width(sea->device, &sea->config.run);
    ob_program_spec spec = {.files = {"sea/direct.cl"}};
    ob_sea_define_precision(sea, &spec, width);
    ob_sea_define_storage(sea, &spec);
    ob_launch_spec launch = {
        .name = "sum_waves",
        .items = ob_sea_samples(sea) / width,
        .layers = (size_t)sea->params.cascades,
        .takes_time = true,
        .args = {OB_SEA_ARG(sea, OB_WAVE_CLOCKS), OB_SEA_ARG(sea, OB_WAVE_SHAPES),
                 OB_SEA_ARG(sea, OB_WAVE_STARTS), OB_SEA_ARG(sea, OB_FIELDS),
                 OB_ARG(cl_int, sea->params.n)},
    };
    OB_TRY(ob_program_get(sea->device, &spec, &launch.program, error));
    return ob_launch_add(sea->device, &sea->frame, &launch, error);
}

static cl_ulong bits_of(double value)
{
    cl_ulong bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static wave_clock clock_of(const ob_sea *sea, const ob_component *wave)
{
    const uint32_t cell = (uint32_t)(0x1p32 / sea->params.n);
    const long double hertz = ob_mode_hertz(&sea->params, wave->cascade, wave->n, wave->m);
    const double turns = wave->phase / (2 * M_PI);
    const cl_uint2 step = {{(uint32_t)wave->n * cell, (uint32_t)wave->m * cell}};
    if (ob_sea_is_double(sea))
        return (wave_clock){bits_of(2 * (double)hertz / OB_TICKS_PER_SECOND), bits_of(2 * turns),
                            step};
    return (wave_clock){(cl_ulong)(hertz * 0x1p52 + 0.5), (cl_ulong)llrint(turns * 0x1p32) << 32,
                        step};
}

static ob_status write_waves(ob_sea *sea, const ob_components *list, wave_clock *clocks,
                             wave_shape *shapes, ob_error *error)
{
    cl_int starts[OB_MAX_CASCADES + 1] = {0}, count = 0;
    for (int cascade = 0; cascade < sea->params.cascades; cascade++) {
        for (const ob_component *wave = list->items; wave < list->items + list->count; wave++) {
            if (wave->cascade != cascade || wave->amplitude == 0)
                continue;
            clocks[count] = clock_of(sea, wave);
            shapes[count++] = (wave_shape){wave->kx, wave->ky, wave->amplitude,
                                           wave->steepness / hypot(wave->kx, wave->ky)};
        }
        starts[cascade + 1] = count;
    }
    const ob_buffer *buffers = sea->buffers;
    OB_TRY(ob_buffer_write(sea->device, &buffers[OB_WAVE_STARTS], 0, sizeof starts, starts, error));
    OB_TRY(ob_buffer_write(sea->device, &buffers[OB_WAVE_CLOCKS], 0, list->count * sizeof *clocks,
                           clocks, error));
    return ob_buffer_write_reals(sea->device, &buffers[OB_WAVE_SHAPES], 0,
                                 list->count * SHAPE_REALS, (const double *)shapes,
                                 ob_sea_is_double(sea), error);
}

/* A pair is (h0(k), conj h0(-k)) for n >= 0, so a wave with n = 0 is in two. */
static void place(const ob_sea *sea, const ob_component *wave, double *pairs, double *variance)
{
    const int size = sea->params.n;
    for (int side = 0; side < 2; side++) {
        const int sign = side ? -1 : 1;
        if (sign * wave->n < 0)
            continue;
        double *own = pairs +
                      4 * ob_sea_slot(sea, size, sign * wave->n, sign * wave->m & (size - 1)) +
                      2 * side;
        own[0] += wave->amplitude / 2 * cos(wave->phase);
        own[1] += wave->amplitude / 2 * sin(wave->phase) * sign;
    }
    variance[(wave->m + size / 2) * size + wave->n + size / 2] += pow(wave->amplitude, 2) / 2;
}

static ob_status write_modes(ob_sea *sea, const ob_components *list, int cascade, ob_error *error)
{
    const size_t modes = ob_sea_samples(sea);
    double *pairs = NULL;
    OB_TRY(OB_ALLOCATE(pairs, 3 * modes, error));
    double *variance = pairs + 2 * modes;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].cascade == cascade)
            place(sea, &list->items[i], pairs, variance);
    ob_status status =
        ob_buffer_write_reals(sea->device, &sea->buffers[OB_PAIRS], 2 * modes * cascade, 2 * modes,
                              pairs, ob_sea_is_double(sea), error);
    if (status == OB_OK)
        status = ob_buffer_write_reals(sea->device, &sea->buffers[OB_VARIANCE], modes * cascade,
                                       modes, variance, ob_sea_is_double(sea), error);
    free(pairs);
    return status;
}

ob_status ob_direct_build(ob_sea *sea, ob_error *error)
{
    ob_components list = {0};
    wave_clock *clocks = NULL;
    wave_shape *shapes = NULL;
    ob_status status = ob_components_draw(&sea->params, &list, error);
    for (size_t i = 0; i < list.count && sea->config.is_derivative; i++) {
        list.items[i].amplitude *= list.items[i].omega;
        list.items[i].phase -= M_PI_2;
    }
    if (status == OB_OK)
        status = OB_ALLOCATE(clocks, list.count, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(shapes, list.count, error);
    if (status == OB_OK)
        status = write_waves(sea, &list, clocks, shapes, error);
    for (int cascade = 0; cascade < sea->params.cascades && status == OB_OK; cascade++)
        status = write_modes(sea, &list, cascade, error);
    free(clocks);
    free(shapes);
    ob_components_free(&list);
    return status;
}
