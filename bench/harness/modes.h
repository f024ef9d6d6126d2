#ifndef OB_HARNESS_MODES_H
#define OB_HARNESS_MODES_H

#include "reference/sea/reference.h"

/* The reference's V and h0 of one cascade, for every kind of `waves`. Those of a direct sum are its
 * waves placed on the lattice, whose transform is the sum. */
ob_status reference_modes(const ob_sea_params *params, int cascade, double *variance,
                          double complex *h0, ob_error *error);

#endif
