/* The surf as a model of the harness. Its settings, its cases and its sides start with the shore's.
 */
#pragma once

#include "models/shore/sides.h"
#include "models/surf/prescribed.h"
#include "reference/surf/surf.h"

extern const model surf_model;

/* options.c */

typedef struct {
    shore_settings shore;
    int lanes, sea; /* 0 and SHORE_NOT_GIVEN leave the choice to ob_surf_defaults() */
    ob_surf_params others;
} surf_settings;

extern const surf_settings surf_usual_settings;
extern const cli_command *const surf_commands[];

ob_surf_params surf_params_of(const surf_settings *chosen, const shore_scene *scene);

/* A new object with all that shapes the surf beyond its shore, by the options' names. */
json_t *surf_params_json(const ob_surf_params *params);

/* The id of a field of the surf is its ob_surf_field plus this. */
enum { SURF_FIRST_ID = SHORE_ID_COUNT };

typedef struct {
    shore_case shore;
    ob_surf_params params;
    int64_t first_step;                  /* up to it the shore runs alone */
    const surf_prescription *more_bores; /* beyond the usual ones; ends in {0}, or is NULL */
} surf_case;

/* sides.c */

typedef struct {
    shore_solver shore;
    const surf_case *inputs;
    ob_surf *surf;      /* NULL in the reference */
    ref_surf reference; /* without arrays on the device */
    int64_t step;       /* the reference's last */
    double *values;     /* the device's room for a field, or the reference's water */
} surf_solver;

/* For the record. Each serves both sides. */
ob_status surf_create_side(const model_case *current, const model_variant *variant, void **side,
                           ob_error *error);
ob_status surf_advance_side(void *side, int cascade, double seconds, ob_error *error);
ob_status surf_advance_both(void *device, void *reference, double seconds, ob_error *error);
ob_status surf_read_side(void *side, int cascade, const model_field *field, model_values *read,
                         ob_error *error);
void surf_destroy_side(void *side);

/* tolerance.c */

ob_tolerance surf_tolerance(const model_case *current, const tolerance_query *query);
ob_status surf_excuse(void *device, void *reference, const model_field *field, double *actual,
                      const double *expected, check_excuses *excused, ob_error *error);

/* For one stage of one step; for `rotation`, of its signed square. */
ob_tolerance surf_stage_tolerance(const ob_surf_params *params, ob_surf_field field,
                                  ob_format format);

/* From the largest error in fp32 and the least scale that it is relative to. */
ob_tolerance surf_tolerance_of(double largest, double scale, ob_format format);

/* stages.c */

/* Follows a device's surf from step to step, and repeats each stage from the device's own input. */
typedef struct {
    ob_shore *shore;
    ob_surf *surf;
    check_rows *rows;
    const char *stage; /* of all rows; or NULL for each field's own */
    ob_format format;
    ref_surf reference;
    double *water; /* the planes of ref_surf_water */
    double *actual[OB_SURF_FIELD_COUNT], *expected[OB_SURF_FIELD_COUNT];
    size_t jumps[OB_SURF_FIELD_COUNT];
} surf_checker;

/* Fill in the first three members of a zeroed one. It takes the surf to be at its start, unless it
 * adopts the present fields. Close also follows a failure. */
ob_status surf_checker_open(surf_checker *checker, const double *bed, ob_error *error);
ob_status surf_checker_adopt(surf_checker *checker, ob_error *error);
void surf_checker_close(surf_checker *checker);

/* Call it after each step of the surf, while the shore still has that step's water. A field's row
 * keeps its worst step. */
ob_status surf_checker_compare(surf_checker *checker, ob_error *error);

/* checks.c and sections.c */

ob_status surf_check_kernels(model_case *current, model_variant *variant, ob_error *error);
ob_status surf_self_test(const model_case *current, ob_error *error);

/* The section, its inverse, landing point and normal, and the pattern's look-up. */
ob_status surf_check_sections(ob_device *device, ob_precision precision, check_rows *rows,
                              ob_error *error);
