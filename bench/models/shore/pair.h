/* A device's shore and the reference's, taking the same steps. */
#ifndef OB_BENCH_MODELS_SHORE_PAIR_H
#define OB_BENCH_MODELS_SHORE_PAIR_H

#include "harness/rows.h"
#include "models/shore/faults.h"
#include "models/shore/tolerance.h"
#include "reference/shore/shore.h"
#include "shore/shore.h"

/* A generous count of what the reference keeps. */
enum { SHORE_REFERENCE_CELL_BYTES = 256 };

typedef struct {
    ob_device *device;
    ob_shore_config config;
    const ob_shore_params *params;
    int fault; /* the device's alone */
} shore_subject;

typedef struct {
    shore_subject subject;
    ob_shore_scales scales;
    ob_shore *shore;
    ref_shore *reference;
    ob_shore_clock clock;
    double *actual, *expected; /* with room for either grid */
} shore_pair;

extern const char *const shore_grid_names[OB_SHORE_MAX_GRIDS];

/* In front of the names of a grid's fields. */
extern const char *const shore_grid_prefixes[OB_SHORE_MAX_GRIDS];

size_t shore_cell_count(const ob_shore_params *params, ob_shore_grid_id grid);
size_t shore_most_cells(const ob_shore_params *params);
ob_format shore_format(const ob_shore_config *config);

/* OB_TOO_LARGE unless the host can hold a reference. */
ob_status shore_reference_create(const ob_shore_params *params, ref_shore **created,
                                 ob_error *error);

/* Close also follows a failure. */
ob_status shore_pair_open(const shore_subject *subject, shore_pair *pair, ob_error *error);
void shore_pair_close(shore_pair *pair);

/* The device chooses one step towards `time`, as in any run, and the reference takes it too. */
ob_status shore_pair_step(shore_pair *pair, double time, ob_error *error);

/* A row for each field of the grid's state. */
ob_status shore_pair_compare(shore_pair *pair, ob_shore_grid_id grid, const char *stage,
                             ob_shore_span span, check_rows *rows, ob_error *error);

/* A row for each volume of the grid's ledger. */
ob_status shore_pair_compare_ledgers(shore_pair *pair, ob_shore_grid_id grid, const char *stage,
                                     ob_shore_span span, check_rows *rows, ob_error *error);

/* What a ledger leaves unexplained, in m^3. */
double shore_ledger_residual(const ob_shore_ledger *ledger);

#endif
