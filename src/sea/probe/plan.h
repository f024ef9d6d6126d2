/* From the probes' options to their theory and their list of waves. */
#pragma once

#include "params/probe_options.h"
#include "sea/probe/instrument.h"

typedef enum { OB_FROM_TILES, OB_FROM_RECORD, OB_FROM_COMPONENTS, OB_FROM_REGULAR } ob_wave_source;

/* Users' names for the values above. */
extern const char *const ob_wave_source_names[];

typedef struct {
    const ob_probe_settings *chosen; /* borrowed, like the next */
    const ob_sea_params *params;
    ob_wave_source source;
    ob_design_params design; /* its cut-off is known once the waves are */
    bool has_hull, has_focus;
    ob_hull_params hull;
    ob_focus focus;
    double duration; /* s, from the earliest time to the latest */
    double period;   /* s, after which the sea repeats; 0 if that is not known */

    /* From ob_probe_plan_waves(). */
    ob_components waves;
    ob_stream_wave stream;
    double hs; /* before any focusing; of a regular wave, its height */
} ob_probe_plan;

/* Checks the options against each other and the sea. `duration` is from the earliest time that will
 * be read to the latest. */
ob_status ob_probe_plan_read(const ob_probe_settings *chosen, const ob_sea_params *params,
                             double duration, const ob_warnings *warnings, ob_probe_plan *plan,
                             ob_error *error);

/* Whether the waves are the modes of a sea on a device. */
bool ob_probe_plan_needs_sea(const ob_probe_plan *plan);

/* Such a sea, for its h0 alone. */
ob_status ob_probe_plan_create_sea(const ob_probe_plan *plan, ob_device *device,
                                   ob_precision precision, ob_sea **sea, ob_error *error);

/* Makes the waves; `sea` may be NULL unless they need it. After a change of the params' seed it may
 * be called again. Free the plan even after a failure. */
ob_status ob_probe_plan_waves(ob_probe_plan *plan, ob_sea *sea, const ob_warnings *warnings,
                              ob_error *error);
void ob_probe_plan_free(ob_probe_plan *plan);

/* Fills in the members of a setup that the plan decides, which then borrows from it. */
void ob_probe_plan_apply(const ob_probe_plan *plan, ob_instrument_setup *setup);

/* advice.c: warns where the theory, the hull or the levels do not suit the plan's waves. */
void ob_probe_plan_advise(const ob_probe_plan *plan, const ob_site *sites, size_t site_count,
                          const ob_warnings *warnings);
