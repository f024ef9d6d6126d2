#include "optics/points.h"

#include "optics/scene.h"

enum { INPUT, DEPTHS, OUTPUT, BUFFER_COUNT };

/* The launch's arguments point into `buffers`, whose output is made here. */
static ob_status run(ob_device *device, ob_launch_spec *launch, ob_buffer *buffers, void *output,
                     size_t bytes, ob_error *error)
{
    const ob_program_spec spec = {.files = {"optics/points.cl"}};
    launch->group = ob_optics_group(device);
    OB_TRY(ob_program_get(device, &spec, &launch->program, error));
    OB_TRY(ob_buffer_create(device, bytes, &buffers[OUTPUT], error));
    OB_TRY(ob_launch_once(device, launch, error));
    return ob_buffer_read(device, &buffers[OUTPUT], 0, bytes, output, error);
}

static void release(ob_device *device, ob_buffer *buffers)
{
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy(device, &buffers[i]);
}

ob_status ob_optics_evaluate(ob_device *device, const ob_optics_point *points, int count,
                             ob_optics_result *results, ob_error *error)
{
    ob_buffer buffers[BUFFER_COUNT] = {0};
    ob_launch_spec launch = {
        .name = "evaluate_optics",
        .items = (size_t)count,
        .args = {OB_BUFFER_ARG(buffers[INPUT]), OB_ARG(cl_int, count),
                 OB_BUFFER_ARG(buffers[OUTPUT])},
    };
    ob_status status =
        ob_optics_upload(device, points, count * sizeof *points, &buffers[INPUT], error);
    if (status == OB_OK)
        status = run(device, &launch, buffers, results,
                     sizeof *results * count * OB_OPTICS_FUNCTION_COUNT, error);
    release(device, buffers);
    return status;
}

ob_status ob_optics_search(ob_device *device, const ob_depth_buffer *buffer,
                           const ob_search_query *queries, int count, ob_search_hit *hits,
                           ob_error *error)
{
    const ob_pinhole lens = ob_pinhole_of(&buffer->camera, buffer->width, buffer->height);
    ob_buffer buffers[BUFFER_COUNT] = {0};
    ob_launch_spec launch = {
        .name = "search_queries",
        .items = (size_t)count,
        .args = {{sizeof lens, &lens},
                 OB_BUFFER_ARG(buffers[DEPTHS]),
                 OB_BUFFER_ARG(buffers[INPUT]),
                 OB_ARG(cl_int, count),
                 OB_BUFFER_ARG(buffers[OUTPUT])},
    };
    ob_status status =
        ob_optics_upload(device, queries, count * sizeof *queries, &buffers[INPUT], error);
    if (status == OB_OK)
        status =
            ob_optics_upload(device, buffer->depths, sizeof(float) * buffer->width * buffer->height,
                             &buffers[DEPTHS], error);
    if (status == OB_OK)
        status = run(device, &launch, buffers, hits, count * sizeof *hits, error);
    release(device, buffers);
    return status;
}
