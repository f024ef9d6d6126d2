/* Between the public types and the project's own, for both libraries. */
#pragma once

#include "oceanbench.h"
#include "params/surface.h"
#include "scenario/scenario.h"

/* The public status. A failure's message goes to `error`, unless that is NULL. */
oceanbench_status ob_api_result(ob_status status, const ob_error *cause, oceanbench_error *error);

#define OB_API_REQUIRE(pointer, error)                                                             \
    OB_TRY((pointer) ? OB_OK : OB_FAIL((error), OB_BAD_INPUT, "%s must not be NULL", #pointer))

/* Copies a struct that starts with its size, from a caller built against any version of the header.
 * `first_size` is its size in the first version; the members that the caller lacks become zero. */
ob_status ob_api_copy_sized(const void *given, size_t first_size, void *copy, size_t size,
                            ob_error *error);

ob_status ob_api_check_reserved(int reserved, ob_error *error);

/* `given` may be NULL. */
ob_status ob_api_copy_params(const oceanbench_params *given, oceanbench_params *params,
                             ob_error *error);
ob_status ob_api_load_scenario(const oceanbench_params *params, ob_scenario **scenario,
                               ob_error *error);

ob_status ob_api_in_c_locale(ob_status (*work)(void *context, ob_error *error), void *context,
                             ob_error *error);

/* A scenario with its INI text, which is written at once since it names files by the working
 * folder. It is empty after a failure. */
typedef struct {
    ob_scenario *scenario; /* owns the spectrum tables that a sea borrows */
    char *text;
} ob_api_state;

ob_status ob_api_load_state(const oceanbench_params *params, ob_api_state *state, ob_error *error);

/* Also one that no grid can hold. */
ob_status ob_api_load_any_state(const oceanbench_params *params, ob_api_state *state,
                                ob_error *error);

/* The present state under the settings of `params`. */
ob_status ob_api_update_state(const oceanbench_params *params, const ob_api_state *present,
                              bool has_given_h0, ob_api_state *next, ob_error *error);
void ob_api_state_clear(ob_api_state *state);
ob_status ob_api_check_same_grid(const oceanbench_info *info, const ob_sea_params *state,
                                 ob_error *error);

ob_status ob_api_ticks(double seconds, int64_t *ticks, ob_error *error);
ob_status ob_api_check_field(oceanbench_field field, ob_error *error);
ob_status ob_api_check_precision(oceanbench_precision precision, ob_error *error);
ob_status ob_api_check_halves(unsigned halves, oceanbench_precision precision, ob_error *error);

#define OB_API_ALL_FIELDS ((1U << OB_FIELD_COUNT) - 1)

/* Whether `bytes` is the size of one field of that sea. */
ob_status ob_api_check_bytes(const oceanbench_info *info, size_t bytes, ob_error *error);

/* Whether it is the size of `count` reals, which the message calls `what`. */
ob_status ob_api_check_array(size_t bytes, size_t count, bool is_double, const char *what,
                             ob_error *error);
ob_status ob_api_check_h0(const ob_sea_params *params, const double *h0, size_t bytes,
                          ob_error *error);
ob_status ob_api_check_positions(const double *positions, size_t count, size_t capacity,
                                 ob_error *error);

/* Puts one field of `count` queries in its place among the public results. */
void ob_api_store_query_field(ob_query_field field, const void *values, bool is_double,
                              size_t count, oceanbench_point *points, double *velocities);

oceanbench_column ob_api_column(const ob_field_info *field);

/* The public info with the arrays that it points to. */
typedef struct {
    oceanbench_info info;
    double tile_sizes[OB_MAX_CASCADES], omega_max[OB_MAX_CASCADES];
} ob_api_description;

/* Fills in what follows from the sea state. */
void ob_api_describe(const ob_sea_params *params, double (*omega_max)(const ob_sea_params *, int),
                     ob_api_description *description);
