/* One sea of the golden folder: the scenario's, or a telling case. */
#pragma once

#include "cli/command.h"
#include "diagnose/golden_folder.h"
#include "io/staged_folder.h"

enum { GOLDEN_NPY, GOLDEN_RAW, GOLDEN_EXR };

typedef struct {
    const ob_scenario *scenario;
    const ob_conventions *port;
    const ob_int_list *formats;
    const char *prefix; /* of its files' names: "" or "cases/NAME/" */
    ob_staged_folder *folder;
    cli_report *report;
} golden_sea;

enum { GOLDEN_MAX_CHANNELS = 4 };

typedef struct {
    const char *name;
    int count;
    ob_field fields[GOLDEN_MAX_CHANNELS];
} golden_field_texture;

enum { GOLDEN_FIELD_TEXTURES = 3 };
golden_field_texture golden_field_texture_of(const ob_conventions *port, int index);

typedef struct {
    char text[32];
} golden_frame_name;

golden_frame_name golden_frame_name_of(const ob_times *times, int frame);

size_t golden_textures_host_bytes(int n);

/* Of one cascade in one format. */
double golden_textures_file_bytes(int n, int frames);

/* Every stage of every cascade, from the h0 in the sea's dump. */
ob_status golden_write_textures(const golden_sea *sea, const char *dump_path, ob_error *error);

ob_status golden_write_readme(const golden_sea *sea, ob_error *error);
