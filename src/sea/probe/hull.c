#include "sea/probe/hull.h"

#include "core/memory.h"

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
    ob_sampler *sampler;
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

static ob_status build(ob_hulls *hulls, const ob_site *moorings, ob_error *error)
{
    const size_t sites = HULL_POINTS * hulls->count;
    hulls->capacity = MOST_HEIGHTS / sites + 1;
    OB_TRY(OB_ALLOCATE(hulls->sites, sites, error));
    OB_TRY(OB_ALLOCATE(hulls->states, hulls->count, error));
    OB_TRY(OB_ALLOCATE(hulls->targets, hulls->count, error));
    OB_TRY(OB_ALLOCATE(hulls->steps, hulls->capacity, error));
    OB_TRY(OB_ALLOCATE(hulls->ticks, hulls->capacity, error));
    OB_TRY(OB_ALLOCATE(hulls->heights, hulls->capacity * sites, error));
    const ob_hull_params *hull = &hulls->params;
    const double ahead[HULL_POINTS] = {[BOW] = hull->length / 2, [STERN] = -hull->length / 2};
    const double aport[HULL_POINTS] = {[PORT] = hull->beam / 2, [STARBOARD] = -hull->beam / 2};
    const double east = sin(hull->heading * DEGREE), north = cos(hull->heading * DEGREE);
    for (size_t i = 0; i < sites; i++) {
        const size_t point = i % HULL_POINTS;
        hulls->sites[i] =
            (ob_site){moorings[i / HULL_POINTS].probe, ahead[point] * east - aport[point] * north,
                      ahead[point] * north + aport[point] * east};
    }
    return OB_OK;
}

ob_status ob_hulls_create(ob_sampler *sampler, const ob_hull_params *params,
                          const ob_site *moorings, size_t count, ob_hulls **hulls, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*hulls, 1, error));
    **hulls = (ob_hulls){.sampler = sampler, .params = *params, .count = count};
    const ob_status status = build(*hulls, moorings, error);
    if (status != OB_OK)
        ob_hulls_destroy(hulls);
    return status;
}

void ob_hulls_destroy(ob_hulls **hulls)
{
    if (!*hulls)
        return;
    free((*hulls)->sites);
    free((*hulls)->states);
    free((*hulls)->targets);
    free((*hulls)->steps);
    free((*hulls)->ticks);
    free((*hulls)->heights);
    free(*hulls);
    *hulls = NULL;
}

static pose target_of(const ob_hull_params *hull, const double h[HULL_POINTS])
{
    const double rise = (h[BOW] - h[STERN]) / hull->length;
    const double tilt = (h[PORT] - h[STARBOARD]) / hull->beam;
    const double size = sqrt(rise * rise + tilt * tilt + 1);
    return (pose){(h[CENTRE] + h[BOW] + h[STERN] + h[PORT] + h[STARBOARD]) / HULL_POINTS,
                  {-rise / size, -tilt / size, 1 / size}};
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
    const ob_samples samples = {hulls->sites, HULL_POINTS * hulls->count, hulls->ticks,
                                hulls->queued};
    OB_TRY(ob_sampler_query(hulls->sampler, &samples, hulls->heights, error));
    const size_t plane = to.times * hulls->count;
    for (size_t i = 0; i < hulls->queued * hulls->count; i++) {
        const step *taken = &hulls->steps[i / hulls->count];
        const size_t hull = i % hulls->count;
        follow(hulls, hull, target_of(&hulls->params, hulls->heights + HULL_POINTS * i),
               taken->seconds);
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
