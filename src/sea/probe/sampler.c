#include "sea/probe/sampler.h"

#include "cl/program.h"
#include "core/memory.h"
#include "sea/probe/arrangement.h"
#include "sea/probe/series.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 1 << 16, MOST_SITES = 1024, MOST_ARRIVAL_BYTES = 32 << 20 };
enum { WAVES, ARRIVALS, TICKS, LEVELS, FOLLOWS, CELLS, FRACTIONS, VALUES, BUFFER_COUNT };

/* Enough to fill a GPU. A CPU takes fewer at once, which stay in its cache. */
enum { GPU_BLOCK_SAMPLES = 1 << 17, CPU_BLOCK_SAMPLES = 1 << 13, LEAST_BLOCK_TIMES = 8 };

/* The part of the samples that one launch takes. Its times share an epoch. */
typedef struct {
    size_t first_site, sites, first_time, times;
    int64_t epoch;
} batch;

struct ob_sampler {
    ob_device *device;
    ob_wave_tables tables;
    ob_series series;
    cl_program program;
    int fields;
    float excursion;
    size_t most_sites, most_samples; /* in one launch */
    ob_buffer buffers[BUFFER_COUNT];
    batch uploaded; /* whose sites and epoch the device has */
    char *arrivals; /* as they go to the device, like the rest */
    uint32_t ticks[MOST_SAMPLES];
    cl_int cells[MOST_SAMPLES];
    double fractions[MOST_SAMPLES];
};

bool ob_sampler_transforms(const ob_sampler *sampler)
{
    return sampler->tables.shape.cells > 0;
}

static ob_status upload_waves(ob_sampler *sampler, ob_error *error)
{
    const ob_buffer *buffer = &sampler->buffers[WAVES];
    char *waves = NULL;
    OB_TRY(OB_ALLOCATE(waves, buffer->bytes, error));
    ob_tables_fill_waves(&sampler->tables, waves);
    const ob_status status =
        ob_buffer_write(sampler->device, buffer, 0, buffer->bytes, waves, error);
    free(waves);
    return status;
}

static ob_status allocate(ob_sampler *sampler, ob_error *error)
{
    const ob_wave_tables *tables = &sampler->tables;
    const size_t arrival_bytes = ob_tables_arrival_bytes(tables);
    const double affordable = ob_terms_a_launch(sampler->device) / (tables->terms + 1);
    /* Fewer would leave most of the device idle, and take as long. */
    const size_t least_samples = (size_t)sampler->device->info.compute_units * 32;
    sampler->most_samples = ob_least((size_t)affordable + least_samples, MOST_SAMPLES);
    sampler->most_sites = ob_least(ob_least(MOST_ARRIVAL_BYTES / arrival_bytes + 1, MOST_SITES),
                                   ob_least(sampler->most_samples, tables->setup.site_count));
    const size_t real = ob_tables_real_bytes(tables);
    const size_t sizes[BUFFER_COUNT] = {
        [WAVES] = ob_tables_wave_bytes(tables),
        [ARRIVALS] = sampler->most_sites * arrival_bytes,
        [TICKS] = sizeof sampler->ticks,
        [LEVELS] = MOST_SITES * real,
        [FOLLOWS] = MOST_SITES,
        [CELLS] = ob_sampler_transforms(sampler) ? sizeof sampler->cells : 0,
        [FRACTIONS] = ob_sampler_transforms(sampler) ? MOST_SAMPLES * real : 0,
        [VALUES] = sampler->most_samples * OB_PROBE_FIELD_COUNT * real,
    };
    OB_TRY(ob_buffers_require(sampler->device, sizes, BUFFER_COUNT, sizes[WAVES] + sizes[ARRIVALS],
                              error));
    for (int i = 0; i < BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(sampler->device, sizes[i], &sampler->buffers[i], error));
    return OB_ALLOCATE(sampler->arrivals, sizes[ARRIVALS], error);
}

static ob_status build(ob_sampler *sampler, const ob_components *list, ob_error *error)
{
    ob_wave_tables *tables = &sampler->tables;
    OB_TRY(ob_arrange(list, sampler->fields > 1, tables, error));
    sampler->excursion = (float)ob_components_excursion(list);
    OB_TRY(allocate(sampler, error));
    OB_TRY(upload_waves(sampler, error));
    ob_program_spec spec = {.files = {"probe/design.cl", "probe/spectra.cl"}};
    if (ob_tables_are_choppy(tables))
        spec = (ob_program_spec){.files = {"probe/probe.cl"}};
    ob_program_define(&spec, "FP64", tables->is_double);
    ob_program_define(&spec, "BUNDLE", tables->width);
    OB_TRY(ob_program_get(sampler->device, &spec, &sampler->program, error));
    if (!ob_sampler_transforms(sampler))
        return OB_OK;
    return ob_series_open(tables, &sampler->buffers[WAVES], sampler->program, &sampler->series,
                          error);
}

ob_status ob_sampler_create(const ob_instrument_setup *setup, const ob_components *list,
                            ob_reading reading, ob_sampler **sampler, ob_error *error)
{
    ob_device *device = setup->device;
    if (setup->run->precision == OB_FP64 && !device->info.has_fp64)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s has no fp64: use --precision fp32 or another --device",
                       device->info.name);
    OB_TRY(OB_ALLOCATE(*sampler, 1, error));
    (*sampler)->device = device;
    (*sampler)->fields =
        reading == OB_READ_HEIGHTS ? 1 : ob_probe_field_count(setup->design.theory);
    (*sampler)->tables = (ob_wave_tables){.setup = *setup,
                                          .is_double = setup->run->precision == OB_FP64,
                                          .width = ob_components_width(device, setup->run)};
    const ob_status status = build(*sampler, list, error);
    if (status != OB_OK)
        ob_sampler_destroy(sampler);
    return status;
}

void ob_sampler_destroy(ob_sampler **sampler)
{
    if (!*sampler)
        return;
    ob_series_close(&(*sampler)->series);
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy((*sampler)->device, &(*sampler)->buffers[i]);
    ob_components_free(&(*sampler)->tables.list);
    free((*sampler)->arrivals);
    free(*sampler);
    *sampler = NULL;
}

size_t ob_sampler_block_times(const ob_sampler *sampler)
{
    const size_t sites = sampler->tables.setup.site_count;
    size_t samples = sampler->device->info.is_gpu ? GPU_BLOCK_SAMPLES : CPU_BLOCK_SAMPLES;
    if (ob_sampler_transforms(sampler) && sampler->series.capacity < sites)
        samples = OB_LARGE_BLOCK_SAMPLES;
    return samples / sites + LEAST_BLOCK_TIMES;
}

/* Takes sites from the batch's first on, while the device can hold them together. */
static ob_status take_sites(ob_sampler *sampler, batch *part, ob_error *error)
{
    size_t end = sampler->tables.setup.site_count;
    if (ob_sampler_transforms(sampler)) {
        OB_TRY(ob_series_hold(&sampler->series, part->first_site, error));
        end = sampler->series.first + sampler->series.count;
    }
    part->sites = ob_least(sampler->most_sites, end - part->first_site);
    return OB_OK;
}

/* Takes times from the batch's first on, until the launch is full or the epoch changes. */
static void take_times(ob_sampler *sampler, const int64_t *times, size_t count, batch *part)
{
    const int64_t period = llrint(sampler->tables.setup.params->loop_period * OB_TICKS_PER_SECOND);
    const size_t most = ob_least(sampler->most_samples / part->sites, count - part->first_time);
    for (part->times = 0; part->times < most; part->times++) {
        int64_t ticks = times[part->first_time + part->times];
        ticks = period ? (ticks % period + period) % period : ticks;
        const int64_t epoch = (ticks - (uint32_t)ticks) / ((int64_t)1 << OB_EPOCH_BITS);
        if (part->times > 0 && epoch != part->epoch)
            break;
        part->epoch = epoch;
        sampler->ticks[part->times] = (uint32_t)ticks;
        if (ob_sampler_transforms(sampler))
            sampler->cells[part->times] =
                ob_series_cell(&sampler->series, ticks, &sampler->fractions[part->times]);
    }
}

static ob_status upload_sites(ob_sampler *sampler, const batch *part, ob_error *error)
{
    const ob_wave_tables *tables = &sampler->tables;
    const batch *before = &sampler->uploaded;
    if (part->first_site == before->first_site && part->sites == before->sites &&
        part->epoch == before->epoch)
        return OB_OK;
    sampler->uploaded = (batch){0};
    cl_uchar follows[MOST_SITES];
    double levels[MOST_SITES];
    for (size_t i = 0; i < part->sites; i++) {
        follows[i] = tables->setup.sites[part->first_site + i].probe.follow;
        levels[i] = tables->setup.sites[part->first_site + i].probe.z;
    }
    ob_tables_fill_arrivals(tables, part->first_site, part->sites, part->epoch, sampler->arrivals);
    ob_device *device = sampler->device;
    const ob_buffer *buffers = sampler->buffers;
    OB_TRY(ob_buffer_write(device, &buffers[ARRIVALS], 0,
                           part->sites * ob_tables_arrival_bytes(tables), sampler->arrivals,
                           error));
    OB_TRY(ob_buffer_write(device, &buffers[FOLLOWS], 0, part->sites, follows, error));
    OB_TRY(ob_buffer_write_reals(device, &buffers[LEVELS], 0, part->sites, levels,
                                 tables->is_double, error));
    sampler->uploaded = *part;
    return OB_OK;
}

static ob_status upload_times(ob_sampler *sampler, size_t times, ob_error *error)
{
    ob_device *device = sampler->device;
    const ob_buffer *buffers = sampler->buffers;
    OB_TRY(ob_buffer_write(device, &buffers[TICKS], 0, times * sizeof *sampler->ticks,
                           sampler->ticks, error));
    if (!ob_sampler_transforms(sampler))
        return OB_OK;
    OB_TRY(ob_buffer_write(device, &buffers[CELLS], 0, times * sizeof *sampler->cells,
                           sampler->cells, error));
    return ob_buffer_write_reals(device, &buffers[FRACTIONS], 0, times, sampler->fractions,
                                 sampler->tables.is_double, error);
}

/* The three kernels begin with the same arguments. */
static ob_status launch(ob_sampler *sampler, const batch *part, ob_error *error)
{
    enum { SHARED_ARGUMENTS = 7, OWN_ARGUMENTS = 9 };
    const ob_wave_tables *tables = &sampler->tables;
    const ob_buffer *buffers = sampler->buffers, *series = sampler->series.buffers;
    const bool is_choppy = ob_tables_are_choppy(tables);
    const bool is_query = is_choppy && sampler->fields == 1;
    ob_launch_spec spec = {
        .program = sampler->program,
        .name = is_query    ? "query_heights"
                : is_choppy ? "read_probes"
                            : "read_design",
        .items = part->sites * part->times,
        .group = ob_tables_group(tables),
        .args = {OB_BUFFER_ARG(buffers[WAVES]), OB_BUFFER_ARG(buffers[ARRIVALS]),
                 OB_ARG(cl_int, (cl_int)tables->bundles * (is_choppy ? 1 : tables->width)),
                 OB_BUFFER_ARG(buffers[TICKS]), OB_ARG(cl_int, (cl_int)part->times),
                 OB_ARG(cl_int, (cl_int)part->sites), OB_BUFFER_ARG(buffers[VALUES])},
    };
    const ob_arg choppy[OWN_ARGUMENTS] = {OB_BUFFER_ARG(buffers[LEVELS]),
                                          OB_BUFFER_ARG(buffers[FOLLOWS]),
                                          OB_ARG(cl_float, sampler->excursion)};
    const ob_arg design[OWN_ARGUMENTS] = {
        OB_BUFFER_ARG(buffers[LEVELS]),
        {sizeof tables->shape, &tables->shape},
        OB_REALS_ARG(tables->sea, tables->is_double),
        OB_BUFFER_ARG(series[OB_SERIES_VALUES]),
        OB_ARG(cl_int, (cl_int)(part->first_site - sampler->series.first)),
        OB_BUFFER_ARG(buffers[CELLS]),
        OB_BUFFER_ARG(buffers[FRACTIONS]),
        OB_BUFFER_ARG(series[OB_SERIES_NODES])};
    for (int i = 0; i < OWN_ARGUMENTS && !is_query; i++)
        spec.args[SHARED_ARGUMENTS + i] = is_choppy ? choppy[i] : design[i];
    return ob_launch_once(sampler->device, &spec, error);
}

/* From the kernel's [field][site][time] to the caller's order. */
static void scatter(const ob_sampler *sampler, const void *results, const batch *part, size_t times,
                    double *values)
{
    const size_t sites = sampler->tables.setup.site_count, plane = part->sites * part->times;
    const bool is_double = sampler->tables.is_double;
#pragma omp parallel for if (plane > 2 * CPU_BLOCK_SAMPLES)
    for (int field = 0; field < sampler->fields; field++) {
        double *to = values + (field * times + part->first_time) * sites + part->first_site;
        for (size_t time = 0; time < part->times; time++)
            for (size_t site = 0; site < part->sites; site++)
                to[time * sites + site] =
                    ob_real_at(results, field * plane + site * part->times + time, is_double);
    }
}

static ob_status read_batch(ob_sampler *sampler, const batch *part, size_t times, double *values,
                            ob_error *error)
{
    const ob_buffer *buffer = &sampler->buffers[VALUES];
    const size_t plane = part->sites * part->times * ob_tables_real_bytes(&sampler->tables);
    const void *results = NULL;
    OB_TRY(upload_sites(sampler, part, error));
    OB_TRY(upload_times(sampler, part->times, error));
    OB_TRY(ob_buffer_poison(sampler->device, buffer, 0, sampler->fields * plane, error));
    OB_TRY(launch(sampler, part, error));
    OB_TRY(ob_buffer_fetch(sampler->device, buffer,
                           (ob_buffer_region){.bytes = sampler->fields * plane}, &results, error));
    scatter(sampler, results, part, times, values);
    return ob_setup_poll(&sampler->tables.setup, error);
}

ob_status ob_sampler_read(ob_sampler *sampler, const int64_t *ticks, size_t times, double *values,
                          ob_error *error)
{
    const size_t sites = sampler->tables.setup.site_count;
    for (batch part = {0}; part.first_site < sites; part.first_site += part.sites) {
        OB_TRY(take_sites(sampler, &part, error));
        for (part.first_time = 0; part.first_time < times; part.first_time += part.times) {
            take_times(sampler, ticks, times, &part);
            OB_TRY(read_batch(sampler, &part, times, values, error));
        }
    }
    return OB_OK;
}
