/* Twiddle tables, computed in double: n complex values each, as (real, imaginary) pairs. */
#pragma once

#include "fft/planner.h"

/* Entry j is j/n of a turn. */
void ob_twiddles_roots(int n, double *table);

/* For the stage of each span, entry r span + k is r k/(radix span) of a turn, for r from 1. */
void ob_twiddles_by_stage(int n, ob_fft_radices radices, double *table);
