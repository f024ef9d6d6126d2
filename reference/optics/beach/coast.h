/* The beach's maps, continued beyond its grid. */
#pragma once

#include "reference/optics/beach/beach.h"
#include "reference/optics/beach/tables.h"
#include "reference/surf/lattice.h"

enum { REF_CREST_POSITION, REF_CREST_HEIGHT, REF_CREST_BASE, REF_CREST_PHASE, REF_CREST_MAPS };

typedef struct {
    const ref_beach *beach;
    ref_lattice lattice;
    double *level, *presence, *crest[REF_CREST_MAPS];
    ref_tables *tables;
} ref_coast;

/* Borrows the beach. Release after a failure too. */
ob_status ref_coast_init(ref_coast *coast, const ref_beach *beach, ob_error *error);
void ref_coast_release(ref_coast *coast);

/* y, mirrored in the south and north walls until it lies between them. */
double ref_coast_fold(const ref_coast *coast, double y);

/* The point's z is ignored in all of these. */
double ref_coast_sample(const ref_coast *coast, const double *values, ref_vec3 at);
double ref_coast_surf(const ref_coast *coast, ob_surf_field field, ref_vec3 at);
double ref_coast_bed(const ref_coast *coast, ref_vec3 at);
double ref_coast_depth(const ref_coast *coast, ref_vec3 at);
double ref_coast_level(const ref_coast *coast, ref_vec3 at);
