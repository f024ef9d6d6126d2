/* How one channel follows from the height that a survey has in hand. */
#pragma once

#include "diagnose/physics/survey.h"

typedef struct {
    bool holds;
    bool is_hidden; /* rounding hides it */
    ob_field field;
    dg_grid grid;
    double gain;              /* the choppiness, for the fields that have it */
    double misfit, tolerance; /* relative rms */
    double offset;            /* of the mean, if it is more than rounding; else 0 */
    double shortfall;    /* the rms that the height implies at a gain of 1, over the most that the
                            channel may hide */
    double leak;         /* relative rms on the Nyquist lines that the height cannot give; else 0 */
    int sound_quadrants; /* if it fails: 1 if it holds where kx ky > 0, -1 where < 0, else 0 */
} dg_relation;

ob_status dg_survey_relate(dg_survey *survey, int channel, int frame, dg_relation *relation,
                           ob_error *error);

/* The rest is shared by the linear fields and the Jacobian. */

/* A channel whose samples and modes are in the survey's buffers. */
typedef struct {
    dg_survey *survey;
    dg_summary summary;
    double noise; /* rms */
} dg_reading;

/* False for a choice that does not apply to the field. */
enum { DG_GRID_CHOICES = 2 * DG_STENCIL_COUNT };
bool dg_grid_choice(const dg_survey *survey, ob_field field, int choice, dg_grid *grid);

/* Gives the verdict, from the rms that is left and the rms that rounding explains. */
void dg_relation_conclude(const dg_reading *data, double left, double noise, dg_relation *relation);

/* Sets the relation if the channel is a Jacobian, or is named as one. */
ob_status dg_relate_jacobian(const dg_reading *data, dg_relation *relation, ob_error *error);
