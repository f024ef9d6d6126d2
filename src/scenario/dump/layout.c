#include "core/memory.h"
#include "scenario/dump/file.h"

#include <math.h>

typedef struct {
    const ob_scenario *scenario;
    ob_band_rule *band;
} grid;

static double index_at(const grid *g, int i)
{
    (void)g;
    return i;
}

static double fraction_at(const grid *g, int i)
{
    const int n = g->scenario->sea.n;
    return (double)(i % n) / n;
}

static double mode_at(const grid *g, int i)
{
    return (fraction_at(g, i) - 0.5) * g->scenario->sea.n;
}

static double tile_at(const grid *g, int cascade)
{
    return g->scenario->sea.tiles[cascade];
}

static double metres_at(const grid *g, int i)
{
    return fraction_at(g, i) * tile_at(g, i / g->scenario->sea.n);
}

static double wavenumber_at(const grid *g, int i)
{
    return mode_at(g, i) * (2 * M_PI / tile_at(g, i / g->scenario->sea.n));
}

static double band_edge(const grid *g, int cascade, int side)
{
    double edges[2] = {0};
    g->band(&g->scenario->sea, cascade, &edges[0], &edges[1]);
    return edges[side];
}

static double k_min_at(const grid *g, int cascade)
{
    return band_edge(g, cascade, 0);
}

static double k_max_at(const grid *g, int cascade)
{
    return band_edge(g, cascade, 1);
}

enum { PER_CASCADE = 1 << 0, PER_SAMPLE = 1 << 1 };

#define AXIS(type) OB_H5_##type, .axes = {NULL}
#define ALONG(...) OB_H5_FLOAT64, .axes = {__VA_ARGS__}

static const struct {
    ob_h5_row row;
    double (*value_at)(const grid *g, int element);
    unsigned extent;
} coordinates[] = {
    {{"cascade", "1", "cascade, longest tile first", AXIS(INT32)}, index_at, PER_CASCADE},
    {{"y", "1", "fraction of the tile, northward", AXIS(FLOAT64)}, fraction_at, PER_SAMPLE},
    {{"x", "1", "fraction of the tile, eastward", AXIS(FLOAT64)}, fraction_at, PER_SAMPLE},
    {{"mode_y", "1", "waves to a tile, northward", AXIS(INT32)}, mode_at, PER_SAMPLE},
    {{"mode_x", "1", "waves to a tile, eastward", AXIS(INT32)}, mode_at, PER_SAMPLE},
    {{"tile_size", "m", "side of the tile", ALONG("cascade")}, tile_at, PER_CASCADE},
    {{"k_min", "rad/m", "lower edge of the band", ALONG("cascade")}, k_min_at, PER_CASCADE},
    {{"k_max", "rad/m", "upper edge of the band", ALONG("cascade")}, k_max_at, PER_CASCADE},
    {{"y_m", "m", "distance north", ALONG("cascade", "y")}, metres_at, PER_CASCADE | PER_SAMPLE},
    {{"x_m", "m", "distance east", ALONG("cascade", "x")}, metres_at, PER_CASCADE | PER_SAMPLE},
    {{"ky", "rad/m", "northward wavenumber", ALONG("cascade", "mode_y")},
     wavenumber_at,
     PER_CASCADE | PER_SAMPLE},
    {{"kx", "rad/m", "eastward wavenumber", ALONG("cascade", "mode_x")},
     wavenumber_at,
     PER_CASCADE | PER_SAMPLE},
};

static int count_of(unsigned extent, const ob_scenario *scenario)
{
    return (extent & PER_CASCADE ? scenario->sea.cascades : 1) *
           (extent & PER_SAMPLE ? scenario->sea.n : 1);
}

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
        ob_h5_row row = coordinates[i].row;
        row.length = (size_t)count_of(coordinates[i].extent, scenario);
        ob_h5_layout_add(layout, "", &row);
    }
}

ob_status ob_dump_write_coordinates(ob_h5_writer *writer, const ob_scenario *scenario,
                                    ob_band_rule *band, ob_error *error)
{
    /* A power of two, so that a block is part of a row or whole rows. */
    enum { BLOCK = 1024 };
    const grid g = {scenario, band};
    double values[BLOCK];
    for (int i = 0; i < OB_COUNT(coordinates); i++) {
        const int total = count_of(coordinates[i].extent, scenario);
        for (int first = 0; first < total; first += BLOCK) {
            const int count = total - first < BLOCK ? total - first : BLOCK;
            for (int j = 0; j < count; j++)
                values[j] = coordinates[i].value_at(&g, first + j);
            OB_TRY(ob_h5_write(writer, coordinates[i].row.name, (ob_h5_span){first, count},
                               OB_H5_FLOAT64, values, error));
        }
    }
    return OB_OK;
}
