/* A pipeline description (docs/reference/pipelines.md), worked out for one sea: its sizes are
 * numbers and its repeats are spelled out. Nothing here needs Vulkan. */
#pragma once

#include "core/error.h"
#include "io/staged_folder.h"
#include "params/conventions.h"
#include "params/params.h"

#include <jansson.h>

enum {
    OB_MAX_SHADERS = 64,
    OB_MAX_RESOURCES = 128,
    OB_MAX_PASSES = 4096, /* in one list */
    OB_MAX_BINDINGS = 32,
    OB_MAX_SETS = 4,
    OB_MAX_VALUES = 256,
    OB_MAX_PUSH_VALUES = 32,
};

typedef struct {
    const char *name;
    int channels, channel_bytes;
} ob_texel_format;

enum { OB_R32F, OB_RG32F, OB_RGBA32F, OB_R16F, OB_RG16F, OB_RGBA16F, OB_TEXEL_FORMAT_COUNT };
extern const ob_texel_format ob_texel_formats[OB_TEXEL_FORMAT_COUNT];

typedef enum {
    OB_FILL_NONE = -1,
    OB_FILL_H0,
    OB_FILL_H0_PAIRS,
    OB_FILL_NOISE,
    OB_FILL_SEA,
    OB_FILL_SPECTRA,
} ob_fill;

typedef struct {
    const char *name;
    bool is_texture;
    const ob_texel_format *format; /* NULL for a buffer of plain bytes */
    int width, height, layers;
    size_t layer_bytes;
    ob_fill fill;
    const char *file;     /* as it was given, or NULL */
    const json_t *values; /* makes it a block of parameters, which has no storage of its own */
    bool holds_fields;
} ob_resource;

typedef struct {
    const char *name, *file, *entry;
} ob_shader;

enum { OB_LINEAR_SAMPLER = -1, OB_NEAREST_SAMPLER = -2, OB_ALL_LAYERS = -1 };

typedef struct {
    int set, number;
    int resource; /* or one of the samplers */
    int layer;
} ob_binding;

typedef struct {
    char place[96]; /* in the description, such as frame[1].passes[0] */
    int shader;
    unsigned groups[3];
    int binding_count;
    ob_binding bindings[OB_MAX_BINDINGS];
    const json_t *push; /* or NULL */
    json_t *scope;      /* with the counters of its repeats */
} ob_pass;

typedef enum { OB_SETUP_PASSES, OB_FRAME_PASSES, OB_FOAM_PASSES, OB_PASS_LIST_COUNT } ob_pass_list;
extern const char *const ob_pass_list_names[OB_PASS_LIST_COUNT];

/* What a channel may hold, after the nine fields. */
enum { OB_OUTPUT_VARIANCE = OB_FIELD_COUNT, OB_OUTPUT_H0_RE, OB_OUTPUT_H0_IM, OB_OUTPUT_COUNT };

typedef struct {
    const ob_resource *resource; /* NULL if the pipeline does not make it */
    int channel, layers[OB_MAX_CASCADES];
} ob_output;

typedef struct {
    const char *path;
    json_t *description; /* which holds all the texts */
    json_t *scope, *defines;
    ob_conventions conventions;
    bool rounds_to_nearest;
    double claimed_rel_l2, claimed_until; /* 0 where it claims what the kernels do */
    int shader_count, resource_count;
    ob_shader shaders[OB_MAX_SHADERS];
    ob_resource resources[OB_MAX_RESOURCES];
    int pass_counts[OB_PASS_LIST_COUNT];
    ob_pass *passes[OB_PASS_LIST_COUNT];
    ob_output outputs[OB_OUTPUT_COUNT];
} ob_pipeline;

/* Keeps a reference to the description, and borrows `path`, the file that it came from. Destroy the
 * pipeline even after a failure. */
ob_status ob_pipeline_create(json_t *description, const char *path, const ob_sea_params *sea,
                             ob_pipeline **pipeline, ob_error *error);
void ob_pipeline_destroy(ob_pipeline **pipeline);

/* The index of the resource with that name, or -1. */
int ob_pipeline_find(const ob_pipeline *pipeline, const char *name);

/* Where `name` is, when it stands in the file `beside`. */
ob_path ob_path_beside(const char *beside, const char *name);

typedef struct {
    int64_t ticks;
    double step; /* s since the frame before; 0 starts the foam afresh */
} ob_moment;

/* Works out a list of values, the pass's `push` or those of a block that it binds. */
ob_status ob_pass_values(const ob_pass *pass, const json_t *values, ob_moment moment,
                         uint32_t words[OB_MAX_VALUES], ob_error *error);
