/* The inside of an oceanbench_sea. */
#pragma once

#include "api/boundary.h"
#include "sea/surface/points.h"

struct oceanbench_sea {
    ob_api_description description;
    ob_api_state state;
    ob_device *device;
    ob_sea *sea;
    bool has_given_h0;
    long changes;   /* of the state or h0, so far */
    bool has_frame; /* of the present state */
    int64_t ticks;  /* of that frame */

    /* Queries share these, which are made when first needed in each state. */
    ob_points *points;
    ob_sea *derivative;
    bool derivative_is_current; /* it holds the frame at `ticks` */
};

static inline bool ob_api_is_double(const oceanbench_sea *sea)
{
    return sea->description.info.precision == OCEANBENCH_FP64;
}

ob_status ob_api_open_device(const oceanbench_params *params, ob_device **device, ob_error *error);

/* Notes that the sea holds the frame at that time. */
void ob_api_note_frame(oceanbench_sea *sea, int64_t ticks);
ob_status ob_api_require_frame(const oceanbench_sea *sea, ob_error *error);

/* Drops what belongs to the state that has just been replaced. */
void ob_api_note_change(oceanbench_sea *sea);

/* advice.c: whether the grid, or a record of that duration, can hold the spectrum. */
ob_status ob_api_advise_on_grid(ob_sea *sea, const ob_sea_params *params,
                                const oceanbench_params *caller, ob_error *error);
ob_status ob_api_advise_on_record(const ob_sea_params *params, double duration,
                                  const ob_warnings *warnings, ob_error *error);
