#include "api/boundary.h"

#include "params/fields.h"

#include <math.h>
#include <string.h>

/* No version's struct comes near this, so a larger size was never set. */
enum { LARGEST_STRUCT = 4096 };

/* In m. Far beyond any sea, and short of overflow in fp32. */
#define LARGEST_AMPLITUDE 1000

_Static_assert((int)OCEANBENCH_JACOBIAN == (int)OB_JACOBIAN, "the fields have one numbering");

oceanbench_status ob_api_result(ob_status status, const ob_error *cause, oceanbench_error *error)
{
    static const oceanbench_status statuses[] = {
        [OB_OK] = OCEANBENCH_OK,
        [OB_BAD_INPUT] = OCEANBENCH_BAD_INPUT,
        [OB_TOO_LARGE] = OCEANBENCH_TOO_LARGE,
        [OB_NO_MEMORY] = OCEANBENCH_NO_MEMORY,
        [OB_DEVICE_FAILED] = OCEANBENCH_DEVICE_FAILED,
        [OB_WRITE_FAILED] = OCEANBENCH_DEVICE_FAILED,
    };
    if (status != OB_OK && error)
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    return statuses[status];
}

static ob_status too_new(ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the struct sets a member that version " OB_VERSION
                   " of the library lacks; zero the struct first, or update the library");
}

ob_status ob_api_copy_sized(const void *given, size_t first_size, void *copy, size_t size,
                            ob_error *error)
{
    const size_t given_size = *(const size_t *)given;
    if (given_size < first_size || given_size > LARGEST_STRUCT)
        return OB_FAIL(error, OB_BAD_INPUT, "size is %zu; set it to the sizeof of its struct",
                       given_size);
    for (size_t i = size; i < given_size; i++)
        if (((const char *)given)[i])
            return too_new(error);
    memset(copy, 0, size);
    memcpy(copy, given, given_size < size ? given_size : size);
    return OB_OK;
}

ob_status ob_api_check_reserved(int reserved, ob_error *error)
{
    return reserved ? too_new(error) : OB_OK;
}

ob_status ob_api_copy_params(const oceanbench_params *given, oceanbench_params *params,
                             ob_error *error)
{
    OB_TRY(ob_api_copy_sized(given ? given : OCEANBENCH_PARAMS(.scenario = NULL),
                             offsetof(oceanbench_params, reserved) + sizeof(int), params,
                             sizeof *params, error));
    return ob_api_check_reserved(params->reserved, error);
}

ob_status ob_api_ticks(double seconds, int64_t *ticks, ob_error *error)
{
    if (!(fabs(seconds) <= OB_MAX_SECONDS))
        return OB_FAIL(error, OB_BAD_INPUT, "the time is %g s; keep within 10 years, +-%.0f s",
                       seconds, OB_MAX_SECONDS);
    *ticks = llrint(seconds * OB_TICKS_PER_SECOND);
    return OB_OK;
}

ob_status ob_api_check_field(oceanbench_field field, ob_error *error)
{
    if ((unsigned)field < OB_FIELD_COUNT)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "there is no field %d; use an oceanbench_field",
                   (int)field);
}

ob_status ob_api_check_precision(oceanbench_precision precision, ob_error *error)
{
    if (precision == OCEANBENCH_FP32 || precision == OCEANBENCH_FP64)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "there is no precision %d; use OCEANBENCH_FP32 or OCEANBENCH_FP64",
                   (int)precision);
}

ob_status ob_api_check_halves(unsigned halves, oceanbench_precision precision, ob_error *error)
{
    if (halves & ~(unsigned)(OCEANBENCH_HALF_STORAGE | OCEANBENCH_HALF_INTERMEDIATE))
        return OB_FAIL(error, OB_BAD_INPUT, "halves is %u; use the OCEANBENCH_HALF_ flags", halves);
    if (halves && precision != OCEANBENCH_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "fp16 halves go with the precision fp32 only");
    return OB_OK;
}

ob_status ob_api_check_bytes(const oceanbench_info *info, size_t bytes, ob_error *error)
{
    const bool is_double = info->precision == OCEANBENCH_FP64;
    const size_t needed = info->samples * (is_double ? sizeof(double) : sizeof(float));
    if (bytes == needed)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "bytes is %zu, but a field has %zu: %d x %d x %d %s", bytes,
                   needed, info->cascades, info->n, info->n, is_double ? "doubles" : "floats");
}

ob_status ob_api_check_array(size_t bytes, size_t count, bool is_double, const char *what,
                             ob_error *error)
{
    const size_t needed = count * (is_double ? sizeof(double) : sizeof(float));
    if (bytes == needed)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "bytes is %zu, but %s has %zu: %zu %s", bytes, what, needed,
                   count, is_double ? "doubles" : "floats");
}

ob_status ob_api_check_h0(const ob_sea_params *params, const double *h0, size_t bytes,
                          ob_error *error)
{
    OB_API_REQUIRE(h0, error);
    const size_t n = (size_t)params->n, count = 2 * n * n * params->cascades;
    OB_TRY(ob_api_check_array(bytes, count, true, "h0", error));
    if (params->waves != OB_WAVES_FFT)
        return OB_FAIL(error, OB_BAD_INPUT, "a direct sum has no h0 to replace; use --waves fft");
    for (size_t i = 0; i < count; i++) {
        const size_t x = i / 2 % n, y = i / 2 / n % n;
        const char *fault = NULL;
        if (!(fabs(h0[i]) <= LARGEST_AMPLITUDE))
            fault = "give finite amplitudes in m, up to " OB_AS_TEXT(LARGEST_AMPLITUDE);
        else if (h0[i] != 0 && (x == 0 || y == 0))
            fault = "the first row and column are the Nyquist lines, and must be zero. If k = 0 is "
                    "in your array's corner, move it to the centre";
        else if (h0[i] != 0 && x == n / 2 && y == n / 2)
            fault = "that is k = 0, which must be zero";
        if (fault)
            return OB_FAIL(error, OB_BAD_INPUT, "h0[%zu][%zu][%zu] holds %g; %s", i / 2 / n / n, y,
                           x, h0[i], fault);
    }
    return OB_OK;
}

ob_status ob_api_check_positions(const double *positions, size_t count, size_t capacity,
                                 ob_error *error)
{
    OB_API_REQUIRE(positions, error);
    if (count < 1 || count > capacity)
        return OB_FAIL(error, OB_BAD_INPUT, "count is %zu; query 1 to %zu points", count, capacity);
    for (size_t i = 0; i < 2 * count; i++)
        if (!isfinite(positions[i]))
            return OB_FAIL(error, OB_BAD_INPUT, "the position of query %zu is not finite", i / 2);
    return OB_OK;
}

void ob_api_store_query_field(ob_query_field field, const void *values, bool is_double,
                              size_t count, oceanbench_point *points, double *velocities)
{
    for (size_t i = 0; i < count; i++) {
        const double value = is_double ? ((const double *)values)[i] : ((const float *)values)[i];
        if (field == OB_QUERY_HEIGHT)
            points[i].height = value;
        else if (field == OB_QUERY_MIN_STRETCH)
            points[i].min_stretch = value;
        else if (field < OB_QUERY_VELOCITY_X)
            points[i].normal[field - OB_QUERY_NORMAL_X] = value;
        else
            velocities[3 * i + field - OB_QUERY_VELOCITY_X] = value;
    }
}

oceanbench_column ob_api_column(const ob_field_info *field)
{
    return (oceanbench_column){field->name, field->units, field->long_name};
}

void ob_api_describe(const ob_sea_params *params, double (*omega_max)(const ob_sea_params *, int),
                     ob_api_description *description)
{
    for (int i = 0; i < params->cascades; i++) {
        description->tile_sizes[i] = params->tiles[i];
        description->omega_max[i] = omega_max(params, i);
    }
    oceanbench_info *info = &description->info;
    info->n = params->n;
    info->cascades = params->cascades;
    info->samples = (size_t)params->cascades * (size_t)params->n * (size_t)params->n;
    info->tile_sizes = description->tile_sizes;
    info->omega_max = description->omega_max;
}
