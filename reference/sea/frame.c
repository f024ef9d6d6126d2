/* From h0 to the nine fields of one cascade. */
#include "core/memory.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/reference.h"
#include "reference/sea/transform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The Jacobian needs disp_xx, disp_yy and disp_xy at once, so each has a plane of samples. */
enum { PLANES = 3 };

struct ref_frame {
    int n;
    double dk;
    int columns;            /* H is zero from this column on */
    double complex *height; /* H, a half array */
    double *chop;           /* lambda coth(kd)/k at [|m|][|n|] */
    double complex *work;   /* a half array, or the Jacobian */
    double *plane[PLANES];
    ob_field in_plane[PLANES]; /* OB_FIELD_COUNT for none */
    ref_transform transform;
};

static size_t half_count(int n)
{
    return (size_t)n * (n / 2 + 1);
}

static size_t quarter_count(int n)
{
    return (size_t)(n / 2 + 1) * (n / 2 + 1);
}

size_t ref_frame_bytes(int n)
{
    return 2 * half_count(n) * sizeof(double complex) +
           (quarter_count(n) + (size_t)PLANES * n * n) * sizeof(double) + ref_transform_bytes(n);
}

static void forget_planes(ref_frame *frame)
{
    for (int i = 0; i < PLANES; i++)
        frame->in_plane[i] = OB_FIELD_COUNT;
}

static ob_status allocate(ref_frame *frame, int n, ob_error *error)
{
    frame->n = n;
    forget_planes(frame);
    OB_TRY(OB_ALLOCATE(frame->height, half_count(n), error));
    OB_TRY(OB_ALLOCATE(frame->work, half_count(n), error));
    OB_TRY(OB_ALLOCATE(frame->chop, quarter_count(n), error));
    for (int i = 0; i < PLANES; i++)
        OB_TRY(OB_ALLOCATE(frame->plane[i], (size_t)n * n, error));
    return ref_transform_plan(n, &frame->transform, error);
}

ob_status ref_frame_create(int n, ref_frame **frame, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*frame, 1, error));
    const ob_status status = allocate(*frame, n, error);
    if (status != OB_OK)
        ref_frame_destroy(frame);
    return status;
}

void ref_frame_destroy(ref_frame **frame)
{
    if (!*frame)
        return;
    ref_transform_release(&(*frame)->transform);
    for (int i = 0; i < PLANES; i++)
        free((*frame)->plane[i]);
    free((*frame)->chop);
    free((*frame)->work);
    free((*frame)->height);
    free(*frame);
    *frame = NULL;
}

/* An index of either sign, modulo N. */
static int wrap(int index, int size)
{
    return (int)((unsigned)index & (unsigned)(size - 1));
}

static double complex mode_at(const double complex *modes, int size, int n, int m)
{
    return modes[wrap(m + size / 2, size) * size + wrap(n + size / 2, size)];
}

/* omega t for mode (n, m), less its whole turns, with the dispersion relation in long double. */
static double late_phase(const ob_sea_params *params, double tile, int n, int m, double time)
{
    const long double pi = acosl(-1), k = 2 * pi / tile * hypotl(n, m);
    const long double tension = (long double)params->surface_tension / OB_WATER_DENSITY;
    long double omega =
        sqrtl((params->gravity * k + tension * k * k * k) * tanhl(k * params->depth));
    if (params->loop_period > 0)
        omega = roundl(omega * params->loop_period / (2 * pi)) * 2 * pi / params->loop_period;
    return (double)remainderl(omega * time, 2 * pi);
}

/* Rows m and -m of H, which share their frequencies. Returns how many columns hold waves. */
static int evolve_rows(ref_frame *frame, const ob_sea_params *params, double tile,
                       const double complex *h0, int m, double time)
{
    const int size = frame->n, pitch = size / 2 + 1;
    const ref_water water = ref_water_of(params);
    double complex *upper = frame->height + m * pitch;
    double complex *lower = frame->height + wrap(-m, size) * pitch;
    int columns = 0;
    for (int n = 0; n < pitch; n++) {
        const double complex up = mode_at(h0, size, n, m), up_mirror = mode_at(h0, size, -n, -m);
        const double complex down = mode_at(h0, size, n, -m),
                             down_mirror = mode_at(h0, size, -n, m);
        if (up == 0 && up_mirror == 0 && down == 0 && down_mirror == 0) {
            upper[n] = lower[n] = frame->chop[m * pitch + n] = 0;
            continue;
        }
        const double k = frame->dk * sqrt(n * n + m * m);
        double phase = ref_looped_omega(ref_omega(&water, k), params->loop_period) * time;
        /* Up to here a double's rounding is below 1e-8 rad, and long double is slow. */
        if (fabs(phase) > 0x1p24)
            phase = late_phase(params, tile, n, m, time);
        const double complex turn = cos(phase) - I * sin(phase);
        upper[n] = up * turn + conj(up_mirror * turn);
        lower[n] = down * turn + conj(down_mirror * turn);
        frame->chop[m * pitch + n] = k > 0 ? params->choppiness * ref_coth_kd(&water, k) / k : 0;
        columns = n + 1;
    }
    return columns;
}

void ref_frame_evolve(ref_frame *frame, const ob_sea_params *params, int cascade,
                      const double complex *h0, int64_t ticks)
{
    const double time = ref_looped_time(ticks, params->loop_period);
    frame->dk = ref_mode_spacing(params, cascade);
    forget_planes(frame);
    int columns = 0;
#pragma omp parallel for reduction(max : columns)
    for (int m = 0; m <= frame->n / 2; m++) {
        const int used = evolve_rows(frame, params, params->tiles[cascade], h0, m, time);
        columns = used > columns ? used : columns;
    }
    frame->columns = columns;
}

static double complex times_i(double complex z)
{
    return -cimag(z) + I * creal(z);
}

static double complex field_mode(ob_field field, double kx, double ky, double chop,
                                 double complex height)
{
    switch (field) {
    case OB_DISP_X:
        return chop * kx * times_i(height);
    case OB_DISP_Y:
        return chop * ky * times_i(height);
    case OB_SLOPE_X:
        return kx * times_i(height);
    case OB_SLOPE_Y:
        return ky * times_i(height);
    case OB_DISP_XX:
        return -chop * kx * kx * height;
    case OB_DISP_YY:
        return -chop * ky * ky * height;
    case OB_DISP_XY:
        return -chop * kx * ky * height;
    default:
        return height;
    }
}

/* Index N/2 is mode -N/2. */
static int signed_mode(int index, int size)
{
    return index < size / 2 ? index : index - size;
}

const double complex *ref_frame_spectrum(ref_frame *frame, ob_field field)
{
    const int size = frame->n, pitch = size / 2 + 1, columns = frame->columns;
    const double dk = frame->dk;
#pragma omp parallel for
    for (int row = 0; row < size; row++) {
        const int m = signed_mode(row, size);
        const double complex *height = frame->height + row * pitch;
        const double *chop = frame->chop + abs(m) * pitch;
        double complex *out = frame->work + row * pitch;
        for (int i = 0; i < columns; i++)
            out[i] = field_mode(field, dk * signed_mode(i, size), dk * m, chop[i], height[i]);
        memset(out + columns, 0, (size_t)(pitch - columns) * sizeof *out);
    }
    return frame->work;
}

const double complex *ref_frame_after_y(ref_frame *frame, ob_field field)
{
    ref_frame_spectrum(frame, field);
    ref_transform_y(&frame->transform, frame->work, frame->columns);
    return frame->work;
}

static const double *linear_field(ref_frame *frame, ob_field field)
{
    const int plane = field == OB_DISP_YY ? 1 : field == OB_DISP_XY ? 2 : 0;
    if (frame->in_plane[plane] != field) {
        ref_frame_after_y(frame, field);
        ref_transform_x(&frame->transform, frame->work, frame->plane[plane]);
        frame->in_plane[plane] = field;
    }
    return frame->plane[plane];
}

/* The 1 is added last, so that a calm sea's departure from it is rounded only once. */
static const double *jacobian(ref_frame *frame)
{
    const double *xx = linear_field(frame, OB_DISP_XX), *yy = linear_field(frame, OB_DISP_YY);
    const double *xy = linear_field(frame, OB_DISP_XY);
    double *samples = (double *)frame->work;
#pragma omp parallel for
    for (int i = 0; i < frame->n * frame->n; i++)
        samples[i] = 1 + (xx[i] + yy[i] + (xx[i] * yy[i] - xy[i] * xy[i]));
    return samples;
}

const double *ref_frame_field(ref_frame *frame, ob_field field)
{
    return field == OB_JACOBIAN ? jacobian(frame) : linear_field(frame, field);
}
