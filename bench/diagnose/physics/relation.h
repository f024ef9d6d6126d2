/* How one channel follows from the height that a survey has in hand. */
#pragma once

#include "diagnose/physics/survey.h"
#include "diagnose/remainder.h"

/* Relative rms. Wide for fp32, as it has to cover a tile size that is given to a few digits. */
#define DG_CONSISTENT 1e-3

typedef struct {
    bool holds;
    bool is_wrong_at_border; /* and only there */
    bool is_hidden;          /* rounding hides it */
    ob_field field;
    dg_formula formula;
    int sound_quadrants; /* if it fails: 1 if it holds where kx ky > 0, -1 where < 0, else 0 */
    int half_shift[2];   /* if it fails: the half samples along x and y that mend its phases */
    dg_grid grid;
    double inner_choppiness;  /* in a slope's formula */
    double gain;              /* the choppiness, for the fields that have it */
    double misfit, tolerance; /* relative rms */
    double offset;            /* of the mean, if it is more than rounding; else 0 */
    /* The rms that the height implies at a gain of 1, over the most that the channel may hide. */
    double shortfall;
    double leak;            /* relative rms on the Nyquist lines beyond the height's; else 0 */
    double cross_error;     /* the relative rms of a Jacobian's wrong cross term; else 0 */
    double mixed_misfit;    /* if it holds only with a field that shares its transform; else 0 */
    dg_remainder remainder; /* cleared if it is no more than rounding */
} dg_relation;

/* The most misfit that inexact sines and the storage leave. The tolerance has a whole unit in the
 * last place, of which truncation uses 0.58. */
static inline double dg_rounding_misfit(const dg_relation *relation)
{
    return 2e-4 + 0.7 * (relation->tolerance - DG_CONSISTENT);
}

/* If it merely holds, another choice may still leave far less. */
static inline bool dg_is_settled(const dg_relation *relation)
{
    return relation->holds &&
           (relation->is_hidden || relation->misfit <= dg_rounding_misfit(relation));
}

ob_status dg_survey_relate(dg_survey *survey, int channel, int frame, dg_relation *relation,
                           ob_error *error);

/* Studies what the last call left of the channel, and fills the result's planes for a picture. */
ob_status dg_survey_study(dg_survey *survey, int channel, int frame, dg_relation *relation,
                          ob_error *error);

/* The rest is shared by the linear fields and the others. */

/* A channel whose samples and modes are in the survey's buffers. */
typedef struct {
    dg_survey *survey;
    dg_summary summary;
    double noise; /* rms */
    dg_content content;
    bool skips_nyquist; /* the survey's `expected` and `residual` stand for the samples in a fit */
} dg_reading;

/* False for a choice that does not apply to the field. */
enum { DG_GRID_CHOICES = 2 * DG_STENCIL_COUNT };
bool dg_grid_choice(const dg_survey *survey, ob_field field, int choice, dg_grid *grid);

/* Gives the verdict, from the rms that is left and the rms that rounding explains. */
void dg_relation_conclude(const dg_reading *data, double left, double noise, dg_relation *relation);

/* Sets the relation if the channel is a Jacobian, or is named as one. */
ob_status dg_relate_jacobian(const dg_reading *data, dg_relation *relation, ob_error *error);

/* Sets the relation of a normal, and that of a slope if some formula suits it clearly better. */
ob_status dg_relate_formulas(const dg_reading *data, dg_relation *relation, ob_error *error);

/* Fills the survey's `expected`, and its `residual` without the mean and the Nyquist lines. */
ob_status dg_relation_subtract(dg_survey *survey, dg_content content, const dg_relation *relation,
                               ob_error *error);

/* The rms that a gradient may inherit from the height's rounding and from its Nyquist lines. */
double dg_gradient_noise(const dg_survey *survey, const dg_grid *grid, double nyquist_weight);
