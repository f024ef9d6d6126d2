/* What the sea's code can do, and small cases that between them do all of it. */
#include "core/memory.h"
#include "models/sea/hooks.h"

#include <math.h>

enum { SPECTRA = OB_TMA + 1, SPREADINGS = OB_ISOTROPIC + 1 };

enum {
    FIRST_SPECTRUM,
    FIRST_SPREADING = FIRST_SPECTRUM + SPECTRA,
    TABLE = FIRST_SPREADING + SPREADINGS,
    SEVERAL_SYSTEMS,
    FINITE_DEPTH,
    TENSION,
    LOOP,
    FIXED_AMPLITUDES,
    LARGE_SEED,
    FIRST_BANDS,
    DIRECT_SUM = FIRST_BANDS + 2,
    STAGED,
    LOCAL,
    FUSED_GPU,
    FUSED_CPU,
    FP16,
    FIRST_PRECISION,
    FIRST_PART = FIRST_PRECISION + 2,
    FEATURE_COUNT = FIRST_PART + PART_COUNT,
};

// clang-format off
const char *const sea_features[FEATURE_COUNT + 1] = {
    [FIRST_SPECTRUM] = "phillips", "pm", "jonswap", "tma",
    [FIRST_SPREADING] = "cos2", "cos2s", "mitsuyasu", "hasselmann", "donelan", "isotropic",
    [TABLE] = "spectrum files", "several wave systems", "finite depth", "surface tension", "loops",
    [FIXED_AMPLITUDES] = "fixed amplitudes", "64-bit seeds", "split bands", "overlapping bands",
    [DIRECT_SUM] = "direct sums", "the staged plan", "the local plan", "the fused plan's GPU shape",
    [FUSED_CPU] = "the fused plan's CPU shape", "fp16", "fp32", "fp64",
    [FIRST_PART] = "the surface", "point queries", "ensembles", "probes",
};
// clang-format on

static uint64_t bit_if(bool holds, int feature)
{
    return (uint64_t)holds << feature;
}

uint64_t sea_features_of(const sea_case *sea, const ob_sea_config *fitted)
{
    const ob_sea_params *params = &sea->params;
    const ob_run *run = &fitted->run;
    const int plan = fitted->is_direct             ? DIRECT_SUM
                     : run->plan == OB_PLAN_STAGED ? STAGED
                     : run->plan == OB_PLAN_LOCAL  ? LOCAL
                     : run->shape == OB_SHAPE_GPU  ? FUSED_GPU
                                                   : FUSED_CPU;
    /* Deeper than this, no wave of the longest tile feels the bed. */
    const bool is_shallow = params->depth < params->tiles[0] / 2;
    uint64_t features =
        bit_if(params->system_count > 1, SEVERAL_SYSTEMS) | bit_if(is_shallow, FINITE_DEPTH) |
        bit_if(params->surface_tension > 0, TENSION) | bit_if(params->loop_period > 0, LOOP) |
        bit_if(params->amplitudes == OB_AMPLITUDES_FIXED, FIXED_AMPLITUDES) |
        bit_if(params->seed > UINT32_MAX, LARGE_SEED) |
        bit_if(true, FIRST_BANDS + (int)params->bands) | bit_if(true, plan) |
        bit_if(run->storage == OB_STORAGE_FP16, FP16) |
        bit_if(true, FIRST_PRECISION + (int)run->precision) | (uint64_t)sea->parts << FIRST_PART;
    for (int i = 0; i < params->system_count && !fitted->is_direct; i++) {
        const ob_wave_system *system = &params->systems[i];
        const bool has_spreading =
            system->table ? system->table->direction_count == 0 : system->spectrum != OB_PHILLIPS;
        features |= bit_if(true, system->table ? TABLE : FIRST_SPECTRUM + (int)system->spectrum) |
                    bit_if(has_spreading, FIRST_SPREADING + (int)system->spreading);
    }
    return features;
}

/* Three systems of like height, so that losing any one shows. */
static void add_systems(ob_sea_params *params)
{
    ob_wave_system *systems = params->systems;
    params->system_count = 3;
    systems[1] = systems[2] = systems[0];
    systems[1].from = 140;
    systems[1].spreading = OB_COS2S;
    systems[2].from = 15;
    systems[2].spectrum = OB_PIERSON_MOSKOWITZ;
}

enum { FREQUENCIES = 40, DIRECTIONS = 9 };

/* Jagged, on uneven knots, so that taking a wrong knot shows. */
static void fill_table(ob_spectrum_table *table, bool has_directions, bool has_tail)
{
    static double frequency[FREQUENCIES], direction[DIRECTIONS], density[FREQUENCIES * DIRECTIONS];
    const int columns = has_directions ? DIRECTIONS : 1;
    for (int f = 0; f < FREQUENCIES; f++) {
        frequency[f] = 0.04 + 0.008 * f + 0.003 * sin(f * f);
        const bool is_end = f == 0 || (f == FREQUENCIES - 1 && !has_tail);
        for (int d = 0; d < columns; d++) {
            direction[d] = 17 + 39 * d + 11 * sin(3 * d);
            density[f * columns + d] =
                is_end ? 0 : (1.1 + sin(f * f + 7 * d)) / (has_directions ? 360 : 1);
        }
    }
    *table = (ob_spectrum_table){
        FREQUENCIES, has_directions ? DIRECTIONS : 0, frequency, direction, density, has_tail};
}

static void use_directional_table(ob_sea_params *params)
{
    static ob_spectrum_table table;
    fill_table(&table, true, true);
    params->systems[0].table = &table;
}

static void use_plain_table(ob_sea_params *params)
{
    static ob_spectrum_table table;
    fill_table(&table, false, false);
    params->systems[0].table = &table;
}

static const sea_covering_extra systems = {add_systems}, directional = {use_directional_table},
                                plain_table = {use_plain_table};

/* Odd tick counts: one soon after the start, and one from years before it. */
#define TIMES " --time 1.2345678,-213456789.0123"
#define SMALL "--n 32 --tiles 300,70,16 --band-edge 2" TIMES
#define STAGED_SMALL "--plan staged " SMALL

const model_covering_case sea_covering[] = {
    {"plans", SMALL " --plan all --kernel-shape gpu --depth 9 --seed 81985529216486895 --from 250",
     NULL},
    {"cpu-shape", SMALL " --kernel-shape cpu --bands split,overlap --depth 9 --choppiness 1.3",
     NULL},
    {"systems", STAGED_SMALL " --spread 7 --gravity 3.7", &systems},
    {"phillips", STAGED_SMALL " --spectrum phillips --damping 0.5 --from 200 --amplitudes fixed",
     NULL},
    {"phillips-one-sided", STAGED_SMALL " --spectrum phillips --sides 1 --from 33", NULL},
    {"tma", STAGED_SMALL " --spectrum tma --depth 6 --spreading mitsuyasu --from 100", NULL},
    {"hasselmann", STAGED_SMALL " --spreading hasselmann --fetch 80000 --loop-period 200", NULL},
    {"donelan", STAGED_SMALL " --spreading donelan --gamma 5 --from 10", NULL},
    {"ripples",
     "--plan staged --n 32 --tiles 4,0.9,0.2 --band-edge 2 --wind 1.5 --spreading isotropic "
     "--surface-tension 0.074 --time 1.2345678",
     NULL},
    {"table", STAGED_SMALL " --depth 12", &directional},
    {"table-spread", STAGED_SMALL " --spreading donelan", &plain_table},
    {"direct-sums", SMALL " --waves gerstner,sines --depth 9", NULL},
    {"fp16", SMALL " --storage fp16 --kernel-shape gpu --plan local,fused --with surface", NULL},
    {"minimal", SMALL " --layout minimal --plan staged,local", NULL},
    {"parts", SMALL " --with all --depth 9 --choppiness 1.5 --hs 3", NULL},
    {"fp64", SMALL " --precision fp64 --plan all --depth 9", NULL},
    {0},
};
