/* Evaluating a frame, and reading its fields. */
#include "api/handle.h"

oceanbench_column oceanbench_field_describe(oceanbench_field field)
{
    return (unsigned)field < OB_FIELD_COUNT ? ob_api_column(&ob_fields[field])
                                            : (oceanbench_column){0};
}

void ob_api_note_frame(oceanbench_sea *sea, int64_t ticks)
{
    sea->has_frame = true;
    sea->ticks = ticks;
    sea->derivative_is_current = false;
}

static ob_status evaluate(oceanbench_sea *sea, double seconds, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(seconds, &ticks, error));
    sea->has_frame = false;
    OB_TRY(ob_sea_enqueue_frame(sea->sea, ticks, error));
    ob_api_note_frame(sea, ticks);
    return OB_OK;
}

oceanbench_status oceanbench_sea_evaluate(oceanbench_sea *sea, double seconds,
                                          oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(evaluate(sea, seconds, &cause), &cause, error);
}

ob_status ob_api_require_frame(const oceanbench_sea *sea, ob_error *error)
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
    OB_TRY(ob_sea_require_fields(sea->sea, 1U << field, "buffer of it", error));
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
    OB_TRY(ob_api_require_frame(sea, error));
    OB_API_REQUIRE(samples, error);
    OB_TRY(ob_api_check_field(field, error));
    OB_TRY(ob_sea_require_fields(sea->sea, 1U << field, "copy of it", error));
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

static ob_status widen_frame(oceanbench_sea *sea, float *samples, ob_error *error)
{
    const oceanbench_info *info = &sea->description.info;
    for (int i = 0; i < info->cascades * OB_FIELD_COUNT; i++) {
        if (!ob_sea_has_field(sea->sea, i % OB_FIELD_COUNT))
            continue;
        OB_TRY(ob_sea_read_field(sea->sea, i / OB_FIELD_COUNT, i % OB_FIELD_COUNT, samples, error));
        samples += (size_t)info->n * info->n;
    }
    return OB_OK;
}

static ob_status read_frame(oceanbench_sea *sea, void *samples, size_t bytes, ob_error *error)
{
    OB_TRY(ob_api_require_frame(sea, error));
    OB_API_REQUIRE(samples, error);
    const oceanbench_info *info = &sea->description.info;
    OB_TRY(ob_api_check_array(bytes, __builtin_popcount(info->fields) * info->samples,
                              ob_api_is_double(sea), "a frame", error));
    if (info->halves & OCEANBENCH_HALF_STORAGE)
        return widen_frame(sea, samples, error);
    size_t offset = 0;
    const ob_buffer frame = {
        .memory = ob_sea_field_memory(sea->sea, 0, __builtin_ctz(info->fields), &offset)};
    return ob_buffer_read(sea->device, &frame, offset, bytes, samples, error);
}

oceanbench_status oceanbench_sea_read_frame(oceanbench_sea *sea, void *samples, size_t bytes,
                                            oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_frame(sea, samples, bytes, &cause), &cause, error);
}
