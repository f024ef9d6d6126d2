#include "sea/probe/hull.h"

#include "core/memory.h"
#include "sea/probe/selection.h"

#include <math.h>
#include <stdlib.h>

#define DEGREE (M_PI / 180)

enum { CENTRE, BOW, STERN, PORT, STARBOARD, HULL_POINTS };
enum { FORWARD, TO_PORT, VERTICAL, AXES };
enum { MOST_HEIGHTS = 1 << 19, UNREPORTED = -1 };

typedef struct {
    double heave, up[AXES];
} pose;

typedef struct {
    double seconds; /* since the step before; infinite on starting again */
    long reported;  /* which of the requested times it ends at */
} step;

struct ob_hulls {
    ob_sampler *samplers[AXES]; /* five points need only the first */
    ob_hull_params params;
    size_t count;
    ob_site *sites;
    pose *states, *targets;
    bool has_started;
    int64_t now;

    /* Steps wait here, so that the device gets many at once. */
    size_t queued, capacity;
    step *steps;
    int64_t *ticks;
    double *heights;
};

static ob_status feel_five_points(ob_hulls *hulls, ob_instrument_setup setup,
                                  const ob_components *list, ob_components *felt, ob_error *error)
{
    const ob_hull_params *hull = &hulls->params;
    const double ahead[HULL_POINTS] = {[BOW] = hull->length / 2, [STERN] = -hull->length / 2};
    const double aport[HULL_POINTS] = {[PORT] = hull->beam / 2, [STARBOARD] = -hull->beam / 2};
    const double east = sin(hull->heading * DEGREE), north = cos(hull->heading * DEGREE);
    setup.site_count *= HULL_POINTS;
    OB_TRY(OB_ALLOCATE(hulls->sites, setup.site_count, error));
    for (size_t i = 0; i < setup.site_count; i++) {
        const size_t point = i % HULL_POINTS;
        hulls->sites[i] = (ob_site){setup.sites[i / HULL_POINTS].probe,
                                    ahead[point] * east - aport[point] * north,
                                    ahead[point] * north + aport[point] * east};
    }
    setup.sites = hulls->sites;
    OB_TRY(ob_select_felt(setup.params, list, hull, felt, error));
    return ob_sampler_create(&setup, felt, OB_READ_HEIGHTS, &hulls->samplers[0], error);
}

/* What a line of 2 x radians keeps of a wave's height, or of its slope. */
static double kept_share(double x, bool of_slope)
{
    if (!of_slope)
        return x == 0 ? 1 : sin(x) / x;
    if (fabs(x) > 0.5)
        return 3 * (sin(x) - x * cos(x)) / (x * x * x);
    double sum = 1;
    for (int n = 7; n > 0; n--)
        sum = 1 - sum * x * x / (2 * n * (2 * n + 3));
    return sum;
}

/* The plane's two slopes and its height are each the height of a linear sea: the same waves, with
 * other amplitudes, and for a slope a quarter of a turn ahead. */
static ob_status feel_waterplane(ob_hulls *hulls, ob_instrument_setup setup,
                                 const ob_components *list, ob_components *felt, ob_error *error)
{
    const ob_hull_params *hull = &hulls->params;
    const double east = sin(hull->heading * DEGREE), north = cos(hull->heading * DEGREE);
    setup.design.theory = OB_THEORY_LINEAR;
    OB_TRY(ob_components_allocate(list->count, felt, error));
    for (int axis = 0; axis < AXES; axis++) {
        for (size_t i = 0; i < list->count; i++) {
            ob_component *wave = &felt->items[i];
            *wave = list->items[i];
            const double k[AXES] = {wave->kx * east + wave->ky * north,
                                    wave->ky * east - wave->kx * north, 1};
            wave->amplitude *= k[axis] *
                               kept_share(k[FORWARD] * hull->length / 2, axis == FORWARD) *
                               kept_share(k[TO_PORT] * hull->beam / 2, axis == TO_PORT);
            wave->phase += axis == VERTICAL ? 0 : M_PI_2;
        }
        OB_TRY(ob_sampler_create(&setup, felt, OB_READ_HEIGHTS, &hulls->samplers[axis], error));
    }
    return OB_OK;
}

static ob_status build(ob_hulls *hulls, const ob_instrument_setup *setup, const ob_components *list,
                       ob_components *felt, ob_error *error)
{
    hulls->capacity = MOST_HEIGHTS / (HULL_POINTS * hulls->count) + 1;
    OB_TRY(OB_ALLOCATE(hulls->states, hulls->count, error));
    OB_TRY(OB_ALLOCATE(hulls->targets, hulls->count, error));
    OB_TRY(OB_ALLOCATE(hulls->steps, hulls->capacity, error));
    OB_TRY(OB_ALLOCATE(hulls->ticks, hulls->capacity, error));
    OB_TRY(OB_ALLOCATE(hulls->heights, hulls->capacity * HULL_POINTS * hulls->count, error));
    switch (hulls->params.model) {
    case OB_HULL_FIVE_POINT:
        break;
    case OB_HULL_WATERPLANE:
        return feel_waterplane(hulls, *setup, list, felt, error);
    }
    return feel_five_points(hulls, *setup, list, felt, error);
}

ob_status ob_hulls_create(const ob_instrument_setup *setup, const ob_components *list,
                          ob_hulls **hulls, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*hulls, 1, error));
    **hulls = (ob_hulls){.params = *setup->hull, .count = setup->site_count};
    ob_components felt = {0};
    const ob_status status = build(*hulls, setup, list, &felt, error);
    ob_components_free(&felt);
    if (status != OB_OK)
        ob_hulls_destroy(hulls);
    return status;
}

void ob_hulls_destroy(ob_hulls **hulls)
{
    if (!*hulls)
        return;
    for (int axis = 0; axis < AXES; axis++)
        ob_sampler_destroy(&(*hulls)->samplers[axis]);
    free((*hulls)->sites);
    free((*hulls)->states);
    free((*hulls)->targets);
    free((*hulls)->steps);
    free((*hulls)->ticks);
    free((*hulls)->heights);
    free(*hulls);
    *hulls = NULL;
}

void ob_hulls_restart(ob_hulls *hulls)
{
    hulls->has_started = false;
    hulls->queued = 0;
}

size_t ob_hulls_block_times(const ob_hulls *hulls)
{
    return ob_sampler_block_times(hulls->samplers[0]);
}

static pose pose_on_plane(double height, double rise, double tilt)
{
    const double size = sqrt(rise * rise + tilt * tilt + 1);
    return (pose){height, {-rise / size, -tilt / size, 1 / size}};
}

/* Of one hull at one of the queued steps, which together make `sample`. */
static pose target_of(const ob_hulls *hulls, size_t sample)
{
    const ob_hull_params *hull = &hulls->params;
    if (hull->model == OB_HULL_WATERPLANE) {
        const size_t plane = hulls->queued * hulls->count;
        const double *h = hulls->heights + sample;
        return pose_on_plane(h[VERTICAL * plane], h[FORWARD * plane], h[TO_PORT * plane]);
    }
    const double *h = hulls->heights + HULL_POINTS * sample;
    return pose_on_plane((h[CENTRE] + h[BOW] + h[STERN] + h[PORT] + h[STARBOARD]) / HULL_POINTS,
                         (h[BOW] - h[STERN]) / hull->length, (h[PORT] - h[STARBOARD]) / hull->beam);
}

static pose mix(pose a, pose b, double share)
{
    double along = 0, across = 0;
    for (int i = 0; i < AXES; i++) {
        const int next = (i + 1) % AXES;
        along += a.up[i] * b.up[i];
        across += pow(a.up[i] * b.up[next] - a.up[next] * b.up[i], 2);
    }
    const double angle = atan2(sqrt(across), along);
    for (int i = 0; i < AXES && angle != 0; i++)
        a.up[i] = (a.up[i] * sin((1 - share) * angle) + b.up[i] * sin(share * angle)) / sin(angle);
    a.heave += (b.heave - a.heave) * share;
    return a;
}

static void follow(ob_hulls *hulls, size_t hull, pose target, double seconds)
{
    if (isinf(seconds)) {
        hulls->states[hull] = target;
    } else if (seconds > 0) {
        const double ratio = seconds / hulls->params.damping, closed = -expm1(-ratio);
        hulls->states[hull] = mix(
            hulls->states[hull], mix(hulls->targets[hull], target, 1 / closed - 1 / ratio), closed);
    }
    hulls->targets[hull] = target;
}

/* Where the requested times' values go. */
typedef struct {
    double *values;
    size_t times;
} output;

static ob_status take_steps(ob_hulls *hulls, output to, ob_error *error)
{
    for (int axis = 0; axis < AXES && hulls->samplers[axis]; axis++)
        OB_TRY(ob_sampler_read(hulls->samplers[axis], hulls->ticks, hulls->queued,
                               hulls->heights + axis * hulls->queued * hulls->count, error));
    const size_t plane = to.times * hulls->count;
    for (size_t i = 0; i < hulls->queued * hulls->count; i++) {
        const step *taken = &hulls->steps[i / hulls->count];
        const size_t hull = i % hulls->count;
        follow(hulls, hull, target_of(hulls, i), taken->seconds);
        if (taken->reported == UNREPORTED)
            continue;
        const pose *state = &hulls->states[hull];
        double *value = to.values + taken->reported * hulls->count + hull;
        value[OB_HULL_HEAVE * plane] = state->heave;
        value[OB_HULL_PITCH * plane] = atan2(-state->up[FORWARD], state->up[VERTICAL]) / DEGREE;
        value[OB_HULL_ROLL * plane] = atan2(-state->up[TO_PORT], state->up[VERTICAL]) / DEGREE;
    }
    hulls->queued = 0;
    return OB_OK;
}

static ob_status queue_step(ob_hulls *hulls, int64_t end, output to, ob_error *error)
{
    if (hulls->queued == hulls->capacity)
        OB_TRY(take_steps(hulls, to, error));
    const double seconds =
        hulls->has_started ? (double)(end - hulls->now) / OB_TICKS_PER_SECOND : INFINITY;
    hulls->steps[hulls->queued] = (step){seconds, UNREPORTED};
    hulls->ticks[hulls->queued++] = hulls->now = end;
    hulls->has_started = true;
    return OB_OK;
}

/* Queues one step or more, of which the last ends at `end`. */
static ob_status queue_steps(ob_hulls *hulls, int64_t end, output to, ob_error *error)
{
    const int64_t longest = (int64_t)ceil(OB_TICKS_PER_SECOND / hulls->params.step_hz);
    const int64_t spin_up =
        (int64_t)ceil(OB_HULL_SPIN_UP_DAMPINGS * hulls->params.damping * OB_TICKS_PER_SECOND);
    if (!hulls->has_started || end < hulls->now || end - hulls->now > spin_up) {
        hulls->has_started = false;
        OB_TRY(queue_step(hulls, end - spin_up, to, error));
    } else if (end == hulls->now) {
        return queue_step(hulls, end, to, error);
    }
    const int64_t start = hulls->now, count = (end - start + longest - 1) / longest;
    for (int64_t j = 1; j <= count; j++)
        OB_TRY(queue_step(hulls, start + j * (end - start) / count, to, error));
    return OB_OK;
}

ob_status ob_hulls_advance(ob_hulls *hulls, const int64_t *ticks, size_t times, double *values,
                           ob_error *error)
{
    const output to = {values, times};
    for (size_t i = 0; i < times; i++) {
        OB_TRY(queue_steps(hulls, ticks[i], to, error));
        hulls->steps[hulls->queued - 1].reported = (long)i;
    }
    return take_steps(hulls, to, error);
}
