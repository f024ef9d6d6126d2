/* The device's own functions of a breaker's section and of the foam's pattern, which a renderer
 * calls in its kernels, evaluated for the host. docs/models/surf.md defines them. */
#pragma once

#include "cl/device.h"
#include "params/run.h"
#include "surf/layout.h"

ob_status ob_surf_query_sections(ob_device *device, ob_precision precision, int count,
                                 const ob_section_query *queries, ob_section_answer *answers,
                                 ob_error *error);
