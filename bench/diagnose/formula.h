/* The ways in which engines combine the gradients into a slope, a normal or a Jacobian. */
#pragma once

#include "diagnose/derive.h"
#include "diagnose/result.h"

typedef enum {
    DG_PLAIN,
    DG_OVER_STRETCH,     /* slope_x/(1 + disp_xx) */
    DG_OVER_ABS_STRETCH, /* slope_x/(1 + |disp_xx|) */
    DG_DISPLACED,        /* the true slope of the displaced surface */
    DG_CROSS_ADDED,      /* this and the next are wrong Jacobians */
    DG_CROSS_OMITTED,
    DG_FORMULA_COUNT,
} dg_formula;

static inline bool dg_is_slope(dg_content content)
{
    return content.kind == DG_NORMAL || content.field == OB_SLOPE_X || content.field == OB_SLOPE_Y;
}

/* A slope or a part of the normal at one sample. `weight` falls from 1 to 0 towards a fold, where
 * the value is singular, so that errors times the weight stay bounded. */
double dg_formula_slope(const dg_gradients *gradients, int sample, dg_content content,
                        dg_formula formula, double gain, double choppiness, double *weight);

/* J = 1 + lambda trace + lambda^2 determinant. */
static inline double dg_formula_trace(const dg_gradients *gradients, int sample)
{
    return gradients->planes[OB_DISP_XX][sample] + gradients->planes[OB_DISP_YY][sample];
}

double dg_formula_determinant(const dg_gradients *gradients, int sample, dg_formula formula);

/* Notes a formula that is a choice, and reports one that is a fault, which it returns. */
dg_finding *dg_name_formula(const dg_input *input, int channel, dg_formula formula,
                            dg_result *result);

/* Foam has a history, so one frame can only say where it lies. `trace` may be NULL. */
void dg_describe_foam(const dg_input *input, int channel, const double *foam, const double *trace,
                      dg_result *result);
