/* A picture for each time, written as one PNG or as a numbered sequence. */
#pragma once

#include "cli/command.h"
#include "io/picture.h"

#define RENDER_OUTPUT_OPTION(type)                                                                 \
    OB_OPTION("output", OUTPUT, type, output),                                                     \
        .letter = 'o', .required = true,                                                           \
        .help = "the PNG file; with several times NAME.png becomes NAME-0000.png and so on"

typedef struct {
    const char *path;
    int count, width, height;

    /* Fills the picture, and gives the frame's time in s, or NAN if it has none. */
    ob_status (*draw)(void *context, int frame, ob_picture *picture, double *seconds,
                      ob_error *error);
    void *context;
} render_frames;

/* Each file appears whole, as soon as it is drawn. The report lists them. */
ob_status render_write_frames(const render_frames *frames, cli_report *report, ob_error *error);
