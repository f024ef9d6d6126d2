#include "reference/sea/geometry.h"

#include "params/surface.h"

#include <math.h>

/* The 1 is added last, so that a calm sea's departure from it is rounded only once. */
double ref_determinant(double xx, double xy, double yx, double yy)
{
    return 1 + (xx + yy + (xx * yy - xy * yx));
}

double ref_point_jacobian(const ref_point *point)
{
    const double *f = point->field;
    return ref_determinant(f[OB_DISP_XX], f[OB_DISP_XY], f[OB_DISP_XY], f[OB_DISP_YY]);
}

double ref_point_min_stretch(const ref_point *point)
{
    const double xx = point->field[OB_DISP_XX], yy = point->field[OB_DISP_YY];
    return 1 + ((xx + yy) / 2 - hypot((xx - yy) / 2, point->field[OB_DISP_XY]));
}

/* The cross product of the surface's tangents along x and y. */
void ref_point_normal(const ref_point *point, double normal[3])
{
    const double *f = point->field;
    const double x = f[OB_DISP_XY] * f[OB_SLOPE_Y] - (1 + f[OB_DISP_YY]) * f[OB_SLOPE_X];
    const double y = f[OB_DISP_XY] * f[OB_SLOPE_X] - (1 + f[OB_DISP_XX]) * f[OB_SLOPE_Y];
    const double z = ref_point_jacobian(point), length = sqrt(x * x + y * y + z * z);
    normal[0] = length == 0 ? 0 : x / length;
    normal[1] = length == 0 ? 0 : y / length;
    normal[2] = length == 0 ? 1 : z / length;
}

static double stretch_along(ref_vector step, const ref_point *from, const ref_point *to)
{
    const double gained = (to->field[OB_DISP_X] - from->field[OB_DISP_X]) * step.x +
                          (to->field[OB_DISP_Y] - from->field[OB_DISP_Y]) * step.y;
    return 1 +
           gained / (step.x * step.x + step.y * step.y + OB_QUERY_SHORT_STEP * OB_QUERY_SHORT_STEP);
}

ref_query ref_query_point(ref_sampler *sample, const void *context, int iterations)
{
    ref_query query = {.point = sample(context, (ref_vector){0, 0}), .min_stretch = INFINITY};
    for (int i = 0; i < iterations; i++) {
        const ref_vector next = {-query.point.field[OB_DISP_X], -query.point.field[OB_DISP_Y]};
        const ref_vector step = {next.x - query.offset.x, next.y - query.offset.y};
        const ref_point there = sample(context, next);
        query = (ref_query){next, there,
                            fmin(query.min_stretch, stretch_along(step, &query.point, &there))};
    }
    query.min_stretch = fmin(query.min_stretch, ref_point_min_stretch(&query.point));
    return query;
}
