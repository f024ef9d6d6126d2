/* Two dumps of one scenario, opened and checked, and what there is to compare in them. */
#pragma once

#include "commands/compare/planes.h"
#include "models/sea/surface/tolerance.h"
#include "params/surface_options.h"
#include "scenario/dump/file.h"

typedef struct {
    ob_h5_reader *files[SIDES];
    ob_scenario *scenarios[SIDES]; /* of a sea; else NULL */
    json_t *scenario;              /* of any model */
    double *times;                 /* of another model */
    size_t frames;                 /* how many of those */
    ob_h5_layout layout;           /* every variable that a dump of this scenario can have */
    ob_surface_settings surface;   /* if both files have one */
    ob_surface_sizes sizes;        /* likewise; of OLD's sea */
    int count;
    quantity quantities[OB_H5_MAX_VARIABLES]; /* those that both files have */
    json_t *missing;                          /* names that OLD has and NEW lacks */
    json_t *left_out;                         /* names that only NEW has, or that are not ours */
} dump_pair;

/* Fills a zeroed pair, which is to be closed also after a failure. */
ob_status dump_pair_open(const char *const paths[SIDES], dump_pair *pair, ob_error *error);
void dump_pair_close(dump_pair *pair);

double dump_pair_seconds(const dump_pair *pair, int frame);

/* Takes the quantity in if both files have all its parts, which must have their shapes. Fills in
 * its formats, and a name that is left empty. */
ob_status dump_pair_offer(dump_pair *pair, quantity found, ob_error *error);

/* models.c: the quantities of a model other than the sea, whose files describe themselves. */
ob_status dump_pair_take_model(dump_pair *pair, ob_error *error);

/* scenarios.c: OB_BAD_INPUT, with the keys that differ, unless the seas and their instants are the
 * same. A system's name and the place of a spectrum file are no difference; the spectrum itself is.
 */
ob_status compare_scenarios(const ob_scenario *old, const ob_scenario *new, ob_error *error);
