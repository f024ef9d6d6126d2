/* The channels of one frame, each with its relation to the height. */
#pragma once

#include "diagnose/physics/relation.h"

typedef struct {
    dg_survey *survey;
    dg_relation relations[OB_MAX_CHANNELS];
    unsigned known;  /* the channels whose field and sign are clear, a bit each */
    unsigned failed; /* those that do not follow from the height */
} dg_frame_relations;

/* Reports what the places and signs of the known channels say, and tells the survey its axes. */
void dg_name_axes(dg_frame_relations *fields);

/* Looks among the failed channels for those that hold once H(-k) is let differ from conj H(k), and
 * reports them. */
ob_status dg_find_mixing(dg_frame_relations *fields, int frame, ob_error *error);
