/* One sea under many seeds, each reduced on the device: docs/models/surface.md. */
#pragma once

#include "sea/ensemble/tally.h"
#include "sea/sea.h"

typedef struct ob_ensemble ob_ensemble;

/* The members that are queued between two waits for the device. */
enum { OB_ENSEMBLE_BLOCK = 64 };

/* What all members share. */
typedef struct {
    double sigma; /* m */
    ob_crest_axis axis;
} ob_ensemble_scale;

/* Borrows the sea, which must outlive the ensemble and keep its state. */
ob_status ob_ensemble_create(ob_sea *sea, ob_ensemble **ensemble, ob_error *error);
void ob_ensemble_destroy(ob_ensemble **ensemble);

ob_ensemble_scale ob_ensemble_get_scale(const ob_ensemble *ensemble);

/* Runs up to a block of members from `first` on, and gives the sea its own seed again. */
ob_status ob_ensemble_run(ob_ensemble *ensemble, int first, int count, ob_member *members,
                          ob_error *error);

/* Adds any range of members to the tally. */
ob_status ob_ensemble_tally(ob_ensemble *ensemble, int first, int count, ob_tally *tally,
                            ob_error *error);

/* The latest member's N x N elevations, [y][x]: doubles from fp64 kernels, else floats. */
ob_status ob_ensemble_read_elevation(ob_ensemble *ensemble, void *samples, ob_error *error);
