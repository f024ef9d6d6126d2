/* A hypothesis, put to every sample of every frame of one channel. */
#pragma once

#include "diagnose/samples/outcome.h"
#include "diagnose/samples/strong.h"

/* The hypothesis as it stands. */
ob_status dg_confirm_exactly(dg_port *port, int channel, const dg_hypothesis *guess,
                             dg_outcome *outcome, ob_error *error);

/* Also settles the gain, and allows an offset, a leak and slipping phases. `earlier` is what held
 * for another channel, or a cleared outcome. */
ob_status dg_confirm(const dg_strong *strong, const dg_view *view, int channel,
                     const dg_hypothesis *guess, const dg_outcome *earlier, dg_outcome *outcome,
                     ob_error *error);

/* Refines the value of a law on all the samples, where holes, rounding or a Jacobian's second term
 * have disturbed the strong modes. */
ob_status dg_polish_law(const dg_strong *strong, int channel, dg_hypothesis *guess,
                        ob_error *error);
