#include "core/memory.h"
#include "scenario/dump/file.h"

#include <math.h>

#define IN_METRES                                                                                  \
    "Cascades differ in size, so x_m and y_m hold the metres. In xarray: "                         \
    ".sel(cascade=0).swap_dims(x='x_m', y='y_m').sel(x_m=10, y_m=20, method='nearest')"

static const ob_h5_row coordinates[] = {
    {"cascade", "1", "cascade, longest tile first", OB_H5_INT32, .axes = {NULL}},
    {"y", "1", "fraction of the tile, northward", OB_H5_FLOAT64, .axes = {NULL}},
    {"x", "1", "fraction of the tile, eastward", OB_H5_FLOAT64, .axes = {NULL}},
    {"mode_y", "1", "waves to a tile, northward", OB_H5_INT32, .axes = {NULL}},
    {"mode_x", "1", "waves to a tile, eastward", OB_H5_INT32, .axes = {NULL}},
    {"tile_size", "m", "side of the tile", OB_H5_FLOAT64, .axes = {"cascade"}},
    {"k_min", "rad/m", "lower edge of the band", OB_H5_FLOAT64, .axes = {"cascade"}},
    {"k_max", "rad/m", "upper edge of the band", OB_H5_FLOAT64, .axes = {"cascade"}},
    {"y_m", "m", "distance north", OB_H5_FLOAT64, .axes = {"cascade", "y"}},
    {"x_m", "m", "distance east", OB_H5_FLOAT64, .axes = {"cascade", "x"}},
    {"ky", "rad/m", "northward wavenumber", OB_H5_FLOAT64, .axes = {"cascade", "mode_y"}},
    {"kx", "rad/m", "eastward wavenumber", OB_H5_FLOAT64, .axes = {"cascade", "mode_x"}},
};

void ob_dump_add_time(ob_h5_layout *layout, size_t frames, bool grows)
{
    /* "s" and not "seconds", which xarray would turn into time spans. */
    ob_h5_layout_add(
        layout, "",
        &(ob_h5_row){"time", "s", "time", OB_H5_FLOAT64, .length = frames, .grows = grows});
}

void ob_dump_add_coordinates(ob_h5_layout *layout, const ob_scenario *scenario)
{
    for (int i = 0; i < OB_COUNT(coordinates); i++) {
        ob_h5_row row = coordinates[i];
        row.length = (size_t)(i == 0 ? scenario->sea.cascades : scenario->sea.n);
        ob_h5_layout_add(layout, "", &row);
    }
}

/* A row of a coordinate, whose value i is (first + i) step. A list of these ends in {0}. */
typedef struct {
    const char *name;
    size_t count;
    double first, step;
} ramp;

static ob_status write_ramps(ob_h5_writer *writer, const ramp *ramps, int row, ob_error *error)
{
    double values[OB_MAX_N];
    for (; ramps->name; ramps++) {
        for (size_t i = 0; i < ramps->count; i++)
            values[i] = (ramps->first + (double)i) * ramps->step;
        const ob_h5_span span = {row * ramps->count, ramps->count};
        OB_TRY(ob_h5_write(writer, ramps->name, span, OB_H5_FLOAT64, values, error));
    }
    return OB_OK;
}

ob_status ob_dump_write_coordinates(ob_h5_writer *writer, const ob_scenario *scenario,
                                    ob_band_rule *band, ob_error *error)
{
    const int n = scenario->sea.n;
    const double lowest = -0.5 * n;
    const ramp axes[] = {{"y", n, 0, 1.0 / n},
                         {"x", n, 0, 1.0 / n},
                         {"mode_y", n, lowest, 1},
                         {"mode_x", n, lowest, 1},
                         {0}};
    OB_TRY(write_ramps(writer, axes, 0, error));
    ob_h5_put_text(writer, "y", "comment", IN_METRES);
    ob_h5_put_text(writer, "x", "comment", IN_METRES);
    for (int i = 0; i < scenario->sea.cascades; i++) {
        const double tile = scenario->sea.tiles[i], dk = 2 * M_PI / tile;
        double k_min = 0, k_max = 0;
        band(&scenario->sea, i, &k_min, &k_max);
        const ramp rows[] = {
            {"cascade", 1, i, 1},   {"tile_size", 1, tile, 1}, {"k_min", 1, k_min, 1},
            {"k_max", 1, k_max, 1}, {"y_m", n, 0, tile / n},   {"x_m", n, 0, tile / n},
            {"ky", n, lowest, dk},  {"kx", n, lowest, dk},     {0}};
        OB_TRY(write_ramps(writer, rows, i, error));
    }
    return OB_OK;
}
