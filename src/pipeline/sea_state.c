#include "pipeline/sea_state.h"

#include "params/surface.h"
#include "sea/dispersion.h"
#include "sea/internal.h"
#include "sea/system.h"

/* These mirror shaders/glsl/table.glsl. */
typedef struct {
    uint32_t frequency_count, direction_count, directions, densities;
} table_head;

typedef struct {
    uint32_t r2;
    float r2_excess, r, tanh_kd, frequency, width;
} frequency_knot;

typedef struct {
    float towards[4], azimuth, width;
} direction_knot;

#define WORDS(type) ((uint32_t)(sizeof(type) / sizeof(uint32_t)))

_Static_assert(sizeof(ocean_sea_block) == 4544 && sizeof(ocean_frame_block) == 32,
               "the uniform blocks have their documented sizes");

/* Word 0 starts a head of zeros, which a system without a table points to. Each table then has a
 * head and frequency knots for every cascade, its direction knots, and its densities. */
typedef struct {
    uint32_t first, cascade_words, directions, densities, end;
} table_place;

static table_place place_of(const ob_sea_params *sea, int system)
{
    table_place place = {.end = WORDS(table_head)};
    for (int i = 0; i <= system; i++) {
        const ob_spectrum_table *table = sea->systems[i].table;
        if (!table)
            continue;
        const uint32_t rows = (uint32_t)table->frequency_count;
        const uint32_t columns = (uint32_t)table->direction_count;
        place.first = place.end;
        place.cascade_words = WORDS(table_head) + rows * WORDS(frequency_knot);
        place.directions = place.first + (uint32_t)sea->cascades * place.cascade_words;
        place.densities = place.directions + columns * WORDS(direction_knot);
        place.end = place.densities + rows * (columns ? columns : 1);
    }
    return place;
}

size_t ob_shader_spectra_bytes(const ob_sea_params *sea)
{
    return place_of(sea, sea->system_count - 1).end * sizeof(uint32_t);
}

static void write_frequencies(const ob_sea_params *sea, const ob_spectrum_table *table, int cascade,
                              uint32_t *words)
{
    const double dk = ob_mode_spacing(sea, cascade);
    for (int i = 0; i < table->frequency_count; i++) {
        const double f = table->frequency[i], k = ob_wavenumber(sea, 2 * M_PI * f), r = 16 * k / dk;
        const uint32_t r2 = ocean_threshold(k, dk);
        const frequency_knot knot = {
            .r2 = r2,
            .r2_excess = (float)fmax(r2 - r * r, 0),
            .r = (float)r,
            .tanh_kd = (float)ob_tanh_kd(sea, k),
            .frequency = (float)f,
            .width = i + 1 < table->frequency_count ? (float)(table->frequency[i + 1] - f) : 0,
        };
        memcpy(words + i * WORDS(knot), &knot, sizeof knot);
    }
}

static void write_table(const ob_sea_params *sea, int system, uint32_t *words)
{
    const ob_spectrum_table *table = sea->systems[system].table;
    const table_place place = place_of(sea, system);
    const int count = table->direction_count;
    const table_head head = {(uint32_t)table->frequency_count, (uint32_t)count, place.directions,
                             place.densities};
    for (int cascade = 0; cascade < sea->cascades; cascade++) {
        uint32_t *own = words + place.first + cascade * place.cascade_words;
        memcpy(own, &head, sizeof head);
        write_frequencies(sea, table, cascade, own + WORDS(head));
    }
    for (int i = 0; i < count; i++) {
        const double from = table->direction[i];
        const double next = i + 1 < count ? table->direction[i + 1] : table->direction[0] + 360;
        direction_knot knot = {.azimuth = fabsf((float)(from * M_PI / 180)),
                               .width = (float)((next - from) * M_PI / 180)};
        ocean_fill_heading(from, knot.towards);
        memcpy(words + place.directions + i * WORDS(knot), &knot, sizeof knot);
    }
    for (uint32_t word = place.densities; word < place.end; word++)
        memcpy(words + word, &(float){(float)table->density[word - place.densities]},
               sizeof(float));
}

void ob_shader_spectra(const ob_sea_params *sea, uint32_t *words)
{
    memset(words, 0, sizeof(table_head));
    for (int system = 0; system < sea->system_count; system++)
        if (sea->systems[system].table)
            write_table(sea, system, words);
}

/* These switches have no default, so that a new name does not build until the shaders have it. */
static uint32_t kind_of(ob_system_kind kind)
{
    switch (kind) {
    case OB_SYSTEM_PHILLIPS:
        return OCEAN_PHILLIPS;
    case OB_SYSTEM_PEAKED:
        return OCEAN_PEAKED;
    case OB_SYSTEM_TABULATED:
        return OCEAN_TABULATED;
    case OB_SYSTEM_FLAT:
        break;
    }
    return OCEAN_FLAT;
}

static uint32_t law_of(ob_spreading spreading)
{
    switch (spreading) {
    case OB_COS2S:
        return OCEAN_COS2S;
    case OB_MITSUYASU:
        return OCEAN_MITSUYASU;
    case OB_HASSELMANN:
        return OCEAN_HASSELMANN;
    case OB_DONELAN:
        return OCEAN_DONELAN;
    case OB_ISOTROPIC:
        return OCEAN_ISOTROPIC;
    case OB_COS2:
    case OB_LONG_CRESTED:
        break;
    }
    return OCEAN_COS2;
}

static ob_status describe_system(const ob_sea_params *sea, int index, ocean_system *described,
                                 ob_error *error)
{
    const ob_wave_system *system = &sea->systems[index];
    const ob_spectrum_table *table = system->table;
    ob_resolved_system resolved;
    OB_TRY(ob_system_resolve(sea, system, &resolved, error));
    *described = (ocean_system){
        .kind = kind_of(resolved.kind),
        .law = law_of(system->spreading),
        .flags = (system->spectrum == OB_TMA ? OCEAN_DEPTH_FACTOR : 0) |
                 (system->spectrum == OB_PHILLIPS && system->sides == 2 ? OCEAN_TWO_SIDED : 0) |
                 (table && table->tail ? OCEAN_TAIL : 0),
        .from = system->from,
        .alpha = resolved.level * (table && table->direction_count ? 180 / M_PI : 1),
        .peak_omega = resolved.peak_omega,
        .gamma = resolved.gamma,
        .shape = resolved.shape,
        .wind_length = resolved.wind_length,
        .damping = system->damping,
    };
    const table_place place = place_of(sea, index);
    for (int cascade = 0; table && cascade < sea->cascades; cascade++)
        described->tables[cascade] = place.first + (uint32_t)cascade * place.cascade_words;
    return OB_OK;
}

ob_status ob_shader_state(const ob_sea_params *sea, ocean_state *state, ob_error *error)
{
    OB_TRY(ob_rates_check(sea, error));
    const ob_foam_params foam = ob_foam_params_default();
    *state = ocean_default_state(sea->n);
    state->cascade_count = sea->cascades;
    state->system_count = sea->system_count;
    memcpy(state->tiles, sea->tiles, sizeof state->tiles);
    state->band_edge = sea->bands == OB_BANDS_OVERLAP ? 0 : sea->band_edge;
    state->depth = sea->depth;
    state->gravity = sea->gravity;
    state->surface_tension = sea->surface_tension;
    state->choppiness = sea->choppiness;
    state->loop_period = sea->loop_period;
    state->seed = sea->seed;
    state->has_fixed_amplitudes = sea->amplitudes == OB_AMPLITUDES_FIXED;
    state->foam_threshold = foam.threshold;
    state->foam_width = foam.width;
    state->foam_rate = foam.rate;
    state->foam_lifetime = foam.lifetime;
    for (int i = 0; i < sea->system_count; i++)
        OB_TRY(describe_system(sea, i, &state->systems[i], error));
    return OB_OK;
}

ob_status ob_shader_sea(const ob_sea_params *sea, ocean_sea_block *block, ob_error *error)
{
    ocean_state state;
    OB_TRY(ob_shader_state(sea, &state, error));
    ocean_fill_sea(&state, block);
    return OB_OK;
}
