/* The device's own functions of a breaker's section and of the foam's pattern, which a renderer
 * calls in its kernels, evaluated for the host. docs/models/surf.md defines them. */
#ifndef OB_SURF_SECTION_H
#define OB_SURF_SECTION_H

#include "cl/device.h"
#include "params/run.h"

typedef struct {
    double origin[3]; /* towards the land, along the crest and up */
    double height, phase;
} ob_breaker;

typedef struct {
    ob_breaker before, front, after;
    double u;                /* for the point, its slope and the normal */
    double x, branch, steps; /* for the inverse */
    double material[2], turn, centre[2];
} ob_section_query;

typedef struct {
    double point[2], slope[2], inverse, landing, normal[3], pattern[2];
} ob_section_answer;

ob_status ob_surf_query_sections(ob_device *device, ob_precision precision, int count,
                                 const ob_section_query *queries, ob_section_answer *answers,
                                 ob_error *error);

#endif
