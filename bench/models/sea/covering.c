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
    FP16_INTERMEDIATE,
    SOME_FIELDS,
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
    [FUSED_CPU] = "the fused plan's CPU shape", "fp16", "fp16 between the passes",
    [SOME_FIELDS] = "a choice of fields", "fp32", "fp64",
    [FIRST_PART] = "the surface", "point queries", "ensembles", "probes", "design seas",
};
// clang-format on

static uint64_t bit_if(bool holds, int feature)
{
    return (uint64_t)holds << feature;
}

static uint64_t kernel_features(const sea_case *sea, const ob_sea_config *fitted)
{
    const ob_run *run = &fitted->run;
    const int plan = fitted->is_direct             ? DIRECT_SUM
                     : run->plan == OB_PLAN_STAGED ? STAGED
                     : run->plan == OB_PLAN_LOCAL  ? LOCAL
                     : run->shape == OB_SHAPE_GPU  ? FUSED_GPU
                                                   : FUSED_CPU;
    return bit_if(true, plan) | bit_if(run->storage == OB_STORAGE_FP16, FP16) |
           bit_if(run->intermediate == OB_STORAGE_FP16, FP16_INTERMEDIATE) |
           bit_if(run->left_out, SOME_FIELDS) |
           bit_if(true, FIRST_PRECISION + (int)run->precision) | (uint64_t)sea->parts << FIRST_PART;
}

uint64_t sea_features_of(const sea_case *sea, const ob_sea_config *fitted)
{
    const ob_sea_params *params = &sea->params;
    /* Deeper than this, no wave of the longest tile feels the bed. */
    const bool is_shallow = params->depth < params->tiles[0] / 2;
    uint64_t features =
        bit_if(params->system_count > 1, SEVERAL_SYSTEMS) | bit_if(is_shallow, FINITE_DEPTH) |
        bit_if(params->surface_tension > 0, TENSION) | bit_if(params->loop_period > 0, LOOP) |
        bit_if(params->amplitudes == OB_AMPLITUDES_FIXED, FIXED_AMPLITUDES) |
        bit_if(params->seed > UINT32_MAX, LARGE_SEED) |
        bit_if(true, FIRST_BANDS + (int)params->bands) |
        (fitted ? kernel_features(sea, fitted) : UINT64_MAX << DIRECT_SUM);
    for (int i = 0; i < params->system_count && params->waves == OB_WAVES_FFT; i++) {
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

/* Jagged, on uneven knots, so that taking a wrong knot shows. One gap is over half a turn. */
static void fill_table(ob_spectrum_table *table, bool has_directions, bool has_tail)
{
    static double frequency[FREQUENCIES], direction[DIRECTIONS], density[FREQUENCIES * DIRECTIONS];
    const int columns = has_directions ? DIRECTIONS : 1;
    for (int f = 0; f < FREQUENCIES; f++) {
        frequency[f] = 0.04 + 0.008 * f + 0.003 * sin(f * f);
        const bool is_end = f == 0 || (f == FREQUENCIES - 1 && !has_tail);
        for (int d = 0; d < columns; d++) {
            direction[d] = 17 + 20 * d + 6 * sin(3 * d);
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

static const sea_covering_extra systems = {.change = add_systems},
                                directional = {.change = use_directional_table},
                                plain_table = {.change = use_plain_table};

/* The shapes that large N gets, on a small one: radix 16 and 8, lean loops, exchanges by parts. */
static const sea_covering_extra long_lines = {.tuning = {{16, 2, false, true},
                                                         {32, 1, true, true},
                                                         4}},
                                three_stages = {
                                    .tuning = {{8, 2, true, false}, {4, 4, false, true}, 2}};

/* The CPU shape's radix of 8 needs four stages from N = 1024, and five at 8192. */
static const sea_covering_extra many_stages = {
    .tuning = {{4, 1, false, false}, {2, 1, false, false}, 8}};

/* What fp16 gets at large N: two rows in turn, and runs of four results. */
static const sea_covering_extra rows_in_turn = {
    .tuning = {{8, 1, false, true}, {8, 1, false, true}, 8}};

/* Odd tick counts: one soon after the start, and one from years before it. */
#define SEA "--tiles 300,70,16 --band-edge 2 --time 1.2345678,-213456789.0123 "
/* The staged plan is one program for all N. From 128 on, the outer cells take one sample each. */
#define SPECTRUM "--plan staged --n 128 --tiles 900,70 --time 1.2345678 "
#define CHOPPY "--n 32 " SEA "--depth 9 --choppiness 1.5 --hs 3 "

const model_covering_case sea_covering[] = {
    {"sea-staged", "--n 32 --plan staged --depth 9 --seed 81985529216486895 --from 250 " SEA, NULL},
    {"sea-cpu", "--n 32 --kernel-shape cpu --bands split,overlap --depth 9 " SEA, NULL},
    {"sea-gpu", "--n 32 --kernel-shape gpu --bands split,overlap --depth 9 " SEA, NULL},
    {"sea-local", "--n 32 --plan local --choppiness 1.3 " SEA, NULL},
    {"sea-systems", SPECTRUM "--spread 3 --gravity 3.7", &systems},
    {"sea-phillips", SPECTRUM "--spectrum phillips --damping 0.5 --from 200 --amplitudes fixed",
     NULL},
    {"sea-one-sided", SPECTRUM "--spectrum phillips --sides 1 --from 33 --wind 3", NULL},
    {"sea-tma", SPECTRUM "--spectrum tma --depth 6 --spreading mitsuyasu --from 100", NULL},
    {"sea-hasselmann", SPECTRUM "--spreading hasselmann --fetch 80000 --loop-period 200", NULL},
    {"sea-donelan", SPECTRUM "--spreading donelan --gamma 5 --from 10 --wind 14", NULL},
    {"sea-far-band-edge", SPECTRUM "--tiles 900,700 --band-edge 37", NULL},
    {"sea-ripples",
     "--plan staged --n 32 --tiles 1,0.2,0.04 --band-edge 2 --wind 0.8 --depth 0.05 "
     "--spreading isotropic --surface-tension 0.074 --time 1.2345678",
     NULL},
    {"sea-table", SPECTRUM "--depth 12", &directional},
    {"sea-table-spread", SPECTRUM "--spreading donelan --surface-tension 1 --gravity 1",
     &plain_table},
    {"sea-calm", "--n 32 --plan staged --hs 1e-9 " SEA, NULL},
    {"sea-calm-surface", CHOPPY "--hs 0.001 --kernel-shape cpu --with surface", NULL},
    {"sea-minimal", "--n 32 --layout minimal --plan staged " SEA, NULL},
    {"sea-eight-cascades", "--n 32 --kernel-shape gpu --cascades 8 --band-edge 1 --time 1.2345678",
     NULL},
    {"sea-sums",
     "--n 32 --waves gerstner,sines --wave-count 7,300 --kernel-shape cpu --depth 9 " SEA, NULL},
    {"sea-sums-gpu", "--n 32 --waves sines --kernel-shape gpu " SEA, NULL},
    {"sea-surface", CHOPPY "--kernel-shape cpu --with surface", NULL},
    {"sea-points", CHOPPY "--kernel-shape cpu --with points", NULL},
    {"sea-ensemble", CHOPPY "--kernel-shape cpu --with ensemble", NULL},
    {"sea-ensemble-y", CHOPPY "--kernel-shape cpu --with ensemble --from 10 --max-work-group 8",
     NULL},
    {"sea-probe", CHOPPY "--kernel-shape cpu --with probe", NULL},
    {"sea-probe-gpu", CHOPPY "--kernel-shape gpu --with probe --waves gerstner --steepness 0.3",
     NULL},
    {"sea-design", CHOPPY "--kernel-shape cpu --with design", NULL},
    {"sea-design-gpu", "--n 32 --kernel-shape gpu --with design --spreading isotropic --hs 3 " SEA,
     NULL},
    {"sea-long-lines", "--n 64 --kernel-shape gpu " SEA, &long_lines},
    {"sea-three-stages", "--n 128 --kernel-shape gpu " SEA, &three_stages},
    {"sea-many-stages", "--n 128 --kernel-shape cpu " SEA, &many_stages},
    {"sea-cpu-spilled", "--n 128 --kernel-shape cpu --max-local-bytes 64 " SEA, NULL},
    {"sea-gpu-spilled",
     "--n 32 --plan local,fused --kernel-shape gpu --max-work-group 4 --max-local-bytes 64 " SEA,
     NULL},
    {"sea-fp16", "--n 32 --storage fp16 --kernel-shape cpu --plan staged,fused --with surface " SEA,
     NULL},
    {"sea-some-fields",
     "--n 32 --plan staged,fused --kernel-shape cpu --intermediate fp16 --fields "
     "disp_x,slope_y,height,jacobian " SEA,
     NULL},
    {"sea-some-fields-gpu",
     "--n 32 --kernel-shape gpu --intermediate fp16 --storage fp16 --fields "
     "height,disp_x,disp_y " SEA,
     NULL},
    {"sea-halves-gpu",
     "--n 128 --kernel-shape gpu --intermediate fp16 --storage fp16 --fields "
     "height,disp_x,disp_y,slope_x,slope_y,disp_xx,disp_yy,disp_xy " SEA,
     &rows_in_turn},
    {"sea-fp64",
     CHOPPY "--precision fp64 --kernel-shape cpu --waves fft,sines --spreading mitsuyasu --with "
            "surface,probe,design",
     NULL},
    {0},
};
