/* A scene for the dispersive model: its sweeps, its zones and the waves that they make. */
#pragma once

#include "models/shore/scene.h"

/* Of the dispersive model's own waves, in rad/m. */
double shore_wavenumber(double omega, double depth);

/* What the solve for the pressure usually needs on this grid. */
int shore_usual_sweeps(const ob_shore_grid *grid);

/* Once the sides and the incident waves are known. Adds cells beyond the incident side and the open
 * ones, and turns them into zones with walls behind. Long waves and tides keep their sides. */
ob_status shore_scene_disperse(shore_scene *scene, const ob_warnings *warnings, ob_error *error);

/* The steps of that. spectrum.c lists the series' waves, the strongest first, for a record that is
 * calm for `calm` seconds before it and twice that after. */
ob_status shore_list_series_waves(const ob_level_series *series, double highest_omega, double calm,
                                  shore_wave **waves, size_t *count, double *variance,
                                  ob_error *error);

/* margins.c adds so many cells beyond each side of the parent. Over the first `apron` of them
 * beyond the incident side, the wet bed goes over to that side's mean depth. */
ob_status shore_add_margins(shore_scene *scene, const int cells[OB_SHORE_SIDE_COUNT], int apron,
                            ob_error *error);
