/* A whole period of the sea at each site, by a transform in time: docs/models/probe.md. */
#pragma once

#include "cl/buffer.h"
#include "cl/launch.h"
#include "sea/probe/tables.h"

enum { OB_SERIES_VALUES, OB_SERIES_NODES, OB_SERIES_BUFFERS = 7 };

/* Start from a zeroed one, and close it even after a failure. */
typedef struct {
    const ob_wave_tables *tables; /* borrowed, like the next two */
    const ob_buffer *waves;
    cl_program program;
    cl_program transform;
    ob_buffer buffers[OB_SERIES_BUFFERS];
    size_t capacity, first, count; /* of the sites whose series it holds */
    size_t chunk;                  /* the sites that one launch takes */
    char *arrivals;
} ob_series;

/* `waves` holds the tables' waves, and `program` has kernels/probe/spectra.cl. */
ob_status ob_series_open(const ob_wave_tables *tables, const ob_buffer *waves, cl_program program,
                         ob_series *series, ob_error *error);
void ob_series_close(ob_series *series);

/* Makes the series of that site and of as many after it as fit, unless it holds that one's. */
ob_status ob_series_hold(ob_series *series, size_t site, ob_error *error);

/* The cell at or before that time, and how far past it the time lies, from 0 to 1. */
int ob_series_cell(const ob_series *series, int64_t ticks, double *fraction);
