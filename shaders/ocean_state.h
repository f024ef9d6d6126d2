/* Fills the shaders' two uniform blocks. It is C99 and C++, and needs only the maths library.
 *
 *     ocean_state state = ocean_default_state(256);
 *     state.systems[0] = ocean_jonswap(&state, 2.5, 8.0, 3.3, 270);
 *     ocean_sea_block block;
 *     ocean_fill_sea(&state, &block);
 *
 * Upload the block as it is, and run the set-up passes again. Units are SI. */
#ifndef OCEAN_STATE_H
#define OCEAN_STATE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define OCEAN_PI 3.14159265358979323846

enum { OCEAN_MAX_CASCADES = 8, OCEAN_MAX_SYSTEMS = 8 };
enum { OCEAN_FLAT, OCEAN_PHILLIPS, OCEAN_PEAKED, OCEAN_TABULATED };
enum { OCEAN_COS2, OCEAN_COS2S, OCEAN_MITSUYASU, OCEAN_HASSELMANN, OCEAN_DONELAN, OCEAN_ISOTROPIC };
enum { OCEAN_DEPTH_FACTOR = 1, OCEAN_TWO_SIDED = 2, OCEAN_TAIL = 4 };

/* A wind sea or a swell. */
typedef struct {
    uint32_t kind, law, flags;
    double from;  /* degrees clockwise from north, which is the second horizontal axis */
    double alpha; /* Phillips: A exp(-2 l/Lw). A table: a factor, times 180/pi with directions */
    double peak_omega, gamma;
    double shape; /* s of cos2s, s at the peak for Mitsuyasu, or Hasselmann's exponent */
    double wind_length, damping;         /* Phillips' Lw = U^2/g and l */
    uint32_t tables[OCEAN_MAX_CASCADES]; /* where each cascade's table starts in `spectra` */
} ocean_system;

typedef struct {
    int n, cascade_count, system_count;
    double tiles[OCEAN_MAX_CASCADES]; /* longest first */
    double band_edge; /* a cascade starts this many of its own cells out; 0 lets them overlap */
    double depth, gravity, surface_tension, choppiness;
    double loop_period; /* a whole number of 2^-20 s, or 0 */
    uint64_t seed;
    uint32_t has_fixed_amplitudes;
    double foam_threshold, foam_width, foam_rate, foam_lifetime, foam_cell;
    ocean_system systems[OCEAN_MAX_SYSTEMS];
} ocean_state;

/* These three mirror sea.glsl. */
typedef struct {
    double unit_f2, unit_kd, unit_stiffness;
    uint32_t band[2];
    float tile, dk;
    uint32_t live_columns, foam_stride;
} ocean_cascade_block;

typedef struct {
    float towards[4];
    uint32_t kind, law, breaks[2];
    float level, cutoff, damping, unit_x2, log_gamma, shape;
    uint32_t flags, table;
} ocean_system_block;

typedef struct {
    uint64_t seed;
    double loop_period;
    uint32_t cascade_count, system_count, has_fixed_amplitudes;
    float choppiness, foam_threshold, foam_width, foam_rate, foam_lifetime, foam_cell, unused[3];
    ocean_cascade_block cascades[OCEAN_MAX_CASCADES];
    ocean_system_block systems[OCEAN_MAX_CASCADES][OCEAN_MAX_SYSTEMS];
} ocean_sea_block;

/* This mirrors frame.glsl. Never add up time in a float: ticks = llround(seconds * 1048576). */
typedef struct {
    int64_t ticks;
    float step, unused;
    int32_t foam_corner[2], last_foam_corner[2];
} ocean_frame_block;

/* Three tiles of deep water, and no waves yet. */
static inline ocean_state ocean_default_state(int n)
{
    ocean_state state;
    memset(&state, 0, sizeof state);
    state.n = n;
    state.cascade_count = 3;
    state.system_count = 1;
    for (int i = 0; i < OCEAN_MAX_CASCADES; i++)
        state.tiles[i] = 512 * pow(3.0 / 16, i);
    state.band_edge = 6;
    state.depth = INFINITY;
    state.gravity = 9.81;
    state.choppiness = 1;
    state.seed = 1;
    state.foam_threshold = 0.7;
    state.foam_width = 0.3;
    state.foam_rate = 4;
    state.foam_lifetime = 2;
    state.foam_cell = 0.25;
    return state;
}

static inline double ocean_omega(const ocean_state *state, double k)
{
    return sqrt((state->gravity + state->surface_tension / 1025 * k * k) * k *
                tanh(k * state->depth));
}

/* Its inverse, by halving an interval of ln k. */
static inline double ocean_wavenumber(const ocean_state *state, double omega)
{
    double low = 1e-30, high = 1e30;
    for (int i = 0; i < 70; i++) {
        const double middle = sqrt(low * high);
        if (ocean_omega(state, middle) < omega)
            low = middle;
        else
            high = middle;
    }
    return high;
}

/* JONSWAP with cos^2 spreading; gamma = 1 is Pierson-Moskowitz. A wind of U m/s that has blown for
 * long raises hs = 0.21 U^2/g and tp = 2 pi U/(0.877 g). */
static inline ocean_system ocean_jonswap(const ocean_state *state, double hs, double tp,
                                         double gamma, double from)
{
    ocean_system system;
    memset(&system, 0, sizeof system);
    if (!(hs > 0 && tp > 0))
        return system;
    /* The spectrum's integral over ln(omega/omega_p). */
    const double step = 1e-3;
    double integral = 0;
    for (int i = -1500; i < 6000; i++) {
        const double x = exp(i * step), off_peak = (x - 1) / (x < 1 ? 0.07 : 0.09);
        const double falling = pow(x, -4);
        integral +=
            step * falling * exp(log(gamma) * exp(-off_peak * off_peak / 2) - 1.25 * falling);
    }
    system.kind = OCEAN_PEAKED;
    system.from = from;
    system.peak_omega = 2 * OCEAN_PI / tp;
    system.gamma = gamma;
    system.alpha =
        pow(hs / 4 * system.peak_omega * system.peak_omega / state->gravity, 2) / integral;
    return system;
}

/* The least whole squared radius, in sixteenths of a cell, that is not below k. */
static inline uint32_t ocean_threshold(double k, double dk)
{
    const double radius = 16 * k / dk;
    return (uint32_t)fmin(ceil(radius * radius), INT32_MAX);
}

static inline void ocean_fill_heading(double from, float towards[4])
{
    const double scaled[2] = {-131072 * sin(from * OCEAN_PI / 180),
                              -131072 * cos(from * OCEAN_PI / 180)};
    for (int axis = 0; axis < 2; axis++) {
        towards[axis] = (float)round(scaled[axis]);
        towards[2 + axis] = (float)(scaled[axis] - round(scaled[axis]));
    }
}

static inline void ocean_fill_system(const ocean_state *state, const ocean_system *system,
                                     int cascade, ocean_system_block *block)
{
    /* omega/omega_p at which each law changes. */
    static const double breaks[][2] = {{0, 0}, {0, 0}, {1, 0}, {1.05, 0}, {0.95, 1.6}, {0, 0}};
    const double dk = 2 * OCEAN_PI / state->tiles[cascade], unit = dk / 16;
    const double unit_x2 = state->gravity * unit / (system->peak_omega * system->peak_omega);
    ocean_fill_heading(system->from, block->towards);
    block->kind = system->kind;
    block->law = system->law;
    block->flags = system->flags;
    block->shape = (float)system->shape;
    block->table = system->tables[cascade];
    for (int i = 0; i < 2; i++) {
        const double omega = breaks[system->law][i] * system->peak_omega;
        block->breaks[i] =
            omega > 0 ? ocean_threshold(ocean_wavenumber(state, omega), dk) : INT32_MAX;
    }
    if (system->kind == OCEAN_PHILLIPS) {
        block->level = (float)(256 * system->alpha / (unit * unit));
        block->cutoff = (float)(1 / (unit * system->wind_length));
        block->damping = (float)(unit * system->damping);
    } else if (system->kind == OCEAN_PEAKED) {
        block->level = (float)(128 * system->alpha / (unit * unit));
        block->cutoff = (float)(1.25 / (unit_x2 * unit_x2));
        block->unit_x2 = (float)unit_x2;
        block->log_gamma = (float)log(system->gamma);
    } else if (system->kind == OCEAN_TABULATED) {
        block->level = (float)(128 * system->alpha);
        block->unit_x2 = (float)unit_x2;
    }
}

static inline void ocean_fill_sea(const ocean_state *state, ocean_sea_block *block)
{
    memset(block, 0, sizeof *block);
    block->seed = state->seed;
    block->loop_period = state->loop_period;
    block->cascade_count = (uint32_t)state->cascade_count;
    block->system_count = (uint32_t)state->system_count;
    block->has_fixed_amplitudes = state->has_fixed_amplitudes;
    block->choppiness = (float)state->choppiness;
    block->foam_threshold = (float)state->foam_threshold;
    block->foam_width = (float)state->foam_width;
    block->foam_rate = (float)state->foam_rate;
    block->foam_lifetime = (float)state->foam_lifetime;
    block->foam_cell = (float)state->foam_cell;

    double k_min = 0;
    for (int i = 0; i < state->cascade_count; i++) {
        const double tile = state->tiles[i], dk = 2 * OCEAN_PI / tile;
        double k_max = (state->n - 1) / 2.0 * dk;
        if (state->band_edge == 0)
            k_max *= sqrt(2.0);
        else if (i + 1 < state->cascade_count)
            k_max = fmin(state->band_edge * (2 * OCEAN_PI / state->tiles[i + 1]), k_max);

        ocean_cascade_block *cascade = &block->cascades[i];
        /* After a month, the phase of a ripple shows the last bit of this. */
        cascade->unit_f2 = (double)(state->gravity / (6.28318530717958647693L * tile));
        cascade->unit_kd = fmin(state->depth * dk, 1e20);
        cascade->unit_stiffness = state->surface_tension / (1025 * state->gravity) * dk * dk;
        cascade->band[0] = ocean_threshold(k_min, dk);
        cascade->band[1] = ocean_threshold(k_max, dk);
        cascade->tile = (float)tile;
        cascade->dk = (float)dk;
        cascade->live_columns = (uint32_t)fmin(floor(k_max / dk + 0.5) + 1, state->n / 2.0);
        cascade->foam_stride = (uint32_t)llround(fmod(state->foam_cell / tile, 1) * 4294967296.0);
        for (int s = 0; s < state->system_count; s++)
            ocean_fill_system(state, &state->systems[s], i, &block->systems[i][s]);
        k_min = state->band_edge == 0 ? 0 : k_max;
    }
}

#endif
