/* One prescribed water for each test, on the usual device. */
#pragma once

#include "core/memory.h"
#include "models/surf/prescribed.h"
#include "shore/fixture.h"

/* Replaces the last one. */
surf_prescribed *fixture_prescribe(surf_prescription plan);

/* Steps with the formula's water. */
void fixture_run(surf_prescribed *prescribed, double seconds);

/* The same, but quicker, for water that never changes. */
void fixture_hold(surf_prescribed *prescribed, double seconds);

/* Valid until the same field is read again. */
const double *fixture_read(ob_surf *surf, ob_surf_field field);

typedef struct {
    ob_shore_case preset;
    ob_shore *shore;
    ob_surf_params params;
    ob_surf *surf; /* left to the test to create */
} fixture_coast;

/* A preset without its child. */
fixture_coast fixture_open_coast(ob_shore_preset preset, double coarsen);
void fixture_close_coast(fixture_coast *coast);
