#include "sea/surface/sampling.h"

#include "sea/table.h"

#include <math.h>

ob_program_spec ob_sampling_program(const ob_sea *sea, ob_interpolation interpolation,
                                    const char *file)
{
    ob_program_spec spec = {.files = {file}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_sea_define_storage(sea, &spec);
    ob_program_define(&spec, "N", sea->params.n);
    ob_program_define(&spec, "CASCADES", sea->params.cascades);
    switch (interpolation) {
    case OB_CATMULL_ROM:
    case OB_BILINEAR:
        ob_program_define(&spec, "BILINEAR", interpolation == OB_BILINEAR);
        break;
    }
    return spec;
}

/* The first 64 bits of the fraction of metres/tile, by long division, which rounds nothing. */
static uint64_t tile_fraction(double metres, double tile)
{
    double rest = fmod(fabs(metres), tile);
    uint64_t fraction = 0;
    for (int bit = 0; bit < 64; bit++) {
        rest *= 2;
        fraction = fraction << 1 | (rest >= tile);
        rest -= rest >= tile ? tile : 0;
    }
    return metres < 0 ? -fraction : fraction;
}

ob_status ob_sampling_grid(ob_sea *sea, const ob_window *window, ob_buffer *grid, ob_error *error)
{
    const double metres[4] = {window->east, window->north, window->width / window->columns,
                              window->height / window->rows};
    uint64_t fractions[OB_MAX_CASCADES][4] = {0};
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        for (int i = 0; i < 4; i++)
            fractions[cascade][i] = tile_fraction(metres[i], sea->params.tiles[cascade]);
    OB_TRY(ob_buffer_create(sea->device, sizeof fractions, grid, error));
    return ob_buffer_write(sea->device, grid, 0, sizeof fractions, fractions, error);
}

ob_status ob_sampling_cells_per_metre(ob_sea *sea, ob_buffer *cells, ob_error *error)
{
    double values[OB_MAX_CASCADES] = {0};
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        values[cascade] = sea->params.n / sea->params.tiles[cascade];
    return ob_sea_upload(sea, values, sizeof values, cells, error);
}
