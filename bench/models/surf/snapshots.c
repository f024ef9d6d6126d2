/* The surf's variables in a shore's HDF5 file. */
#include "core/memory.h"
#include "models/surf/rider.h"
#include "models/surf/tolerance.h"

#include <stdlib.h>

static const char *const prefixes[] = {"", OB_DUMP_REFERENCE_PREFIX};

static size_t size_of(const surf_ride *ride, ob_surf_field field)
{
    return ob_surf_extent_size(&ride->params, ob_surf_fields[field].extent);
}

static void add_field(shore_job *job, ob_surf_field field, bool is_second)
{
    static const char *const axes[][3] = {{"y", "x"}, {"lane", "slot"}, {"lane", "slot", "bubble"}};
    const ob_surf_field_info *info = &ob_surf_fields[field];
    const char *const *along = axes[info->extent];
    const ob_tolerance limit = ob_surf_run_tolerance(field);
    ob_h5_layout_add(
        &job->layout, prefixes[is_second],
        &(ob_h5_row){info->name,
                     info->units,
                     info->long_name,
                     shore_job_type(job, is_second),
                     {"time", along[0], along[1], along[2]},
                     .tolerance = {limit.rel_l2, limit.max_over_rms, limit.rms_floor}});
}

void surf_lay_out(shore_job *job, void *context)
{
    const surf_ride *ride = context;
    const ob_h5_row axes[] = {
        {"lane", "m", "coordinate of the lane along the shore", OB_H5_FLOAT64,
         .length = (size_t)ride->params.lanes},
        {"slot", "1", "place for a front in its lane", OB_H5_INT32, .length = OB_SURF_SLOTS},
        {"bubble", "1", "number of the bubble in its slot", OB_H5_INT32, .length = OB_SURF_BUBBLES},
    };
    for (int i = 0; i < OB_COUNT(axes); i++)
        ob_h5_layout_add(&job->layout, "", &axes[i]);
    for (int source = 0; source <= (job->source == SHORE_BOTH); source++)
        for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
            if (ob_surf_fields[field].is_saved)
                add_field(job, field, source);
}

static ob_status write_axis(shore_job *job, surf_ride *ride, const char *name, int count,
                            double first, double step, ob_error *error)
{
    for (int i = 0; i < count; i++)
        ride->values[i] = first + i * step;
    return ob_h5_write(job->writer, name, (ob_h5_span){0, (size_t)count}, OB_H5_FLOAT64,
                       ride->values, error);
}

ob_status surf_begin_file(shore_job *job, void *context, ob_error *error)
{
    surf_ride *ride = context;
    const ob_surf_params *params = &ride->params;
    const bool runs_north = params->sea >= OB_SHORE_SOUTH;
    const double cell = runs_north ? params->dx : params->dy;
    const double spacing = cell * (runs_north ? params->nx : params->ny) / params->lanes;
    const double first = (runs_north ? params->x0 : params->y0) + (spacing - cell) / 2;
    OB_TRY(write_axis(job, ride, "lane", params->lanes, first, spacing, error));
    OB_TRY(write_axis(job, ride, "slot", OB_SURF_SLOTS, 0, 1, error));
    return write_axis(job, ride, "bubble", OB_SURF_BUBBLES, 0, 1, error);
}

static ob_status write_field(shore_job *job, surf_ride *ride, ob_surf_field field, bool is_second,
                             size_t snapshot, ob_error *error)
{
    const bool is_device = ride->surf && !is_second;
    if (is_device)
        OB_TRY(ob_surf_read(ride->surf, field, ride->values, error));
    char name[OB_H5_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", prefixes[is_second], ob_surf_fields[field].name);
    const size_t count = size_of(ride, field);
    return ob_h5_write(job->writer, name, (ob_h5_span){snapshot * count, count}, OB_H5_FLOAT64,
                       is_device ? ride->values : ride->reference.now[field], error);
}

ob_status surf_write(shore_job *job, void *context, size_t snapshot, ob_error *error)
{
    for (int source = 0; source <= (job->source == SHORE_BOTH); source++)
        for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
            if (ob_surf_fields[field].is_saved)
                OB_TRY(write_field(job, context, field, source, snapshot, error));
    return OB_OK;
}

static ob_status restore_through(shore_job *job, surf_ride *ride, const ob_h5_reader *file,
                                 size_t snapshot, double *room, ob_error *error)
{
    const double *fields[OB_SURF_FIELD_COUNT] = {0};
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        if (!ob_surf_fields[field].is_saved)
            continue;
        OB_TRY(shore_read_entry(file, ob_surf_fields[field].name, snapshot, size_of(ride, field),
                                room, error));
        fields[field] = room;
        room += size_of(ride, field);
    }
    return ob_surf_restore(ride->surf, ob_surf_step_at(ride->params.rate, job->pair.clock.ticks),
                           fields, error);
}

ob_status surf_restore(shore_job *job, void *context, const ob_h5_reader *file, size_t snapshot,
                       ob_error *error)
{
    surf_ride *ride = context;
    double *room = NULL;
    OB_TRY(OB_ALLOCATE(room, ob_surf_value_count(&ride->params), error));
    const ob_status status = restore_through(job, ride, file, snapshot, room, error);
    free(room);
    return status;
}
