#include "reference/optics/beach/coast.h"

#include "core/memory.h"
#include "reference/optics/patterns.h"
#include "reference/surf/lanes.h"

#include <stdlib.h>

#define OFFSHORE_SLOPE 0.065

/* Fresh foam heaps up on the water. */
static double foamy_level(const ref_beach *beach, int cell, ref_pair at)
{
    const double depth = beach->depth[cell];
    const double lumps = 0.3 + ref_pattern_mottle((ref_vec3){1.3 * at.x, 1.3 * at.y, 0}, 0, 3, 60);
    return beach->bed[cell] + depth +
           ref_clamp(beach->surf[OB_SURF_FOAM_FRESH][cell], 0, 1) * fmin(depth, 0.35) * lumps;
}

static void add_front(ref_coast *coast, int cell, double x, int front, double share)
{
    static const ob_surf_field fields[REF_CREST_MAPS] = {
        OB_SURF_FRONT_POSITION, OB_SURF_FRONT_HEIGHT, OB_SURF_FRONT_BASE, OB_SURF_FRONT_PHASE};
    const double *const *surf = coast->beach->surf;
    const double phase = surf[OB_SURF_FRONT_PHASE][front];
    const double nearness = 1 - ref_square((x - surf[OB_SURF_FRONT_POSITION][front]) / 6);
    if (phase <= 0 || phase >= 1 || nearness <= 0)
        return;
    const double weight = share * ref_smoothstep(0, 0.2, phase) *
                          (1 - ref_smoothstep(0.85, 1, phase)) * nearness * nearness;
    coast->presence[cell] += weight;
    for (int k = 0; k < REF_CREST_MAPS; k++)
        coast->crest[k][cell] += weight * surf[fields[k]][front];
}

static double tent(const ref_lanes *lanes, int lane, double y)
{
    return fmax(0, 1 - fabs(y - ref_lanes_along(lanes, lane)) / fmax(1.5, lanes->spacing));
}

static void smooth_fronts(ref_coast *coast, const ref_lanes *lanes, int row)
{
    const ref_lattice *lattice = &coast->lattice;
    const double y = lattice->y0 + row * lattice->dy;
    double total = 0;
    for (int lane = 0; lane < lanes->count; lane++)
        total += tent(lanes, lane, y);
    for (int front = 0; front < lanes->count * OB_SURF_SLOTS; front++) {
        const double share = tent(lanes, front / OB_SURF_SLOTS, y) / total;
        for (int i = 0; share > 0 && i < lattice->nx; i++)
            add_front(coast, row * lattice->nx + i, lattice->x0 + i * lattice->dx, front, share);
    }
}

ob_status ref_coast_init(ref_coast *coast, const ref_beach *beach, ob_error *error)
{
    const ob_surf_params *params = &beach->params;
    *coast = (ref_coast){.beach = beach, .lattice = ref_lattice_of(params)};
    OB_TRY(ob_surf_params_check(params, error));
    if (params->sea != OB_SHORE_EAST)
        return OB_FAIL(error, OB_BAD_INPUT, "a picture of the shore needs the sea in the east");
    const int cells = params->nx * params->ny;
    OB_TRY(OB_ALLOCATE(coast->tables, 1, error));
    OB_TRY(OB_ALLOCATE(coast->level, cells, error));
    OB_TRY(OB_ALLOCATE(coast->presence, cells, error));
    for (int k = 0; k < REF_CREST_MAPS; k++)
        OB_TRY(OB_ALLOCATE(coast->crest[k], cells, error));

    ref_tables_fill(coast->tables);
    for (int cell = 0; cell < cells; cell++)
        coast->level[cell] = foamy_level(beach, cell, ref_lattice_centre(&coast->lattice, cell));
    const ref_lanes lanes = ref_lanes_of(params);
    for (int row = 0; row < params->ny; row++)
        smooth_fronts(coast, &lanes, row);
    return OB_OK;
}

void ref_coast_release(ref_coast *coast)
{
    free(coast->tables);
    free(coast->level);
    free(coast->presence);
    for (int k = 0; k < REF_CREST_MAPS; k++)
        free(coast->crest[k]);
    *coast = (ref_coast){0};
}

double ref_coast_fold(const ref_coast *coast, double y)
{
    const ref_lattice *lattice = &coast->lattice;
    const double south = lattice->y0 - lattice->dy / 2, length = lattice->ny * lattice->dy;
    return south + fabs(remainder(y - south, 2 * length));
}

double ref_coast_sample(const ref_coast *coast, const double *values, ref_vec3 at)
{
    return ref_lattice_sample(&coast->lattice, values,
                              (ref_pair){at.x, ref_coast_fold(coast, at.y)});
}

double ref_coast_surf(const ref_coast *coast, ob_surf_field field, ref_vec3 at)
{
    return ref_coast_sample(coast, coast->beach->surf[field], at);
}

static double beyond_grid(const ref_coast *coast, ref_vec3 at)
{
    return fmax(0, at.x - ref_lattice_centre(&coast->lattice, coast->lattice.nx - 1).x);
}

double ref_coast_bed(const ref_coast *coast, ref_vec3 at)
{
    return ref_coast_sample(coast, coast->beach->bed, at) - OFFSHORE_SLOPE * beyond_grid(coast, at);
}

double ref_coast_depth(const ref_coast *coast, ref_vec3 at)
{
    return ref_coast_sample(coast, coast->beach->depth, at) +
           OFFSHORE_SLOPE * beyond_grid(coast, at);
}

double ref_coast_level(const ref_coast *coast, ref_vec3 at)
{
    return ref_coast_sample(coast, coast->level, at) *
           (1 - ref_smoothstep(0, 20, beyond_grid(coast, at)));
}
