#include "reference/optics/beach/passes.h"
#include "reference/optics/patterns.h"
#include "reference/surf/maps.h"

#define PATCH 2.0      /* m, of the squares that do not spin */
#define LACE_SCALE 1.6 /* cells to the metre */
#define MEAN_LACE 0.4

/* `map` is the first of a map's fields: its offset along x and y, and its turn. */
static double carried_lace(const ref_coast *coast, ob_surf_field map, double shift, ref_vec3 point,
                           double lift, double width)
{
    const ref_pair mapped = {point.x + lift + ref_coast_surf(coast, map, point),
                             ref_coast_fold(coast, point.y) +
                                 ref_coast_surf(coast, map + 1, point)};
    const double turn = ref_coast_surf(coast, map + 2, point);
    double sum = 0;
    for (int north = 0; north < 2; north++)
        for (int east = 0; east < 2; east++) {
            const ref_pair corner = {PATCH * (floor(mapped.x / PATCH) + east),
                                     PATCH * (floor(mapped.y / PATCH) + north)};
            const ref_pair read = ref_map_unturn(mapped, corner, turn);
            const ref_vec3 at = {LACE_SCALE * read.x + shift, LACE_SCALE * read.y + shift, 0};
            sum += (1 - fabs(mapped.x - corner.x) / PATCH) *
                   (1 - fabs(mapped.y - corner.y) / PATCH) *
                   ref_pattern_lace(at, LACE_SCALE * width);
        }
    return sum;
}

double ref_beach_foam(const ref_coast *coast, ref_vec3 point, double lift, double spume,
                      double width)
{
    const double cover = 2 * ref_coast_surf(coast, OB_SURF_FOAM_FRESH, point) +
                         1.2 * ref_coast_surf(coast, OB_SURF_FOAM_FILM, point) +
                         1.5 * ref_coast_surf(coast, OB_SURF_FOAM_REMNANT, point) + spume;
    const double amount = -1.15 * expm1(-cover);
    if (amount < 1e-4)
        return 0;
    const double a = carried_lace(coast, OB_SURF_MAP_A_X, 0, point, lift, width);
    const double b = carried_lace(coast, OB_SURF_MAP_B_X, 17, point, lift, width);
    const double weight = ref_coast_surf(coast, OB_SURF_MAP_WEIGHT, point);
    /* A plain blend would lose contrast while both maps count. */
    const double threads =
        MEAN_LACE + (ref_mix(b, a, weight) - MEAN_LACE) / hypot(weight, 1 - weight);
    return fmin(ref_pattern_white(amount, threads, LACE_SCALE * width), 1);
}
