/* The surf's kernels against its reference. */
#ifndef OB_BENCH_MODELS_SURF_CHECKS_H
#define OB_BENCH_MODELS_SURF_CHECKS_H

#include "harness/rows.h"
#include "reference/surf/surf.h"
#include "surf/surf.h"

typedef struct {
    bool is_measured;
    double severity; /* the share of the tolerance that was used */
    ob_norms norms;
    ob_tolerance tolerance;
    int width;
} surf_finding;

/* The worst step so far, for each field. Start from a zeroed one. */
typedef struct {
    surf_finding fields[OB_SURF_FIELD_COUNT];
} surf_findings;

/* A row for each field that was measured, under its stage. */
void surf_findings_add_rows(const surf_findings *findings, check_rows *rows);

enum { SURF_WATER_PLANES = 4 };

/* Follows a surf from step to step, and repeats each stage from the device's own input. */
typedef struct {
    ob_shore *shore;
    ob_surf *surf;
    ob_format format;
    ref_surf reference;
    double *water[SURF_WATER_PLANES]; /* in the order of ref_surf_water */
    double *actual[OB_SURF_FIELD_COUNT], *expected[OB_SURF_FIELD_COUNT];
} surf_checker;

/* Takes in the surf's present fields. Close also follows a failure. */
ob_status surf_checker_open(surf_checker *checker, ob_shore *shore, ob_surf *surf,
                            const double *bed, ob_error *error);
void surf_checker_close(surf_checker *checker);

/* Call it after each step of the surf, while the shore still has that step's water. */
ob_status surf_checker_compare(surf_checker *checker, surf_findings *findings, ob_error *error);

/* Made-up bores from each of the four sides, which take every branch of every stage. */
ob_status surf_check_bores(ob_device *device, const ob_shore_config *config,
                           surf_findings *findings, ob_error *error);

/* The section, its inverse, landing point and normal, and the pattern's look-up. */
ob_status surf_check_sections(ob_device *device, ob_precision precision, check_rows *rows,
                              ob_error *error);

static inline ob_format surf_format(ob_precision precision)
{
    return precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
}

#endif
