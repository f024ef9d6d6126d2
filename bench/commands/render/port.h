/* Someone else's textures, drawn by our kernels beside our own sea. */
#pragma once

#include "diagnose/files.h"
#include "io/picture.h"
#include "models/optics/sea.h"

/* The files must have the scenario's N and times, and hold a height. Release the cascades also
 * after a failure. */
ob_status render_port_read(const dg_file_settings *given, const ob_text_list *sources,
                           const ob_scenario *scenario, dg_cascades *port, ob_error *error);

/* The picture is twice as wide as the sea's: the port is on the left. */
ob_status render_port_draw(const dg_cascades *port, int frame, const render_sea *drawn,
                           const ob_sea_params *sea, ob_picture *picture, ob_error *error);
