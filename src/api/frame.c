/* Evaluating a frame, and the three ways to look at it. */
#include "api/handle.h"
#include "core/memory.h"

#include <stdlib.h>

static ob_status evaluate(oceanbench_sea *sea, double seconds, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(seconds, &ticks, error));
    sea->has_frame = false;
    OB_TRY(ob_sea_enqueue_frame(sea->sea, ticks, error));
    sea->has_frame = true;
    return OB_OK;
}

oceanbench_status oceanbench_sea_evaluate(oceanbench_sea *sea, double seconds,
                                          oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(evaluate(sea, seconds, &cause), &cause, error);
}

static ob_status require_frame(const oceanbench_sea *sea, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    if (sea->has_frame)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "this state has no frame yet; call oceanbench_sea_evaluate() first");
}

static ob_status locate(const oceanbench_sea *sea, int cascade, oceanbench_field field,
                        cl_mem *buffer, size_t *offset, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    OB_API_REQUIRE(buffer, error);
    OB_API_REQUIRE(offset, error);
    OB_TRY(ob_api_check_field(field, error));
    const int cascades = sea->description.info.cascades;
    if (cascade < 0 || cascade >= cascades)
        return OB_FAIL(error, OB_BAD_INPUT, "there is no cascade %d; use 0 to %d", cascade,
                       cascades - 1);
    *buffer = ob_sea_field_memory(sea->sea, cascade, (ob_field)field, offset);
    return OB_OK;
}

oceanbench_status oceanbench_sea_buffer(const oceanbench_sea *sea, int cascade,
                                        oceanbench_field field, cl_mem *buffer, size_t *offset,
                                        oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(locate(sea, cascade, field, buffer, offset, &cause), &cause, error);
}

static ob_status read_field(oceanbench_sea *sea, oceanbench_field field, char *samples,
                            size_t bytes, ob_error *error)
{
    OB_TRY(require_frame(sea, error));
    OB_API_REQUIRE(samples, error);
    OB_TRY(ob_api_check_field(field, error));
    const oceanbench_info *info = &sea->description.info;
    OB_TRY(ob_api_check_bytes(info, bytes, error));
    for (int i = 0; i < info->cascades; i++)
        OB_TRY(ob_sea_read_field(sea->sea, i, (ob_field)field,
                                 samples + bytes / (size_t)info->cascades * i, error));
    return OB_OK;
}

oceanbench_status oceanbench_sea_read(oceanbench_sea *sea, oceanbench_field field, void *samples,
                                      size_t bytes, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_field(sea, field, samples, bytes, &cause), &cause, error);
}

static ob_status prepare_points(oceanbench_sea *sea, size_t count, ob_error *error)
{
    if (count < 1 || count > OB_MAX_POINTS)
        return OB_FAIL(error, OB_BAD_INPUT, "count is %zu; query 1 to %d points", count,
                       OB_MAX_POINTS);
    if (sea->points && sea->point_count == count)
        return OB_OK;
    ob_points_destroy(&sea->points);
    sea->point_count = count;
    const ob_points_config config = {(int)count, OB_CATMULL_ROM, OB_QUERY_ITERATIONS};
    return ob_points_create(sea->sea, &config, &sea->points, error);
}

static ob_status gather_points(oceanbench_sea *sea, void *column, oceanbench_point *points,
                               ob_error *error)
{
    static const size_t members[OB_QUERY_FIELD_COUNT] = {
        [OB_QUERY_HEIGHT] = offsetof(oceanbench_point, height),
        [OB_QUERY_NORMAL_X] = offsetof(oceanbench_point, normal[0]),
        [OB_QUERY_NORMAL_Y] = offsetof(oceanbench_point, normal[1]),
        [OB_QUERY_NORMAL_Z] = offsetof(oceanbench_point, normal[2]),
        [OB_QUERY_MIN_STRETCH] = offsetof(oceanbench_point, min_stretch),
    };
    const bool is_double = sea->description.info.precision == OCEANBENCH_FP64;
    for (int field = 0; field < OB_QUERY_FIELD_COUNT; field++) {
        OB_TRY(ob_points_read(sea->points, field, column, error));
        for (size_t i = 0; i < sea->point_count; i++)
            *(double *)((char *)&points[i] + members[field]) = ob_real_at(column, i, is_double);
    }
    return OB_OK;
}

static ob_status query(oceanbench_sea *sea, size_t count, const double *positions,
                       oceanbench_point *points, ob_error *error)
{
    OB_TRY(require_frame(sea, error));
    OB_API_REQUIRE(positions, error);
    OB_API_REQUIRE(points, error);
    OB_TRY(prepare_points(sea, count, error));
    OB_TRY(ob_points_set_positions(sea->points, positions, error));
    OB_TRY(ob_points_enqueue(sea->points, error));
    double *column = NULL;
    OB_TRY(OB_ALLOCATE(column, count, error));
    const ob_status status = gather_points(sea, column, points, error);
    free(column);
    return status;
}

oceanbench_status oceanbench_sea_query(oceanbench_sea *sea, size_t count, const double *positions,
                                       oceanbench_point *points, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(query(sea, count, positions, points, &cause), &cause, error);
}
