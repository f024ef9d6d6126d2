/* The shore on the device and in the reference. */
#pragma once

#include "models/shore/model.h"

/* How the steps that a reference was given compare with those that it would have taken. */
typedef struct {
    size_t count, doubtful;        /* the latter were worked out from the device's fields */
    double next_allowed;           /* s, if the next step is such a one; else 0 */
    double taken, due;             /* s, in all */
    double worst_taken, worst_due; /* s */
} shore_step_tally;

/* One side. A model that builds on the shore starts its own sides with one. */
typedef struct {
    const shore_case *inputs;
    const ob_shore_params *params;
    ob_shore *shore; /* it has one of these two */
    ref_shore *reference;
    ob_format format;
    ob_shore_clock clock, timed_from;
    shore_step_tally tally;
    ob_shore_ledger ledgers[OB_SHORE_MAX_GRIDS];
    int64_t ledger_ticks[OB_SHORE_MAX_GRIDS]; /* when those were read */
    double *values;                           /* with room for either grid */
} shore_solver;

/* `params` are the case's, or made from them, and are borrowed. Close also follows a failure. */
ob_status shore_solver_open(shore_solver *solver, const shore_case *inputs,
                            const ob_shore_params *params, bool is_reference, ob_error *error);
void shore_solver_close(shore_solver *solver);

/* Some steps towards `seconds`: a batch for a device alone, else one. Either solver may be NULL. */
ob_status shore_approach(shore_solver *device, shore_solver *reference, double seconds,
                         ob_error *error);

/* The reference repeats the one step that the device has just taken towards `seconds`. A device
 * that took more or went too far is OB_BAD_INPUT. */
ob_status shore_follow(const shore_solver *device, shore_solver *reference, double seconds,
                       ob_error *error);

/* Shows how far the solver has come. Fails once the user has interrupted it. */
ob_status shore_show_progress(const shore_solver *solver, ob_error *error);

/* The row that holds the steps which a reference was given to its own allowed steps. */
void shore_add_step_row(const shore_solver *reference, check_rows *rows);

/* Of the device. */
ob_status shore_solver_restore(shore_solver *solver, const ob_shore_state *state, ob_error *error);

/* The member for an id from SHORE_VOLUME to SHORE_ENERGY_OUT. */
double *shore_ledger_entry(ob_shore_ledger *ledger, int id);

/* What a ledger leaves unexplained, in m^3. */
double shore_ledger_residual(const ob_shore_ledger *ledger);

/* For the record. Each serves both sides; either side of shore_advance_both() may be NULL. */
ob_status shore_create_side(const model_case *current, const model_variant *variant, void **side,
                            ob_error *error);
ob_status shore_advance_side(void *side, int cascade, double seconds, ob_error *error);
ob_status shore_advance_both(void *device, void *reference, double seconds, ob_error *error);
ob_status shore_read_side(void *side, int cascade, const model_field *field, model_values *read,
                          ob_error *error);
void shore_destroy_side(void *side);
