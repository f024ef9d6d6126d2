/* Probes' positions from text: docs/guide/probes.md. */
#pragma once

#include "core/error.h"

#include <stddef.h>

enum { OB_MAX_PROBES = 100000 };

/* Of a coordinate, in m. A double still holds 1e-7 m there. */
#define OB_MAX_COORDINATE 1e9

/* Start from a zeroed list, and free `xyz` even after a failure. */
typedef struct {
    size_t count;
    double (*xyz)[3]; /* m */
} ob_point_list;

/* Adds X,Y or X,Y,Z. */
ob_status ob_points_parse(const char *text, ob_point_list *list, ob_error *error);

/* Adds a file's points, of which there must be some. */
ob_status ob_points_file_read(const char *path, ob_point_list *list, ob_error *error);
