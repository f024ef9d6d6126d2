#include "api/boundary.h"

#include "core/memory.h"
#include "params/fields.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No version's struct comes near this, so a larger size was never set. */
enum { LARGEST_STRUCT = 4096 };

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

/* `*options` is for free(). */
static ob_status copy_settings(const oceanbench_setting *settings, ob_setting **options,
                               ob_error *error)
{
    size_t count = 0;
    for (; settings && (settings[count].key || settings[count].value); count++) {
        if (!settings[count].key || !settings[count].value)
            return OB_FAIL(error, OB_BAD_INPUT, "settings[%zu] has a NULL %s; give both", count,
                           settings[count].key ? "value" : "key");
        if (strcmp(settings[count].key, "time") == 0)
            return OB_FAIL(error, OB_BAD_INPUT, "time is no setting; give it with each frame");
    }
    OB_TRY(OB_ALLOCATE(*options, count + 1, error));
    for (size_t i = 0; i < count; i++)
        (*options)[i] = (ob_setting){settings[i].key, settings[i].value};
    return OB_OK;
}

/* The caller's program may have a locale with a decimal comma. */
static ob_status load_in_c_locale(const ob_scenario_request *request, const ob_warnings *warnings,
                                  ob_scenario **scenario, ob_error *error)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    const locale_t callers = uselocale(plain);
    const ob_status status = ob_scenario_load(request, warnings, scenario, error);
    uselocale(callers);
    freelocale(plain);
    return status;
}

ob_status ob_api_load_scenario(const oceanbench_params *params, ob_scenario **scenario,
                               ob_error *error)
{
    ob_setting *options = NULL;
    OB_TRY(copy_settings(params->settings, &options, error));
    const ob_scenario_request request = {.source = params->scenario, .options = options};
    const ob_warnings warnings = {params->warn, params->warn_context};
    const ob_status status =
        load_in_c_locale(&request, params->warn ? &warnings : NULL, scenario, error);
    free(options);
    return status;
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

ob_status ob_api_check_bytes(const oceanbench_info *info, size_t bytes, ob_error *error)
{
    const bool is_double = info->precision == OCEANBENCH_FP64;
    const size_t needed = info->samples * (is_double ? sizeof(double) : sizeof(float));
    if (bytes == needed)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "bytes is %zu, but a field has %zu: %d x %d x %d %s", bytes,
                   needed, info->cascades, info->n, info->n, is_double ? "doubles" : "floats");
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
