/* What the ensemble's host code and its kernel both read. */
#ifndef OB_SEA_ENSEMBLE_LAYOUT_H
#define OB_SEA_ENSEMBLE_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/surface.h>
#endif

enum { BINS_PER_SIGMA = 8, ELEVATION_BINS = 128, CREST_BINS = 64 };
OB_SAME_VALUE(BINS_PER_SIGMA, OB_BINS_PER_SIGMA);
OB_SAME_VALUE(ELEVATION_BINS, OB_ELEVATION_BINS);
OB_SAME_VALUE(CREST_BINS, OB_CREST_BINS);

/* A member has the bins of elevation and then those of crests. */
enum { MEMBER_BINS = ELEVATION_BINS + CREST_BINS };

#endif
