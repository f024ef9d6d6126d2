/* Streaming the combined surface from the device or the reference into a dump. */
#ifndef OB_BENCH_MODELS_SEA_SURFACE_DUMP_H
#define OB_BENCH_MODELS_SEA_SURFACE_DUMP_H

#include "models/sea/dump.h"
#include "scenario/dump/surface.h"

typedef struct {
    ob_surface_settings settings; /* resolved */
    unsigned fields;              /* an OB_SURFACE_BIT for each */

    /* Sums over all frames and samples, set by writing when both Jacobians are among the fields. */
    double jacobian_squares;   /* of J - 1 */
    double difference_squares; /* of the finite-difference J less the spectral one */
} dump_surface;

/* `names` is the value of --surface-fields, or NULL for all that the layout allows. */
ob_status dump_surface_choose_fields(dump_surface *surface, const char *names, ob_layout layout,
                                     ob_error *error);

/* What writing needs of host memory, whatever the number of frames. */
size_t dump_surface_host_bytes(const dump_surface *surface, const ob_sea_params *params,
                               bool with_reference);

/* From the sea, or from the reference if that is NULL. */
ob_status dump_surface_write(dump_surface *surface, const dump_source *source, ob_sea *sea,
                             ob_error *error);

void dump_surface_summarise(const dump_surface *surface, cli_report *report);

#endif
