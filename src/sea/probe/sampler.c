#include "sea/probe/sampler.h"

#include "cl/buffer.h"
#include "cl/launch.h"
#include "cl/program.h"
#include "core/memory.h"
#include "sea/probe/tables.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 1 << 16, MOST_SITES = 1024, MOST_ARRIVAL_BYTES = 32 << 20 };
enum { WAVES, ARRIVALS, TICKS, FOLLOWS, VALUES, BUFFER_COUNT };

struct ob_sampler {
    ob_device *device;
    ob_wave_tables tables;
    cl_program program;
    float excursion;
    size_t most_sites, most_samples; /* in one launch */
    ob_buffer buffers[BUFFER_COUNT];
    char *arrivals; /* as they go to the device, like the next two */
    uint32_t ticks[MOST_SAMPLES];
    cl_uchar follows[MOST_SITES];
};

/* The part of the samples that one launch takes. Its times share an epoch. */
typedef struct {
    size_t first_site, sites, first_time, times;
    int64_t epoch;
} batch;

typedef struct {
    const char *kernel;
    int fields;
} reading;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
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
    /* A launch lasts about a second at most, so that a display's driver does not cut it off. */
    const size_t terms = (size_t)1 << (sampler->device->info.is_gpu ? 32 : 28);
    sampler->most_samples = least(terms / (tables->bundles * tables->width) + 64, MOST_SAMPLES);
    sampler->most_sites =
        least(least(MOST_ARRIVAL_BYTES / arrival_bytes + 1, MOST_SITES), sampler->most_samples);
    const size_t sizes[BUFFER_COUNT] = {
        [WAVES] = ob_tables_wave_bytes(tables),
        [ARRIVALS] = sampler->most_sites * arrival_bytes,
        [TICKS] = sizeof sampler->ticks,
        [FOLLOWS] = sizeof sampler->follows,
        [VALUES] = sampler->most_samples * OB_PROBE_FIELD_COUNT * sizeof(double),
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
    OB_TRY(ob_components_allocate(list->count, &tables->list, error));
    tables->list.count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].amplitude != 0)
            tables->list.items[tables->list.count++] = list->items[i];
    tables->bundles = tables->list.count / tables->width + 1;
    sampler->excursion = (float)ob_components_excursion(list);
    OB_TRY(allocate(sampler, error));
    OB_TRY(upload_waves(sampler, error));
    ob_program_spec spec = {.files = {"probe/probe.cl"}};
    ob_program_define(&spec, "FP64", tables->is_double);
    ob_program_define(&spec, "BUNDLE", tables->width);
    return ob_program_get(sampler->device, &spec, &sampler->program, error);
}

ob_status ob_sampler_create(ob_device *device, const ob_sea_params *params, const ob_run *run,
                            const ob_components *list, ob_sampler **sampler, ob_error *error)
{
    if (run->precision == OB_FP64 && !device->info.has_fp64)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s has no fp64: use --precision fp32 or another --device",
                       device->info.name);
    OB_TRY(OB_ALLOCATE(*sampler, 1, error));
    (*sampler)->device = device;
    (*sampler)->tables = (ob_wave_tables){.params = *params,
                                          .is_double = run->precision == OB_FP64,
                                          .width = ob_components_width(device, run)};
    const ob_status status = build(*sampler, list, error);
    if (status != OB_OK)
        ob_sampler_destroy(sampler);
    return status;
}

void ob_sampler_destroy(ob_sampler **sampler)
{
    if (!*sampler)
        return;
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy((*sampler)->device, &(*sampler)->buffers[i]);
    ob_components_free(&(*sampler)->tables.list);
    free((*sampler)->arrivals);
    free(*sampler);
    *sampler = NULL;
}

/* Takes times from the batch's first on, until the launch is full or the epoch changes. */
static void take_times(ob_sampler *sampler, const ob_samples *samples, batch *part)
{
    const int64_t period = llrint(sampler->tables.params.loop_period * OB_TICKS_PER_SECOND);
    const size_t most =
        least(sampler->most_samples / part->sites, samples->time_count - part->first_time);
    for (part->times = 0; part->times < most; part->times++) {
        int64_t ticks = samples->ticks[part->first_time + part->times];
        ticks = period ? (ticks % period + period) % period : ticks;
        const int64_t epoch = (ticks - (uint32_t)ticks) / ((int64_t)1 << OB_EPOCH_BITS);
        if (part->times > 0 && epoch != part->epoch)
            break;
        part->epoch = epoch;
        sampler->ticks[part->times] = (uint32_t)ticks;
    }
}

static ob_status upload_batch(ob_sampler *sampler, const ob_site *sites, const batch *part,
                              ob_error *error)
{
    const size_t bytes = ob_tables_arrival_bytes(&sampler->tables);
#pragma omp parallel for if (part->sites > 8)
    for (size_t i = 0; i < part->sites; i++) {
        ob_tables_fill_arrivals(&sampler->tables, &sites[i], part->epoch,
                                sampler->arrivals + i * bytes);
        sampler->follows[i] = sites[i].probe.follow;
    }
    ob_device *device = sampler->device;
    const ob_buffer *buffers = sampler->buffers;
    OB_TRY(ob_buffer_write(device, &buffers[ARRIVALS], 0, part->sites * bytes, sampler->arrivals,
                           error));
    OB_TRY(ob_buffer_write(device, &buffers[FOLLOWS], 0, part->sites, sampler->follows, error));
    return ob_buffer_write(device, &buffers[TICKS], 0, part->times * sizeof *sampler->ticks,
                           sampler->ticks, error);
}

static ob_status launch(ob_sampler *sampler, reading what, const batch *part, const void **results,
                        ob_error *error)
{
    const ob_buffer *buffers = sampler->buffers;
    const size_t items = part->sites * part->times;
    const size_t bytes = what.fields * items * (sampler->tables.is_double ? 8 : 4);
    /* A work-item is long, so a CPU shares them out one by one. */
    const size_t group = sampler->tables.width > 1 ? 1 : 64;
    ob_launch_spec spec = {
        .program = sampler->program,
        .name = what.kernel,
        .items = items,
        .group = group,
        .args = {OB_BUFFER_ARG(buffers[WAVES]), OB_BUFFER_ARG(buffers[ARRIVALS]),
                 OB_ARG(cl_int, (cl_int)sampler->tables.bundles), OB_BUFFER_ARG(buffers[TICKS]),
                 OB_ARG(cl_int, (cl_int)part->times), OB_ARG(cl_int, (cl_int)part->sites),
                 OB_BUFFER_ARG(buffers[VALUES]), OB_BUFFER_ARG(buffers[FOLLOWS]),
                 OB_ARG(cl_float, sampler->excursion)},
    };
    enum { QUERY_ARGUMENTS = 7 };
    if (what.fields == 1)
        spec.args[QUERY_ARGUMENTS].size = 0;
    OB_TRY(ob_buffer_poison(sampler->device, &buffers[VALUES], 0, bytes, error));
    OB_TRY(ob_launch_once(sampler->device, &spec, error));
    return ob_buffer_fetch(sampler->device, &buffers[VALUES], (ob_buffer_region){.bytes = bytes},
                           results, error);
}

static void scatter(const void *results, bool is_double, int fields, const batch *part,
                    const ob_samples *samples, double *values)
{
    size_t next = 0;
    for (int field = 0; field < fields; field++) {
        double *plane = values + field * samples->time_count * samples->site_count;
        for (size_t site = part->first_site; site < part->first_site + part->sites; site++)
            for (size_t time = part->first_time; time < part->first_time + part->times; time++)
                plane[time * samples->site_count + site] = ob_real_at(results, next++, is_double);
    }
}

static ob_status run(ob_sampler *sampler, reading what, const ob_samples *samples, double *values,
                     ob_error *error)
{
    for (batch part = {0}; part.first_site < samples->site_count; part.first_site += part.sites) {
        part.sites = least(sampler->most_sites, samples->site_count - part.first_site);
        for (part.first_time = 0; part.first_time < samples->time_count;
             part.first_time += part.times) {
            const void *results = NULL;
            take_times(sampler, samples, &part);
            OB_TRY(upload_batch(sampler, samples->sites + part.first_site, &part, error));
            OB_TRY(launch(sampler, what, &part, &results, error));
            scatter(results, sampler->tables.is_double, what.fields, &part, samples, values);
        }
    }
    return OB_OK;
}

ob_status ob_sampler_read(ob_sampler *sampler, const ob_samples *samples, double *values,
                          ob_error *error)
{
    return run(sampler, (reading){"read_probes", OB_PROBE_FIELD_COUNT}, samples, values, error);
}

ob_status ob_sampler_query(ob_sampler *sampler, const ob_samples *samples, double *heights,
                           ob_error *error)
{
    return run(sampler, (reading){"query_heights", 1}, samples, heights, error);
}
