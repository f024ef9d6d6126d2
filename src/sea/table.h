/* A tabulated spectrum in the form that kernels/sea/table.cl reads. */
#pragma once

#include "sea/internal.h"

typedef struct {
    ob_buffer knot_r2, frequencies, directions, density;
} ob_device_table;

/* The knots are placed on one cascade's grid. Destroy the table even after a failure. */
ob_status ob_device_table_create(ob_sea *sea, const ob_spectrum_table *table, int cascade,
                                 ob_device_table *placed, ob_error *error);
void ob_device_table_destroy(ob_sea *sea, ob_device_table *placed);

/* A new buffer of values in the sea's precision. */
ob_status ob_sea_upload(ob_sea *sea, const void *doubles, size_t bytes, ob_buffer *buffer,
                        ob_error *error);
