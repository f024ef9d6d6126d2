#include "reference/sea/surface.h"

#include "core/memory.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/geometry.h"
#include "reference/sea/reference.h"
#include "reference/sea/stencil.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cascade has a map of each linear field, and of the rates of h, Dx and Dy. A set of maps has a
 * bit for each. */
enum { RATE = OB_LINEAR_FIELD_COUNT, RATE_X, RATE_Y, MAP_COUNT };
enum {
    LINEAR_MAPS = (1 << OB_LINEAR_FIELD_COUNT) - 1,
    RATE_MAPS = 1 << RATE | 1 << RATE_X | 1 << RATE_Y,
    DISPLACEMENT_MAPS = 1 << OB_DISP_X | 1 << OB_DISP_Y,
    STRETCH_MAPS = 1 << OB_DISP_XX | 1 << OB_DISP_YY | 1 << OB_DISP_XY,
    NORMAL_MAPS = STRETCH_MAPS | 1 << OB_SLOPE_X | 1 << OB_SLOPE_Y,
};

static const unsigned maps_needed[OB_SURFACE_FIELD_COUNT] = {
    [OB_SURFACE_HEIGHT] = 1 << OB_HEIGHT, [OB_SURFACE_DISP_X] = 1 << OB_DISP_X,
    [OB_SURFACE_DISP_Y] = 1 << OB_DISP_Y, [OB_SURFACE_NORMAL_X] = NORMAL_MAPS,
    [OB_SURFACE_NORMAL_Y] = NORMAL_MAPS,  [OB_SURFACE_NORMAL_Z] = NORMAL_MAPS,
    [OB_SURFACE_JACOBIAN] = STRETCH_MAPS, [OB_SURFACE_MIN_STRETCH] = STRETCH_MAPS,
    [OB_SURFACE_VELOCITY_Z] = 1 << RATE,  [OB_SURFACE_JACOBIAN_FD] = DISPLACEMENT_MAPS,
};

struct ref_surface {
    ob_sea_params params;
    const double complex *h0[OB_MAX_CASCADES];
    ob_interpolation interpolation;
    int64_t ticks;
    unsigned made; /* the maps that are of this time */
    double *maps;  /* [cascade][MAP_COUNT][N][N] */
    double complex *rate_h0;
    ref_frame *frame;
};

static size_t sample_count(const ob_sea_params *params)
{
    return (size_t)params->n * params->n;
}

size_t ref_surface_bytes(const ob_sea_params *params)
{
    const size_t each = sizeof(double) * params->cascades * MAP_COUNT + sizeof(double complex);
    return sample_count(params) * each + ref_frame_bytes(params->n);
}

static ob_status allocate(ref_surface *surface, ob_error *error)
{
    const size_t samples = sample_count(&surface->params);
    OB_TRY(OB_ALLOCATE(surface->maps, samples * surface->params.cascades * MAP_COUNT, error));
    OB_TRY(OB_ALLOCATE(surface->rate_h0, samples, error));
    return ref_frame_create(surface->params.n, &surface->frame, error);
}

ob_status ref_surface_create(const ob_sea_params *params, const double complex *const *h0,
                             ob_interpolation interpolation, ref_surface **surface, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*surface, 1, error));
    **surface = (ref_surface){.params = *params, .interpolation = interpolation};
    for (int cascade = 0; cascade < params->cascades; cascade++)
        (*surface)->h0[cascade] = h0[cascade];
    const ob_status status = allocate(*surface, error);
    if (status != OB_OK)
        ref_surface_destroy(surface);
    return status;
}

void ref_surface_destroy(ref_surface **surface)
{
    if (!*surface)
        return;
    ref_frame_destroy(&(*surface)->frame);
    free((*surface)->rate_h0);
    free((*surface)->maps);
    free(*surface);
    *surface = NULL;
}

void ref_surface_evolve(ref_surface *surface, int64_t ticks)
{
    surface->ticks = ticks;
    surface->made = 0;
}

static double *map_of(const ref_surface *surface, int cascade, int map)
{
    return surface->maps + sample_count(&surface->params) * (cascade * MAP_COUNT + map);
}

static void keep_map(ref_surface *surface, int cascade, int map, ob_field field)
{
    memcpy(map_of(surface, cascade, map), ref_frame_field(surface->frame, field),
           sample_count(&surface->params) * sizeof(double));
}

/* The sea whose height is dh/dt. */
static const double complex *rate_h0(ref_surface *surface, int cascade)
{
    const ob_sea_params *params = &surface->params;
    const ref_water water = ref_water_of(params);
    const double dk = ref_mode_spacing(params, cascade);
#pragma omp parallel for
    for (int i = 0; i < params->n * params->n; i++) {
        const int n = i % params->n - params->n / 2, m = i / params->n - params->n / 2;
        const double omega = ref_omega(&water, dk * sqrt(n * n + m * m));
        surface->rate_h0[i] =
            -I * ref_looped_omega(omega, params->loop_period) * surface->h0[cascade][i];
    }
    return surface->rate_h0;
}

static void make_maps(ref_surface *surface, unsigned wanted)
{
    const ob_sea_params *params = &surface->params;
    const unsigned missing = wanted & ~surface->made;
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        if (missing & LINEAR_MAPS)
            ref_frame_evolve(surface->frame, params, cascade, surface->h0[cascade], surface->ticks);
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
            if (missing & 1U << field)
                keep_map(surface, cascade, field, field);
        if (missing & RATE_MAPS)
            ref_frame_evolve(surface->frame, params, cascade, rate_h0(surface, cascade),
                             surface->ticks);
        if (missing & 1U << RATE)
            keep_map(surface, cascade, RATE, OB_HEIGHT);
        if (missing & 1U << RATE_X)
            keep_map(surface, cascade, RATE_X, OB_DISP_X);
        if (missing & 1U << RATE_Y)
            keep_map(surface, cascade, RATE_Y, OB_DISP_Y);
    }
    surface->made |= missing;
}

/* Where a rest position falls on every tile. */
typedef struct {
    const ref_surface *surface;
    ref_stencil x[OB_MAX_CASCADES], y[OB_MAX_CASCADES];
} place;

static void locate(const ref_surface *surface, ref_vector base, ref_vector offset, place *at)
{
    const ob_sea_params *params = &surface->params;
    at->surface = surface;
    for (int i = 0; i < params->cascades; i++) {
        at->x[i] =
            ref_stencil_at(surface->interpolation, params->n, params->tiles[i], base.x, offset.x);
        at->y[i] =
            ref_stencil_at(surface->interpolation, params->n, params->tiles[i], base.y, offset.y);
    }
}

/* One cascade's map, read so many samples east and north of the place. */
static double read_map(const place *at, int cascade, int map, int east, int north)
{
    const ref_stencil x = ref_stencil_moved(at->x[cascade], east);
    const ref_stencil y = ref_stencil_moved(at->y[cascade], north);
    return ref_interpolate(map_of(at->surface, cascade, map), at->surface->params.n, &x, &y);
}

static double summed(const place *at, int map)
{
    double sum = 0;
    for (int cascade = 0; cascade < at->surface->params.cascades; cascade++)
        sum += read_map(at, cascade, map, 0, 0);
    return sum;
}

static double summed_difference(const place *at, int map, int east, int north)
{
    const ob_sea_params *params = &at->surface->params;
    double sum = 0;
    for (int i = 0; i < params->cascades; i++)
        sum += (read_map(at, i, map, east, north) - read_map(at, i, map, -east, -north)) /
               (2 * params->tiles[i] / params->n);
    return sum;
}

static ref_point summed_point(const place *at, unsigned maps)
{
    ref_point point = {{0}};
    for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
        if (maps & 1U << field)
            point.field[field] = summed(at, field);
    return point;
}

static double field_at(const place *at, ob_surface_field field)
{
    if (field == OB_SURFACE_VELOCITY_Z)
        return summed(at, RATE);
    if (field == OB_SURFACE_JACOBIAN_FD)
        return ref_determinant(
            summed_difference(at, OB_DISP_X, 1, 0), summed_difference(at, OB_DISP_X, 0, 1),
            summed_difference(at, OB_DISP_Y, 1, 0), summed_difference(at, OB_DISP_Y, 0, 1));
    const ref_point point = summed_point(at, maps_needed[field]);
    double normal[3];
    switch (field) {
    case OB_SURFACE_HEIGHT:
        return point.field[OB_HEIGHT];
    case OB_SURFACE_DISP_X:
        return point.field[OB_DISP_X];
    case OB_SURFACE_DISP_Y:
        return point.field[OB_DISP_Y];
    case OB_SURFACE_NORMAL_X:
    case OB_SURFACE_NORMAL_Y:
    case OB_SURFACE_NORMAL_Z:
        ref_point_normal(&point, normal);
        return normal[field - OB_SURFACE_NORMAL_X];
    case OB_SURFACE_JACOBIAN:
        return ref_point_jacobian(&point);
    case OB_SURFACE_MIN_STRETCH:
        return ref_point_min_stretch(&point);
    default:
        return NAN; /* foam has a history, which a surface does not know */
    }
}

void ref_surface_field(ref_surface *surface, const ob_window *window, ob_surface_field field,
                       double *samples)
{
    make_maps(surface, maps_needed[field]);
    const ref_vector corner = {window->east, window->north};
    /* Locating costs more than reading, so a strip of columns is located once for all rows. */
    enum { STRIP = 32 };
#pragma omp parallel for
    for (int first = 0; first < window->columns; first += STRIP) {
        place strip[STRIP], row;
        for (int k = 0; k < STRIP; k++)
            locate(surface, corner, (ref_vector){(first + k) * window->width / window->columns, 0},
                   &strip[k]);
        for (int j = 0; j < window->rows; j++) {
            locate(surface, corner, (ref_vector){0, j * window->height / window->rows}, &row);
            for (int k = 0; k < STRIP && first + k < window->columns; k++) {
                memcpy(strip[k].y, row.y, surface->params.cascades * sizeof *row.y);
                samples[(size_t)j * window->columns + first + k] = field_at(&strip[k], field);
            }
        }
    }
}

typedef struct {
    const ref_surface *surface;
    ref_vector position;
} query_site;

static ref_point sample_maps(const void *context, ref_vector offset)
{
    const query_site *site = context;
    place at;
    locate(site->surface, site->position, offset, &at);
    return summed_point(&at, LINEAR_MAPS);
}

void ref_surface_query(ref_surface *surface, const double *positions, size_t count, int iterations,
                       double *results)
{
    make_maps(surface, LINEAR_MAPS);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        const query_site site = {surface, {positions[2 * i], positions[2 * i + 1]}};
        const ref_query query = ref_query_point(sample_maps, &site, iterations);
        double normal[3];
        ref_point_normal(&query.point, normal);
        results[OB_QUERY_HEIGHT * count + i] = query.point.field[OB_HEIGHT];
        for (int axis = 0; axis < 3; axis++)
            results[(OB_QUERY_NORMAL_X + axis) * count + i] = normal[axis];
        results[OB_QUERY_MIN_STRETCH * count + i] = query.min_stretch;
    }
}

void ref_surface_velocity(ref_surface *surface, const double *positions, size_t count,
                          int iterations, double *velocities)
{
    make_maps(surface, LINEAR_MAPS | RATE_MAPS);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        const query_site site = {surface, {positions[2 * i], positions[2 * i + 1]}};
        place at;
        locate(surface, site.position, ref_query_point(sample_maps, &site, iterations).offset, &at);
        velocities[i] = summed(&at, RATE_X);
        velocities[count + i] = summed(&at, RATE_Y);
        velocities[2 * count + i] = summed(&at, RATE);
    }
}
