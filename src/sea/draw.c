/* Draws Gerstner waves, sines and records. */
#include "sea/components.h"
#include "sea/dispersion.h"
#include "sea/rings.h"

#include <math.h>

#define DEGREE (M_PI / 180)
#define A_HAIR_MORE (1 + 0x1p-30)

enum { GERSTNER_STREAM = 1, SINE_STREAM, RECORD_STREAM, SINE_RINGS = 2048 };

typedef struct {
    double radius; /* |xi| of a Gaussian amplitude */
    double phase;
    double uniform;
} random_numbers;

/* One block of Philox4x32-10. */
static random_numbers draw_numbers(uint64_t seed, uint32_t stream, uint32_t wave)
{
    uint32_t r[4] = {wave, 0, 0, stream};
    for (uint32_t round = 0; round < 10; round++) {
        const uint64_t first = 0xD2511F53ULL * r[0], second = 0xCD9E8D57ULL * r[2];
        r[0] = (uint32_t)(second >> 32) ^ r[1] ^ ((uint32_t)seed + round * 0x9E3779B9U);
        r[2] = (uint32_t)(first >> 32) ^ r[3] ^ ((uint32_t)(seed >> 32) + round * 0xBB67AE85U);
        r[1] = (uint32_t)second;
        r[3] = (uint32_t)first;
    }
    return (random_numbers){sqrt(-2 * log(((r[0] >> 8) + 1) * 0x1p-24)),
                            2 * M_PI * (r[1] >> 8) * 0x1p-24, (r[2] + 0.5) * 0x1p-32};
}

/* Returns the cells' variance, and picks an angle in proportion to it. */
static double pick_angle(const ob_sea_params *params, const double cells[OB_RING_SLOTS],
                         double uniform, double *angle)
{
    double total = 0, before = 0;
    for (int cell = 0; cell < OB_RING_SLOTS; cell++)
        total += cells[cell];
    *angle = 0;
    if (total < 1e-200)
        return 0;
    int cell = 0;
    while (cell < OB_RING_SLOTS - 1 && before + cells[cell] <= uniform * total)
        before += cells[cell++];
    *angle = (cell + (uniform * total - before) / cells[cell]) * DEGREE;
    if (cell >= OB_RING_CELLS)
        *angle = (270 - params->systems[cell - OB_RING_CELLS].from) * DEGREE;
    return total;
}

/* False, and the wave untouched, if the tiles cannot hold it. */
static bool snap(const ob_sea_params *params, double k, double angle, ob_component *wave)
{
    ob_sea_params split = *params;
    split.bands = OB_BANDS_SPLIT;
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        double k_min = 0, k_max = 0;
        ob_band(&split, cascade, &k_min, &k_max);
        if (k_max <= k * A_HAIR_MORE)
            continue;
        const double dk = ob_mode_spacing(params, cascade);
        const int n = (int)round(k * cos(angle) / dk), m = (int)round(k * sin(angle) / dk);
        if (n || m)
            *wave = ob_component_on_lattice(params, cascade, n, m);
        return n || m;
    }
    return false;
}

static ob_component gerstner_wave(const ob_sea_params *params, int index)
{
    const int count = ob_wave_count(params);
    const random_numbers drawn = draw_numbers(params->seed, GERSTNER_STREAM, index);
    const double wavelength = 60 * pow(0.7, index * (count <= 8 ? 1 : 7.0 / (count - 1)));
    const double degrees = 270 - params->systems[0].from + (2 * drawn.uniform - 1) * 40;
    ob_component wave = {0};
    if (snap(params, 2 * M_PI / wavelength, degrees * DEGREE, &wave)) {
        wave.amplitude = params->steepness * fmin(1, sqrt(8.0 / count)) / hypot(wave.kx, wave.ky);
        wave.phase = drawn.phase;
    }
    return wave;
}

static ob_component sine_wave(const ob_rings *rings, int index)
{
    const ob_sea_params *params = rings->params;
    const int count = ob_wave_count(params), parts = (SINE_RINGS + count - 1) / count;
    const double lowest = ob_mode_spacing(params, 0);
    const double highest = params->n / 4.0 * ob_mode_spacing(params, params->cascades - 1);
    const double growth = log(highest / lowest) / count;
    double cells[OB_RING_SLOTS] = {0}, angle = 0;
    for (int part = 0; part < parts; part++) {
        const double k = lowest * exp((index + (part + 0.5) / parts) * growth);
        ob_rings_add(rings, k, k * growth / parts, cells);
    }
    const random_numbers drawn = draw_numbers(params->seed, SINE_STREAM, index);
    const double variance = pick_angle(params, cells, drawn.uniform, &angle);
    ob_component wave = {0};
    if (snap(params, lowest * exp((index + 0.5) * growth), angle, &wave)) {
        wave.amplitude = sqrt(2 * variance);
        wave.phase = drawn.phase;
    }
    return wave;
}

ob_status ob_components_draw(const ob_sea_params *params, ob_components *list, ob_error *error)
{
    const bool is_sines = params->waves == OB_WAVES_SINES;
    const int count = ob_wave_count(params);
    ob_rings rings = {0};
    if (is_sines)
        OB_TRY(ob_rings_prepare(params, &rings, error));
    OB_TRY(ob_components_allocate(count, list, error));
#pragma omp parallel for if (is_sines)
    for (int i = 0; i < count; i++) {
        switch (params->waves) {
        case OB_WAVES_FFT: /* has no list */
            break;
        case OB_WAVES_GERSTNER:
            list->items[i] = gerstner_wave(params, i);
            break;
        case OB_WAVES_SINES:
            list->items[i] = sine_wave(&rings, i);
            break;
        }
        list->expected[i] = pow(list->items[i].amplitude, 2) / 2;
    }
    return OB_OK;
}

static double highest_omega(const ob_rings *rings, int index)
{
    const ob_resolved_system *resolved = &rings->systems[index];
    const ob_spectrum_table *table = rings->params->systems[index].table;
    if (resolved->kind == OB_SYSTEM_FLAT)
        return 0;
    if (table)
        return 2 * M_PI * table->frequency[table->frequency_count - 1] * (table->tail ? 4 : 1);
    const double peak = resolved->kind == OB_SYSTEM_PHILLIPS
                            ? 1 / (M_SQRT2 * resolved->wind_length)
                            : ob_wavenumber(rings->params, resolved->peak_omega);
    return ob_omega(rings->params, 36 * peak);
}

static ob_component record_wave(const ob_rings *rings, double duration, int index, double *variance)
{
    const ob_sea_params *params = rings->params;
    const double omega = 2 * M_PI * (index + 1) / duration, k = ob_wavenumber(params, omega);
    const double group_speed = ob_group_ratio(params, k) * omega / k;
    double cells[OB_RING_SLOTS] = {0}, angle = 0;
    ob_rings_add(rings, k * A_HAIR_MORE, 2 * M_PI / duration / group_speed, cells);
    const random_numbers drawn = draw_numbers(params->seed, RECORD_STREAM, index);
    *variance = pick_angle(params, cells, drawn.uniform, &angle);
    const double radius = ob_amplitudes_are_fixed(params->amplitudes) ? M_SQRT2 : drawn.radius;
    return (ob_component){.kx = k * cos(angle),
                          .ky = k * sin(angle),
                          .amplitude = radius * sqrt(*variance),
                          .phase = drawn.phase,
                          .steepness = params->choppiness / ob_tanh_kd(params, k),
                          .omega = params->loop_period > 0 ? ob_evolution_omega(params, k) : omega,
                          .cascade = OB_NO_CASCADE};
}

ob_status ob_components_record(const ob_sea_params *params, double duration, ob_components *list,
                               ob_error *error)
{
    ob_rings rings = {0};
    OB_TRY(ob_rings_prepare(params, &rings, error));
    double highest = 0;
    for (int i = 0; i < params->system_count; i++)
        highest = fmax(highest, highest_omega(&rings, i));
    const double wanted = floor(highest * duration / (2 * M_PI) + 0x1p-10);
    if (wanted > OB_MAX_RECORD_COMPONENTS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a record of %g s needs %.0f waves and the limit is %d: shorten --time or "
                       "--record-length",
                       duration, wanted, OB_MAX_RECORD_COMPONENTS);
    const int count = (int)wanted;
    OB_TRY(ob_components_allocate(count, list, error));
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        list->items[i] = record_wave(&rings, duration, i, &list->expected[i]);
    return OB_OK;
}
