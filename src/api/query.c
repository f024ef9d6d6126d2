/* Point queries, with and without waiting. */
#include "api/handle.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

struct oceanbench_query {
    oceanbench_sea *sea;
    size_t capacity, count;
    bool has_velocity;
    cl_mem memory;     /* pinned, since a transfer to other memory may wait after all */
    double *positions; /* its mapping, with the results behind them */
    cl_event done;     /* of the latest batch, or NULL */
};

/* Makes the sea's shared queries fit a batch. */
static ob_status prepare(oceanbench_sea *sea, size_t count, bool has_velocity, ob_error *error)
{
    const ob_points_config config = {(int)count, OB_CATMULL_ROM, OB_QUERY_ITERATIONS};
    if (!sea->points)
        OB_TRY(ob_points_create(sea->sea, &config, &sea->points, error));
    if (has_velocity && !sea->derivative) {
        sea->derivative_is_current = false;
        OB_TRY(ob_sea_create_derivative(sea->sea, &sea->derivative, error));
    }
    const ob_status status =
        ob_points_reshape(sea->points, count, has_velocity ? sea->derivative : NULL, error);
    if (status != OB_OK)
        ob_points_destroy(&sea->points);
    return status;
}

static ob_status query_and_wait(oceanbench_sea *sea, size_t count, const double *positions,
                                oceanbench_point *points, ob_error *error)
{
    OB_TRY(ob_api_require_frame(sea, error));
    OB_API_REQUIRE(points, error);
    OB_TRY(ob_api_check_positions(positions, count, OB_MAX_POINTS, error));
    OB_TRY(prepare(sea, count, false, error));
    OB_TRY(ob_points_set_positions(sea->points, positions, error));
    OB_TRY(ob_points_enqueue(sea->points, error));
    double *values = NULL;
    ob_status status = OB_ALLOCATE(values, count, error);
    for (int field = 0; field < OB_QUERY_FIELD_COUNT && status == OB_OK; field++) {
        status = ob_points_read(sea->points, field, values, error);
        ob_api_store_query_field(field, values, ob_api_is_double(sea), count, points, NULL);
    }
    free(values);
    return status;
}

oceanbench_status oceanbench_sea_query(oceanbench_sea *sea, size_t count, const double *positions,
                                       oceanbench_point *points, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(query_and_wait(sea, count, positions, points, &cause), &cause, error);
}

static size_t real_bytes(const oceanbench_query *query)
{
    return ob_api_is_double(query->sea) ? sizeof(double) : sizeof(float);
}

static char *results_of(const oceanbench_query *query)
{
    return (char *)(query->positions + 2 * query->capacity);
}

static ob_status build(oceanbench_query *query, ob_error *error)
{
    const ob_device *device = query->sea->device;
    const size_t bytes =
        query->capacity * (2 * sizeof(double) + OB_QUERY_COUNT_WITH_VELOCITY * real_bytes(query));
    OB_TRY(ob_host_require(bytes, error));
    OB_TRY(prepare(query->sea, query->capacity, query->has_velocity, error));
    cl_int result = CL_SUCCESS;
    query->memory = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &result);
    OB_TRY(ob_cl_check(result, "allocating host memory", error));
    query->positions =
        clEnqueueMapBuffer(device->queue, query->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                           bytes, 0, NULL, NULL, &result);
    return ob_cl_check(result, "mapping host memory", error);
}

static ob_status create(oceanbench_sea *sea, size_t capacity, unsigned flags,
                        oceanbench_query **query, ob_error *error)
{
    OB_API_REQUIRE(query, error);
    *query = NULL;
    OB_API_REQUIRE(sea, error);
    if (capacity < 1 || capacity > OB_MAX_POINTS)
        return OB_FAIL(error, OB_BAD_INPUT, "capacity is %zu; use 1 to %d points", capacity,
                       OB_MAX_POINTS);
    if (flags & ~(unsigned)OCEANBENCH_QUERY_VELOCITY)
        return OB_FAIL(error, OB_BAD_INPUT, "flags is %u; use 0 or OCEANBENCH_QUERY_VELOCITY",
                       flags);
    OB_TRY(OB_ALLOCATE(*query, 1, error));
    **query = (oceanbench_query){.sea = sea, .capacity = capacity, .has_velocity = flags != 0};
    const ob_status status = build(*query, error);
    if (status != OB_OK)
        oceanbench_query_destroy(query);
    return status;
}

oceanbench_status oceanbench_query_create(oceanbench_sea *sea, size_t capacity, unsigned flags,
                                          oceanbench_query **query, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(create(sea, capacity, flags, query, &cause), &cause, error);
}

static void end_batch(oceanbench_query *query)
{
    if (!query->done)
        return;
    clWaitForEvents(1, &query->done);
    clReleaseEvent(query->done);
    query->done = NULL;
}

void oceanbench_query_destroy(oceanbench_query **query)
{
    if (!query || !*query)
        return;
    oceanbench_query *ending = *query;
    end_batch(ending);
    if (ending->positions)
        clEnqueueUnmapMemObject(ending->sea->device->queue, ending->memory, ending->positions, 0,
                                NULL, NULL);
    if (ending->memory)
        clReleaseMemObject(ending->memory);
    free(ending);
    *query = NULL;
}

static ob_status submit(oceanbench_query *query, size_t count, const double *positions,
                        ob_error *error)
{
    OB_API_REQUIRE(query, error);
    oceanbench_sea *sea = query->sea;
    OB_TRY(ob_api_require_frame(sea, error));
    OB_TRY(ob_api_check_positions(positions, count, query->capacity, error));
    end_batch(query);
    OB_TRY(prepare(sea, count, query->has_velocity, error));
    if (query->has_velocity && !sea->derivative_is_current) {
        OB_TRY(ob_sea_enqueue_frame(sea->derivative, sea->ticks, error));
        sea->derivative_is_current = true;
    }
    memcpy(query->positions, positions, 2 * count * sizeof *positions);
    query->count = count;
    return ob_points_submit(sea->points, query->positions, results_of(query), &query->done, error);
}

oceanbench_status oceanbench_query_submit(oceanbench_query *query, size_t count,
                                          const double *positions, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(submit(query, count, positions, &cause), &cause, error);
}

static ob_status require_batch(const oceanbench_query *query, ob_error *error)
{
    OB_API_REQUIRE(query, error);
    if (query->done)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the query has no batch yet; call oceanbench_query_submit() first");
}

static ob_status poll_batch(const oceanbench_query *query, int *is_ready, ob_error *error)
{
    OB_API_REQUIRE(is_ready, error);
    *is_ready = 0;
    OB_TRY(require_batch(query, error));
    cl_int state = CL_QUEUED;
    OB_TRY(ob_cl_check(
        clGetEventInfo(query->done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL),
        "asking after the queries", error));
    *is_ready = state == CL_COMPLETE;
    return ob_cl_check(state < 0 ? state : CL_SUCCESS, "running the queries", error);
}

oceanbench_status oceanbench_query_poll(oceanbench_query *query, int *is_ready,
                                        oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(poll_batch(query, is_ready, &cause), &cause, error);
}

static ob_status read_batch(oceanbench_query *query, size_t count, oceanbench_point *points,
                            double *velocities, ob_error *error)
{
    OB_TRY(require_batch(query, error));
    OB_API_REQUIRE(points, error);
    if (count != query->count)
        return OB_FAIL(error, OB_BAD_INPUT, "count is %zu, but the batch has %zu points", count,
                       query->count);
    if (velocities && !query->has_velocity)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the query has no velocities; create it with OCEANBENCH_QUERY_VELOCITY");
    OB_TRY(ob_cl_check(clWaitForEvents(1, &query->done), "running the queries", error));
    const int fields = velocities ? OB_QUERY_COUNT_WITH_VELOCITY : OB_QUERY_FIELD_COUNT;
    for (int field = 0; field < fields; field++)
        ob_api_store_query_field(field, results_of(query) + field * count * real_bytes(query),
                                 ob_api_is_double(query->sea), count, points, velocities);
    return OB_OK;
}

oceanbench_status oceanbench_query_read(oceanbench_query *query, size_t count,
                                        oceanbench_point *points, double *velocities,
                                        oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_batch(query, count, points, velocities, &cause), &cause, error);
}
