#include "sea/table.h"

#include "core/memory.h"
#include "sea/dispersion.h"
#include "sea/heading.h"

#include <stdlib.h>

ob_status ob_sea_upload(ob_sea *sea, const void *doubles, size_t bytes, ob_buffer *buffer,
                        ob_error *error)
{
    const size_t count = bytes / sizeof(double);
    OB_TRY(ob_buffer_create(sea->device, count * ob_sea_real_bytes(sea), buffer, error));
    return ob_buffer_write_reals(sea->device, buffer, 0, count, doubles, ob_sea_is_double(sea),
                                 error);
}

static ob_status place_frequencies(ob_sea *sea, const ob_spectrum_table *table, int cascade,
                                   ob_device_table *placed, ob_error *error)
{
    const ob_sea_params *params = &sea->params;
    const size_t count = (size_t)table->frequency_count;
    ob_frequency_knot *knots = ob_calloc(count, sizeof *knots, error);
    int64_t *thresholds = ob_calloc(count, sizeof *thresholds, error);
    ob_status status = OB_NO_MEMORY_UNLESS(knots && thresholds);
    for (size_t i = 0; i < count && status == OB_OK; i++) {
        const double f = table->frequency[i], k = ob_wavenumber(params, 2 * M_PI * f);
        const double r = 16 * k / ob_mode_spacing(params, cascade);
        thresholds[i] = ob_radius_threshold(params, cascade, k);
        knots[i] = (ob_frequency_knot){
            .r2_excess = fmax((double)thresholds[i] - r * r, 0),
            .r = r,
            .tanh_kd = ob_tanh_kd(params, k),
            .frequency = f,
            .width = i + 1 < count ? table->frequency[i + 1] - f : 0,
        };
    }
    if (status == OB_OK)
        status = ob_sea_upload(sea, knots, count * sizeof *knots, &placed->frequencies, error);
    if (status == OB_OK)
        status = ob_buffer_create(sea->device, count * sizeof *thresholds, &placed->knot_r2, error);
    if (status == OB_OK)
        status = ob_buffer_write(sea->device, &placed->knot_r2, 0, placed->knot_r2.bytes,
                                 thresholds, error);
    free(knots);
    free(thresholds);
    return status;
}

static ob_status place_directions(ob_sea *sea, const ob_spectrum_table *table,
                                  ob_device_table *placed, ob_error *error)
{
    const int count = table->direction_count;
    ob_direction_knot *knots = NULL;
    OB_TRY(OB_ALLOCATE(knots, count, error));
    for (int i = 0; i < count; i++) {
        const double from = table->direction[i];
        const double next = i + 1 < count ? table->direction[i + 1] : table->direction[0] + 360;
        knots[i] = (ob_direction_knot){ob_heading_from(from, ob_sea_is_double(sea)),
                                       from * M_PI / 180, (next - from) * M_PI / 180};
    }
    const ob_status status =
        ob_sea_upload(sea, knots, count * sizeof *knots, &placed->directions, error);
    free(knots);
    return status;
}

ob_status ob_device_table_create(ob_sea *sea, const ob_spectrum_table *table, int cascade,
                                 ob_device_table *placed, ob_error *error)
{
    *placed = (ob_device_table){0};
    OB_TRY(place_frequencies(sea, table, cascade, placed, error));
    if (table->direction_count)
        OB_TRY(place_directions(sea, table, placed, error));
    const size_t columns = table->direction_count ? (size_t)table->direction_count : 1;
    return ob_sea_upload(sea, table->density, table->frequency_count * columns * sizeof(double),
                         &placed->density, error);
}

void ob_device_table_destroy(ob_sea *sea, ob_device_table *placed)
{
    ob_buffer_destroy(sea->device, &placed->knot_r2);
    ob_buffer_destroy(sea->device, &placed->frequencies);
    ob_buffer_destroy(sea->device, &placed->directions);
    ob_buffer_destroy(sea->device, &placed->density);
}
