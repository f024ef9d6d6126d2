/* Changing a sea's state, and its modes in and out. */
#include "api/handle.h"
#include "core/memory.h"
#include "sea/dispersion.h"

#include <stdlib.h>

void ob_api_note_change(oceanbench_sea *sea)
{
    ob_points_destroy(&sea->points);
    ob_sea_destroy(&sea->derivative);
    sea->has_frame = false;
    sea->changes++;
}

static ob_status fetch_h0(oceanbench_sea *sea, double complex *h0, ob_error *error)
{
    const oceanbench_info *info = &sea->description.info;
    for (int i = 0; i < info->cascades; i++)
        OB_TRY(ob_sea_read_h0(sea->sea, i, h0 + (size_t)i * info->n * info->n, error));
    return OB_OK;
}

/* `h0` is NULL for drawn amplitudes. */
static ob_status build_state(oceanbench_sea *sea, const ob_sea_params *state,
                             const double complex *h0, ob_error *error)
{
    OB_TRY(ob_sea_set_state(sea->sea, state, error));
    return h0 ? ob_sea_write_h0(sea->sea, h0, error) : OB_OK;
}

/* Some states are refused only once the device has built them, so the old one is built again. */
static ob_status build_or_restore(oceanbench_sea *sea, const ob_sea_params *state,
                                  const double complex *h0, const double complex *old_h0,
                                  ob_error *error)
{
    const ob_status status =
        state ? build_state(sea, state, h0, error) : ob_sea_write_h0(sea->sea, h0, error);
    if (status != OB_OK)
        OB_TRY(build_state(sea, &sea->state.scenario->sea, old_h0, error));
    return status;
}

/* To another `state` unless that is NULL, and to `h0` likewise. */
static ob_status change(oceanbench_sea *sea, const ob_sea_params *state, const double complex *h0,
                        bool keeps_h0, ob_error *error)
{
    double complex *old_h0 = NULL;
    if (sea->has_given_h0)
        OB_TRY(OB_ALLOCATE(old_h0, sea->description.info.samples, error));
    ob_status status = old_h0 ? fetch_h0(sea, old_h0, error) : OB_OK;
    if (status == OB_OK)
        status = build_or_restore(sea, state, keeps_h0 ? old_h0 : h0, old_h0, error);
    free(old_h0);
    OB_TRY(status);
    sea->has_given_h0 = keeps_h0 ? sea->has_given_h0 : h0 != NULL;
    ob_api_note_change(sea);
    return OB_OK;
}

static ob_status set_state(oceanbench_sea *sea, const oceanbench_params *given, bool is_update,
                           ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    oceanbench_params params;
    ob_api_state next = {0};
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(is_update ? ob_api_update_state(&params, &sea->state, sea->has_given_h0, &next, error)
                     : ob_api_load_state(&params, &next, error));
    ob_status status = ob_api_check_same_grid(&sea->description.info, &next.scenario->sea, error);
    if (status == OB_OK)
        status = change(sea, &next.scenario->sea, NULL, is_update, error);
    ob_api_state_clear(status == OB_OK ? &sea->state : &next);
    OB_TRY(status);
    sea->state = next;
    ob_api_describe(&next.scenario->sea, ob_omega_max, &sea->description);
    return sea->has_given_h0 ? OB_OK
                             : ob_api_advise_on_grid(sea->sea, &next.scenario->sea, &params, error);
}

oceanbench_status oceanbench_sea_set_state(oceanbench_sea *sea, const oceanbench_params *params,
                                           oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(set_state(sea, params, false, &cause), &cause, error);
}

oceanbench_status oceanbench_sea_update(oceanbench_sea *sea, const oceanbench_params *params,
                                        oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(set_state(sea, params, true, &cause), &cause, error);
}

static ob_status write_h0(oceanbench_sea *sea, const double *h0, size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    OB_TRY(ob_api_check_h0(&sea->state.scenario->sea, h0, bytes, error));
    return change(sea, NULL, (const double complex *)h0, false, error);
}

oceanbench_status oceanbench_sea_write_h0(oceanbench_sea *sea, const double *h0, size_t bytes,
                                          oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(write_h0(sea, h0, bytes, &cause), &cause, error);
}

static ob_status read_h0(oceanbench_sea *sea, double *h0, size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    OB_API_REQUIRE(h0, error);
    OB_TRY(ob_api_check_array(bytes, 2 * sea->description.info.samples, true, "h0", error));
    return fetch_h0(sea, (double complex *)h0, error);
}

oceanbench_status oceanbench_sea_read_h0(oceanbench_sea *sea, double *h0, size_t bytes,
                                         oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_h0(sea, h0, bytes, &cause), &cause, error);
}

static ob_status read_variance(oceanbench_sea *sea, double *variance, size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    OB_API_REQUIRE(variance, error);
    const oceanbench_info *info = &sea->description.info;
    OB_TRY(ob_api_check_array(bytes, info->samples, true, "the variance", error));
    for (int i = 0; i < info->cascades; i++)
        OB_TRY(ob_sea_read_variance(sea->sea, i, variance + (size_t)i * info->n * info->n, error));
    return OB_OK;
}

oceanbench_status oceanbench_sea_read_variance(oceanbench_sea *sea, double *variance, size_t bytes,
                                               oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_variance(sea, variance, bytes, &cause), &cause, error);
}
