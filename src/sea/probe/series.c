#include "sea/probe/series.h"

#include "cl/program.h"
#include "core/memory.h"
#include "fft/twiddles.h"
#include "sea/probe/arrangement.h"

#include <math.h>
#include <stdlib.h>

enum {
    VALUES = OB_SERIES_VALUES,
    NODES = OB_SERIES_NODES,
    SPECTRA,
    SPARE,
    ROOTS,
    ARRIVALS,
    LEVELS
};
_Static_assert(LEVELS + 1 == OB_SERIES_BUFFERS, "every buffer has a name");

/* A chunk's two copies stay in a processor's cache, or fill a GPU. */
enum { CPU_CHUNK_BYTES = 4 << 20, GPU_CHUNK_BYTES = 64 << 20, MOST_CHUNK_SITES = 256 };

/* Chebyshev's nodes, each with its barycentric weight. */
static ob_status write_nodes(const ob_series *series, ob_error *error)
{
    const int count = series->tables->shape.levels;
    for (int i = 0; i < count; i++) {
        const double angle = M_PI * (i + 0.5) / count;
        const double node[2] = {cos(angle), i % 2 ? -sin(angle) : sin(angle)};
        OB_TRY(ob_buffer_write_reals(series->tables->setup.device, &series->buffers[NODES],
                                     2 * (size_t)i, 2, node, series->tables->is_double, error));
    }
    return OB_OK;
}

static ob_status allocate(ob_series *series, ob_error *error)
{
    const ob_wave_tables *tables = series->tables;
    const design_shape *shape = &tables->shape;
    ob_device *device = tables->setup.device;
    const size_t bytes = ob_series_bytes(tables), real = ob_tables_real_bytes(tables);
    const size_t fit = (device->info.is_gpu ? GPU_CHUNK_BYTES : CPU_CHUNK_BYTES) / bytes;
    const size_t quick = (size_t)(ob_terms_a_launch(device) / ob_series_terms(shape));
    series->capacity = ob_series_capacity(tables);
    series->chunk =
        ob_least(ob_least(fit, quick) + 1, ob_least(series->capacity, MOST_CHUNK_SITES));
    const size_t sizes[OB_SERIES_BUFFERS] = {
        [VALUES] = series->capacity * bytes,
        [NODES] = 2 * real * shape->levels,
        [SPECTRA] = series->chunk * (bytes / shape->cells) * 2 * shape->bins,
        [SPARE] = series->chunk * bytes,
        [ROOTS] = 2 * real * shape->cells,
        [ARRIVALS] = series->chunk * ob_tables_arrival_bytes(tables),
        [LEVELS] = series->chunk * real,
    };
    const ob_status status =
        ob_buffers_require(device, sizes, OB_SERIES_BUFFERS, sizes[ARRIVALS], error);
    if (status != OB_OK) {
        ob_memory_remedy(error, "shorten the record");
        return status;
    }
    for (int i = 0; i < OB_SERIES_BUFFERS; i++)
        OB_TRY(ob_buffer_create(device, sizes[i], &series->buffers[i], error));
    return OB_ALLOCATE(series->arrivals, sizes[ARRIVALS], error);
}

ob_status ob_series_open(const ob_wave_tables *tables, const ob_buffer *waves, cl_program program,
                         ob_series *series, ob_error *error)
{
    *series = (ob_series){.tables = tables, .waves = waves, .program = program};
    OB_TRY(allocate(series, error));
    OB_TRY(write_nodes(series, error));
    OB_TRY(ob_twiddles_write(tables->setup.device, &series->buffers[ROOTS], 0, tables->shape.cells,
                             NULL, tables->is_double, error));
    ob_program_spec spec = {.files = {"probe/transform.cl"}};
    ob_program_define(&spec, "FP64", tables->is_double);
    ob_program_define(&spec, "BUNDLE", CHANNELS);
    return ob_program_get(tables->setup.device, &spec, &series->transform, error);
}

void ob_series_close(ob_series *series)
{
    for (int i = 0; series->tables && i < OB_SERIES_BUFFERS; i++)
        ob_buffer_destroy(series->tables->setup.device, &series->buffers[i]);
    free(series->arrivals);
    *series = (ob_series){0};
}

static ob_status fill_spectra(const ob_series *series, size_t first, size_t sites, ob_error *error)
{
    const ob_wave_tables *tables = series->tables;
    const ob_buffer *buffers = series->buffers;
    ob_device *device = tables->setup.device;
    ob_tables_fill_arrivals(tables, first, sites, 0, series->arrivals);
    OB_TRY(ob_buffer_write(device, &buffers[ARRIVALS], 0, sites * ob_tables_arrival_bytes(tables),
                           series->arrivals, error));
    double levels[MOST_CHUNK_SITES];
    for (size_t i = 0; i < sites; i++)
        levels[i] = tables->setup.sites[first + i].probe.z;
    OB_TRY(ob_buffer_write_reals(device, &buffers[LEVELS], 0, sites, levels, tables->is_double,
                                 error));
    ob_launch_spec spec = {
        .program = series->program,
        .name = "bin_waves",
        .items = (size_t)(tables->shape.bins / tables->width),
        .layers = sites * (1 + tables->shape.levels),
        .group = ob_tables_group(tables),
        .args = {OB_BUFFER_ARG(*series->waves),
                 OB_BUFFER_ARG(buffers[ARRIVALS]),
                 OB_ARG(cl_int, (cl_int)(tables->bundles * tables->width)),
                 OB_BUFFER_ARG(buffers[LEVELS]),
                 {sizeof tables->shape, &tables->shape},
                 OB_REALS_ARG(tables->sea, tables->is_double),
                 OB_BUFFER_ARG(buffers[SPECTRA]),
                 OB_BUFFER_ARG(buffers[NODES])},
    };
    OB_TRY(ob_launch_once(device, &spec, error));
    if (tables->shape.paired == 0)
        return OB_OK;
    enum { PAIR_ARGUMENTS = 7 };
    spec.name = "bin_pairs";
    spec.layers = sites;
    spec.args[PAIR_ARGUMENTS].size = 0;
    return ob_launch_once(device, &spec, error);
}

/* The stages go to and fro, and start so that the last one ends in the sites' own places. */
static ob_status transform(const ob_series *series, size_t first, size_t sites, ob_error *error)
{
    enum { GROUP = 32 };
    const design_shape *shape = &series->tables->shape;
    const int n = shape->cells / 2, layers = 1 + shape->levels;
    const ob_buffer *buffers[2] = {&series->buffers[VALUES], &series->buffers[SPARE]};
    const int starts[2] = {(int)(first - series->first) * layers, 0};
    int to = ob_log2(n) % 2;
    for (int span = 0; span < n; span = span ? 2 * span : 1, to = !to) {
        const ob_launch_spec spec = {
            .program = series->transform,
            .name = span ? "join_spans" : "fold_spectra",
            .items = (size_t)(span ? n / 2 : n),
            .layers = sites * layers,
            .group = GROUP,
            .args = {OB_BUFFER_ARG(*(span ? buffers[!to] : &series->buffers[SPECTRA])),
                     OB_ARG(cl_int, span ? starts[!to] : shape->bins),
                     OB_BUFFER_ARG(*buffers[to]),
                     OB_ARG(cl_int, starts[to]),
                     OB_ARG(cl_int, n),
                     OB_BUFFER_ARG(series->buffers[ROOTS]),
                     {span ? sizeof span : 0, &span}},
        };
        OB_TRY(ob_launch_once(series->tables->setup.device, &spec, error));
    }
    return OB_OK;
}

ob_status ob_series_hold(ob_series *series, size_t site, ob_error *error)
{
    if (site >= series->first && site < series->first + series->count)
        return OB_OK;
    const ob_instrument_setup *setup = &series->tables->setup;
    const size_t end = ob_least(site + series->capacity, setup->site_count);
    series->first = site;
    series->count = 0;
    for (size_t first = site; first < end; first += series->chunk) {
        const size_t sites = ob_least(series->chunk, end - first);
        OB_TRY(fill_spectra(series, first, sites, error));
        OB_TRY(transform(series, first, sites, error));
        OB_TRY(ob_setup_poll(setup, error));
    }
    series->count = end - site;
    return OB_OK;
}

int ob_series_cell(const ob_series *series, int64_t ticks, double *fraction)
{
    const double period = series->tables->setup.period;
    const long double into = fmod((double)ticks / OB_TICKS_PER_SECOND, period);
    const long double position = into / period * series->tables->shape.cells;
    *fraction = (double)(position - floorl(position));
    return (int)floorl(position);
}
