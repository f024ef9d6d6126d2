/* What a WGSL export holds for its module and its page: docs/guide/web.md. */
#include "commands/export/export.h"
#include "core/memory.h"
#include "io/json.h"
#include "norms/tolerance.h"
#include "params/conventions.h"
#include "pipeline/sea_state.h"
#include "reference/sea/noise.h"
#include "reference/sea/reference.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 1024, FRAMES = 4 };

/* The last is 30 days less a moment, with bits set in every byte of its ticks. */
static const ob_times times = {.count = FRAMES, .listed = {0, 1.5, 100, 2591999.3217}};

/* Takes the value over. */
static ob_status write_json(ob_staged_folder *folder, const char *name, json_t *value,
                            ob_error *error)
{
    char *text = json_dumps(value, JSON_INDENT(2));
    const ob_status status = text ? export_write(folder, name, text, strlen(text), error)
                                  : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    free(text);
    json_decref(value);
    return status;
}

static json_t *system_json(const ocean_system *system, const ob_wave_system *given, int cascades)
{
    json_t *tables = json_array();
    for (int i = 0; given->table && i < cascades; i++)
        json_array_append_new(tables, json_integer(system->tables[i]));
    return json_pack("{si si si sf sf sf sf sf sf sf so sf}", "kind", system->kind, "law",
                     system->law, "flags", system->flags, "from", system->from, "alpha",
                     system->alpha, "peak_omega", system->peak_omega, "gamma", system->gamma,
                     "shape", system->shape, "wind_length", system->wind_length, "damping",
                     system->damping, "tables", tables, "wind", given->wind);
}

/* shaders/web/state.js says what each key means. */
static ob_status write_state(const ob_sea_params *params, ob_staged_folder *folder, ob_error *error)
{
    ocean_state state;
    OB_TRY(ob_shader_state(params, &state, error));
    json_t *tiles = json_array(), *systems = json_array();
    for (int i = 0; i < OCEAN_MAX_CASCADES; i++)
        json_array_append_new(tiles, json_real(state.tiles[i]));
    for (int i = 0; i < state.system_count; i++)
        json_array_append_new(
            systems, system_json(&state.systems[i], &params->systems[i], params->cascades));
    json_t *sea = json_pack(
        "{si si so sf so sf sf sf sf so sb sf sf sf sf sf so}", "n", state.n, "cascade_count",
        state.cascade_count, "tiles", tiles, "band_edge", state.band_edge, "depth",
        ob_json_number(state.depth), "gravity", state.gravity, "surface_tension",
        state.surface_tension, "choppiness", state.choppiness, "loop_period", state.loop_period,
        "seed", json_sprintf("%llu", (unsigned long long)state.seed), "has_fixed_amplitudes",
        state.has_fixed_amplitudes, "foam_threshold", state.foam_threshold, "foam_width",
        state.foam_width, "foam_rate", state.foam_rate, "foam_lifetime", state.foam_lifetime,
        "foam_cell", state.foam_cell, "systems", systems);
    return write_json(folder, "sea.json", sea, error);
}

static size_t digest_size(int n)
{
    return 1 + SAMPLES + (size_t)2 * n;
}

/* shaders/web/vectors.js says what a digest is, and forms the same of what a GPU gives. */
static void digest_field(const double *field, double rest, int n, float *digest)
{
    double squares = 0, sums[2 * OB_MAX_N] = {0};
    for (int texel = 0; texel < n * n; texel++) {
        const uint32_t mixed = (uint32_t)texel * 0x9E3779B1U;
        const double value = field[texel] - rest;
        const double term = (mixed ^ mixed >> 15) * 0x85EBCA77U >> 31 ? -value : value;
        squares += value * value;
        sums[texel / n] += term;
        sums[n + texel % n] += term;
    }
    *digest++ = (float)(sqrt(squares) / n);
    for (int i = 0; i < SAMPLES; i++)
        *digest++ = (float)(field[(i * 167 + i / n * 59) % n * n + i % n] - rest);
    for (int i = 0; i < 2 * n; i++)
        *digest++ = (float)(sums[i] / sqrt(n));
}

typedef struct {
    double *variance;
    double complex *h0;
    uint32_t *words;
    ref_frame *frame;
    float complex *all_h0, *all_noise; /* [cascade][m + N/2][n + N/2] */
    float *digests;                    /* [frame][cascade][field] */
} workspace;

static ob_status add_cascade(const ob_sea_params *params, int cascade, const workspace *work,
                             ob_error *error)
{
    const size_t modes = (size_t)params->n * params->n;
    OB_TRY(ref_modes(params, cascade, work->variance, work->h0, error));
    ref_noise(params, cascade, work->words);
    for (size_t i = 0; i < modes; i++) {
        work->all_h0[cascade * modes + i] = (float complex)work->h0[i];
        work->all_noise[cascade * modes + i] =
            (float complex)ref_xi(params->amplitudes, work->words[2 * i], work->words[2 * i + 1]);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        ref_frame_evolve(work->frame, params, cascade, work->h0, ob_times_tick(&times, frame));
        const size_t first = ((size_t)frame * params->cascades + cascade) * OB_FIELD_COUNT;
        for (ob_field field = 0; field < OB_FIELD_COUNT; field++)
            digest_field(ref_frame_field(work->frame, field), ob_fields[field].rest_value,
                         params->n, work->digests + (first + field) * digest_size(params->n));
    }
    return OB_OK;
}

static ob_status write_numbers(const ob_sea_params *params, workspace *work,
                               ob_staged_folder *folder, ob_error *error)
{
    const size_t modes = (size_t)params->n * params->n, all_modes = modes * params->cascades;
    const size_t numbers = digest_size(params->n) * FRAMES * params->cascades * OB_FIELD_COUNT;
    OB_TRY(OB_ALLOCATE(work->variance, modes, error));
    OB_TRY(OB_ALLOCATE(work->h0, modes, error));
    OB_TRY(OB_ALLOCATE(work->words, 2 * modes, error));
    OB_TRY(OB_ALLOCATE(work->all_h0, all_modes, error));
    OB_TRY(OB_ALLOCATE(work->all_noise, all_modes, error));
    OB_TRY(OB_ALLOCATE(work->digests, numbers, error));
    OB_TRY(ref_frame_create(params->n, &work->frame, error));
    for (int cascade = 0; cascade < params->cascades; cascade++)
        OB_TRY(add_cascade(params, cascade, work, error));
    OB_TRY(export_write(folder, "h0.f32", work->all_h0, all_modes * sizeof *work->all_h0, error));
    OB_TRY(export_write(folder, "noise.f32", work->all_noise, all_modes * sizeof *work->all_noise,
                        error));
    return export_write(folder, "vectors.f32", work->digests, numbers * sizeof(float), error);
}

static json_t *tolerance_json(ob_tolerance limit)
{
    return json_pack("{sf sf sf sf}", "rel_l2", limit.rel_l2, "max_over_rms", limit.max_over_rms,
                     "rms_floor", limit.rms_floor, "share_floor", limit.share_floor);
}

static json_t *vectors_json(const ob_scenario *scenario)
{
    json_t *fields = json_array(), *frames = json_array();
    for (ob_field field = 0; field < OB_FIELD_COUNT; field++)
        json_array_append_new(
            fields, json_pack("{ss ss sf}", "z", ob_fields[field].name, "y",
                              ob_conventions_field_name(&(ob_conventions){.up = OB_UP_Y}, field),
                              "rest", ob_fields[field].rest_value));
    for (int frame = 0; frame < FRAMES; frame++) {
        const double time = ob_times_seconds(&times, frame);
        json_array_append_new(
            frames,
            json_pack("{sf so so so}", "time", time, "fp32",
                      tolerance_json(ob_tolerance_end_to_end(OB_FORMAT_FP32, time, 0)), "fp16",
                      tolerance_json(ob_tolerance_end_to_end(OB_FORMAT_FP16, time, 0)), "from_h0",
                      tolerance_json(ob_tolerance_from_h0(OB_FORMAT_FP32, time, 0))));
    }
    return json_pack("{ss so si si si so so}", "version", OB_VERSION, "scenario",
                     ob_scenario_to_json(scenario), "n", scenario->sea.n, "cascades",
                     scenario->sea.cascades, "samples", SAMPLES, "fields", fields, "frames",
                     frames);
}

static ob_status copy_page(ob_staged_folder *folder, ob_error *error)
{
    static const char source[] = "web/";
    for (const ob_embedded_file *file = ob_shader_files; file->name; file++)
        if (strncmp(file->name, source, strlen(source)) == 0)
            OB_TRY(export_write(folder, file->name + strlen(source), file->text, strlen(file->text),
                                error));
    return OB_OK;
}

ob_status export_web_files(const ob_scenario *scenario, ob_staged_folder *folder, ob_error *error)
{
    ob_scenario verified = *scenario;
    verified.time = times;
    OB_TRY(write_state(&scenario->sea, folder, error));
    OB_TRY(write_json(folder, "vectors.json", vectors_json(&verified), error));
    OB_TRY(export_scenario(&verified, folder, error));
    OB_TRY(copy_page(folder, error));

    workspace work = {0};
    const ob_status status = write_numbers(&scenario->sea, &work, folder, error);
    ref_frame_destroy(&work.frame);
    free(work.variance);
    free(work.h0);
    free(work.words);
    free(work.all_h0);
    free(work.all_noise);
    free(work.digests);
    return status;
}
