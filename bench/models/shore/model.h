/* The shore as a model of the harness, and the parts of it that the surf builds on. */
#pragma once

#include "harness/model.h"
#include "models/shore/scene.h"

extern const model shore_model;

/* The ids of a case's fields go on from those of ob_shore_field. */
enum {
    SHORE_VOLUME = OB_SHORE_FIELD_COUNT,
    SHORE_VOLUME_IN,
    SHORE_VOLUME_OUT,
    SHORE_VOLUME_INFILTRATED,
    SHORE_VOLUME_CLAMPED,
    SHORE_VOLUME_RELAXED,
    SHORE_ENERGY,
    SHORE_ENERGY_IN,
    SHORE_ENERGY_OUT,
    SHORE_VOLUME_RESIDUAL,
    SHORE_RUNUP,
    SHORE_STEPS,
    SHORE_ID_COUNT,
};

static inline bool shore_is_map(int id)
{
    return (id >= OB_SHORE_MAX_SPEED && id <= OB_SHORE_ELEVATION_VARIANCE) || id == OB_SHORE_HS;
}

static inline bool shore_is_energy(int id)
{
    return id >= SHORE_ENERGY && id <= SHORE_ENERGY_OUT;
}

enum { SHORE_MOST_FIELDS = 112 }; /* with room for the surf's */

/* Of the parent grid, in m. */
typedef struct {
    double depth; /* the greatest at the start. Rounding errors grow with it, so errors are relative
                     to it */
    double wave;  /* the greatest disturbance, at the start or coming in */
    double stiffness; /* by which the solve for the pressure amplifies rounding; 1 without one */
} shore_scales;

/* The inputs of its record are the case itself. */
typedef struct {
    model_case record;
    shore_scene scene;
    ob_shore_config config;
    shore_scales scales;
    model_field fields[SHORE_MOST_FIELDS];
} shore_case;

/* case.c */

extern const char *const shore_grid_names[OB_SHORE_MAX_GRIDS];

/* In front of the names of a grid's fields. */
extern const char *const shore_grid_prefixes[OB_SHORE_MAX_GRIDS];

/* Whether a run with these parameters has that field. */
bool shore_keeps(const ob_shore_params *params, int grid, int id);

/* Destroy also follows a failure, and takes a zeroed case. */
ob_status shore_case_create(const model_run *run, const shore_request *request, shore_case *created,
                            ob_error *error);
void shore_case_destroy(shore_case *ending);

/* Calls `use` for each size of the preset that the run asks for, which is `usual` unless --coarsen
 * is given. It fills in the request's call, settings and needs. */
typedef ob_status shore_request_user(model_run *run, const shore_request *request, ob_error *error);
ob_status shore_each_size(model_run *run, shore_request usual, shore_request_user *use,
                          ob_error *error);

/* The axes and the beds of a file, and its scenario. */
void shore_lay_out_file(const model_case *current, ob_h5_layout *layout);
ob_status shore_begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error);
ob_status shore_write_axis(ob_h5_writer *writer, const char *name, int count, double first,
                           double step, ob_error *error);

/* tolerance.c */

shore_scales shore_scales_of(const ob_shore_params *params);
ob_tolerance shore_tolerance(const model_case *current, const tolerance_query *query);

/* stages.c */

ob_status shore_check_run(model_case *current, void *reference, int cascade, ob_error *error);
ob_status shore_check_steps(model_case *current, model_variant *variant, ob_error *error);
ob_status shore_self_test(const model_case *current, ob_error *error);

/* options.c */

extern const cli_command *const shore_commands[];
