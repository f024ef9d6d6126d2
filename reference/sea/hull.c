#include "reference/sea/hull.h"

#include "core/memory.h"
#include "params/surface.h"
#include "reference/sea/schedule.h"
#include "reference/sea/sums.h"
#include "reference/sea/wave.h"

#include <math.h>
#include <stdlib.h>

enum { FORWARD, PORT, VERTICAL, AXES };

typedef struct {
    double heave;
    double up[AXES]; /* a unit vector */
} pose;

struct ref_hull {
    ob_sea_params sea;
    ob_hull_params params;
    ref_components felt;
    ref_vector mooring;
    ref_schedule schedule;
    pose state, target;
};

static bool feels(const ref_hull *hull, const ob_component *wave)
{
    if (hull->params.model == OB_HULL_WATERPLANE)
        return true;
    if (wave->cascade == OB_NO_CASCADE)
        return ref_wave_is_as_long_as(wave, hull->params.beam);
    return wave->cascade < 2 || hull->sea.tiles[wave->cascade] > 5 * hull->params.length;
}

static ob_status keep_felt(ref_hull *hull, const ref_components *list, ob_error *error)
{
    OB_TRY(ref_components_create(list->count, &hull->felt, error));
    hull->felt.count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (feels(hull, &list->items[i]))
            hull->felt.items[hull->felt.count++] = list->items[i];
    return OB_OK;
}

ob_status ref_hull_create(const ob_sea_params *sea, const ref_components *list,
                          const ob_hull_params *params, double x, double y, ref_hull **hull,
                          ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*hull, 1, error));
    **hull = (ref_hull){
        .sea = *sea,
        .params = *params,
        .mooring = {x, y},
        .schedule = ref_schedule_of(params->step_hz, OB_HULL_SPIN_UP_DAMPINGS * params->damping),
    };
    const ob_status status = keep_felt(*hull, list, error);
    if (status != OB_OK)
        ref_hull_destroy(hull);
    return status;
}

void ref_hull_destroy(ref_hull **hull)
{
    if (!*hull)
        return;
    ref_components_free(&(*hull)->felt);
    free(*hull);
    *hull = NULL;
}

/* At so many metres forward and to port of the centre. */
static double height_at(const ref_hull *hull, double forward, double port)
{
    const double heading = hull->params.heading * M_PI / 180;
    ref_site site = ref_site_of(&hull->sea, &hull->felt, hull->mooring, hull->schedule.now);
    site.shift = (ref_vector){forward * sin(heading) - port * cos(heading),
                              forward * cos(heading) + port * sin(heading)};
    return ref_query_point(ref_site_sample, &site, OB_QUERY_ITERATIONS).point.field[OB_HEIGHT];
}

static pose on_plane(double heave, double along, double across)
{
    const double norm = sqrt(along * along + across * across + 1);
    return (pose){heave, {-along / norm, -across / norm, 1 / norm}};
}

static pose five_point_target(const ref_hull *hull)
{
    const double length = hull->params.length, beam = hull->params.beam;
    const double bow = height_at(hull, length / 2, 0), stern = height_at(hull, -length / 2, 0);
    const double port = height_at(hull, 0, beam / 2), starboard = height_at(hull, 0, -beam / 2);
    return on_plane((height_at(hull, 0, 0) + bow + stern + port + starboard) / 5,
                    (bow - stern) / length, (port - starboard) / beam);
}

static double mean_gain(double x)
{
    return x == 0 ? 1 : sin(x) / x;
}

/* By its series where the difference would lose digits. */
static double tilt_gain(double x)
{
    const double xx = x * x;
    if (fabs(x) < 0.25)
        return 1 - xx / 10 * (1 - xx / 28 * (1 - xx / 54 * (1 - xx / 88 * (1 - xx / 130))));
    return 3 * (sin(x) - x * cos(x)) / (x * xx);
}

static pose waterplane_target(const ref_hull *hull)
{
    const double heading = hull->params.heading * M_PI / 180;
    const ref_site site = ref_site_of(&hull->sea, &hull->felt, hull->mooring, hull->schedule.now);
    double heave = 0, along = 0, across = 0;
    for (size_t i = 0; i < hull->felt.count; i++) {
        const ob_component *wave = &hull->felt.items[i];
        const double a = wave->amplitude, f = ref_site_phase(&site, wave, (ref_vector){0, 0});
        const double forward = wave->kx * sin(heading) + wave->ky * cos(heading);
        const double port = wave->ky * sin(heading) - wave->kx * cos(heading);
        const double x = forward * hull->params.length / 2, y = port * hull->params.beam / 2;
        heave += a * cos(f) * mean_gain(x) * mean_gain(y);
        along -= a * sin(f) * forward * tilt_gain(x) * mean_gain(y);
        across -= a * sin(f) * port * mean_gain(x) * tilt_gain(y);
    }
    return on_plane(heave, along, across);
}

static pose target_now(const ref_hull *hull)
{
    return hull->params.model == OB_HULL_WATERPLANE ? waterplane_target(hull)
                                                    : five_point_target(hull);
}

static double angle_between(const double a[AXES], const double b[AXES])
{
    double dot = 0, cross_squared = 0;
    for (int i = 0; i < AXES; i++) {
        const int j = (i + 1) % AXES;
        const double cross = a[i] * b[j] - a[j] * b[i];
        dot += a[i] * b[i];
        cross_squared += cross * cross;
    }
    return atan2(sqrt(cross_squared), dot);
}

static pose mix(pose a, pose b, double share)
{
    const double angle = angle_between(a.up, b.up);
    a.heave += (b.heave - a.heave) * share;
    for (int i = 0; angle != 0 && i < AXES; i++)
        a.up[i] = (a.up[i] * sin((1 - share) * angle) + b.up[i] * sin(share * angle)) / sin(angle);
    return a;
}

void ref_hull_advance(ref_hull *hull, int64_t ticks, double values[OB_HULL_FIELD_COUNT])
{
    /* With no damping there is no spin-up, so every new time starts again at its target. */
    if (ref_schedule_aim(&hull->schedule, ticks))
        hull->state = hull->target = target_now(hull);
    for (double seconds = 0; ref_schedule_step(&hull->schedule, &seconds);) {
        const double dampings = seconds / hull->params.damping, closed = -expm1(-dampings);
        const pose next = target_now(hull);
        hull->state = mix(hull->state, mix(hull->target, next, 1 / closed - 1 / dampings), closed);
        hull->target = next;
    }
    const double *up = hull->state.up;
    values[OB_HULL_HEAVE] = hull->state.heave;
    values[OB_HULL_PITCH] = atan2(-up[FORWARD], up[VERTICAL]) * 180 / M_PI;
    values[OB_HULL_ROLL] = atan2(-up[PORT], up[VERTICAL]) * 180 / M_PI;
}
