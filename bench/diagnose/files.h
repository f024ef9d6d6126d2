/* From a port's files to the planes of its cascades. */
#pragma once

#include "diagnose/input.h"

/* What the user says of the files. */
typedef struct {
    const char *channels;
    ob_int_list cascades;
    int raw, row_pitch;
    ob_real_list scales, biases;
    ob_conventions port;
} dg_file_settings;

#define DG_FILE_DEFAULTS                                                                           \
    {                                                                                              \
        .raw = OB_UNDECLARED, .port = OB_CONVENTIONS_UNDECLARED                                    \
    }

extern const ob_option dg_file_options[];

typedef struct {
    const dg_file_settings *given;
    const ob_text_list *sources; /* one a time, or for each time one a cascade, or one dump */
    const ob_times *times;       /* none stands for t = 0 */
    ob_port_stage stage;
    ob_conventions port; /* resolved */
    dg_shape shape;      /* of the files, as the user gave it; or 0 */
    int tile_count; /* how many cascades to read; 0 for as many of the sea's as the files hold */
    const double *tiles;      /* m, along x and y for each of those */
    const ob_sea_params *sea; /* whose N and tiles the files must have, or NULL */
    const char *sea_name;     /* in messages */
} dg_file_request;

/* Start from {0}. */
typedef struct {
    int count;
    int indices[OB_MAX_LAYERS];
    dg_input inputs[OB_MAX_LAYERS];
} dg_cascades;

/* Release them also after a failure. */
ob_status dg_read_cascades(const dg_file_request *request, dg_cascades *cascades, ob_error *error);
void dg_cascades_release(dg_cascades *cascades);
