/* Choices of a port that the strong modes cannot show, and near misses. */
#pragma once

#include "diagnose/samples/outcome.h"

/* Sets the port's band edges to those that suit the channel best, and says if they changed. */
ob_status dg_choose_edges(dg_port *port, int channel, const dg_hypothesis *guess, bool *changed,
                          ob_error *error);

/* Tries the formulas for a slope or a normal on the motion, layout and gain of `base`. */
ob_status dg_try_formulas(dg_port *port, int channel, const dg_hypothesis *base,
                          dg_outcome *outcome, ob_error *error);

/* Puts the hypothesis in `best` if it leaves less than half of that one's residual. Offer the
 * simplest first, to a `best` whose residual is INFINITY. */
ob_status dg_offer_near_miss(dg_port *port, int channel, dg_hypothesis guess, dg_outcome *best,
                             ob_error *error);

/* The h0 of a port that takes our noise and the spectrum at the cells' centres, if the input suits
 * that far better than ours; else NULL. For free(). */
ob_status dg_find_centre_sampled(dg_port *port, double complex **h0, ob_error *error);
