/* The shapes that `tune` tries. The two passes hardly affect each other, so each is searched with
 * the other held, and the tile that joins them last. */
#pragma once

#include "sea/tuning.h"

typedef enum { SEARCH_COLUMNS, SEARCH_ROWS, SEARCH_TILE, SEARCH_COUNT } search_step;

extern const char *const search_step_names[SEARCH_COUNT];

enum { MAX_CANDIDATES = 24 };

/* `best` comes first, and the others differ from it in that step's part alone. All fit the limits
 * as they are. */
int tune_candidates(search_step step, ob_shape shape, int n, const ob_fft_limits *limits,
                    const ob_fused_tuning *best, ob_fused_tuning candidates[MAX_CANDIDATES]);

bool tunings_equal(const ob_fused_tuning *a, const ob_fused_tuning *b);
