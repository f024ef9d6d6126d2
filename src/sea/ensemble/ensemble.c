#include "sea/ensemble/ensemble.h"

#include "core/memory.h"
#include "sea/ensemble/layout.h"
#include "sea/internal.h"
#include "sea/surface/surface.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SUMS, BINS, INVERSE_SIGMA, BUFFER_COUNT };
enum { LINE_SUMS = 2 * OB_MOMENTS };
enum { LARGEST_GROUP = 64 };

struct ob_ensemble {
    ob_sea *sea;
    uint64_t seed;
    ob_ensemble_scale scale;
    ob_surface *surface;
    ob_buffer buffers[BUFFER_COUNT];
    ob_launch_list reduce;
};

static ob_status find_scale(ob_sea *sea, ob_ensemble_scale *scale, ob_error *error)
{
    const int size = sea->params.n, half = size / 2;
    double *variance = NULL, total = 0, along_x = 0, along_y = 0;
    ob_status status = OB_ALLOCATE(variance, ob_sea_samples(sea), error);
    for (int cascade = 0; cascade < sea->params.cascades && status == OB_OK; cascade++) {
        status = ob_sea_read_variance(sea, cascade, variance, error);
        for (int i = 0; i < size * size; i++) {
            if (variance[i] == 0)
                continue;
            const int n = i % size - half, m = i / size - half;
            const double weight = variance[i] / sqrt(n * n + m * m);
            total += variance[i];
            along_x += weight * abs(n);
            along_y += weight * abs(m);
        }
    }
    free(variance);
    *scale = (ob_ensemble_scale){sqrt(total), along_y > 1.001 * along_x ? OB_ALONG_Y : OB_ALONG_X};
    return status;
}

static ob_status prepare_reduction(ob_ensemble *ensemble, ob_error *error)
{
    ob_sea *sea = ensemble->sea;
    const int n = sea->params.n;
    const bool along_x = ensemble->scale.axis == OB_ALONG_X;
    size_t group = LARGEST_GROUP, first = 0;
    while (group > (size_t)n || group > sea->device->info.max_work_group)
        group /= 2;
    ob_program_spec spec = {.files = {"ensemble/lines.cl"}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_program_define(&spec, "N", n);
    ob_program_define(&spec, "GROUP", (long)group);
    /* The height is the surface's only field, and so starts its buffer. */
    const ob_buffer *elevation = ob_surface_buffer(ensemble->surface, OB_SURFACE_HEIGHT, &first);
    ob_launch_spec reduce = {
        .name = "reduce_lines",
        .items = group,
        .layers = (size_t)n,
        .group = group,
        .takes_time = true, /* the argument that changes is the member's slot in the block */
        .args = {OB_BUFFER_ARG(*elevation), OB_BUFFER_ARG(ensemble->buffers[INVERSE_SIGMA]),
                 OB_BUFFER_ARG(ensemble->buffers[SUMS]), OB_BUFFER_ARG(ensemble->buffers[BINS]),
                 OB_ARG(cl_int, along_x ? 1 : n), OB_ARG(cl_int, along_x ? n : 1)},
    };
    OB_TRY(ob_program_get(sea->device, &spec, &reduce.program, error));
    return ob_launch_add(sea->device, &ensemble->reduce, &reduce, error);
}

static ob_status build(ob_ensemble *ensemble, ob_error *error)
{
    ob_sea *sea = ensemble->sea;
    const int n = sea->params.n;
    const double tile = sea->params.tiles[0];
    const ob_surface_config heights = {.window = {0, 0, tile, tile, n, n},
                                       .fields = OB_SURFACE_BIT(OB_SURFACE_HEIGHT)};
    const size_t sizes[BUFFER_COUNT] = {
        [SUMS] = ob_sea_real_bytes(sea) * OB_ENSEMBLE_BLOCK * LINE_SUMS * (size_t)n,
        [BINS] = sizeof(uint32_t) * OB_ENSEMBLE_BLOCK * MEMBER_BINS,
        [INVERSE_SIGMA] = ob_sea_real_bytes(sea),
    };
    OB_TRY(ob_buffers_require(sea->device, sizes, BUFFER_COUNT,
                              ob_sea_samples(sea) * sizeof(double), error));
    OB_TRY(ob_surface_create(sea, &heights, &ensemble->surface, error));
    for (int i = 0; i < BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(sea->device, sizes[i], &ensemble->buffers[i], error));
    OB_TRY(find_scale(sea, &ensemble->scale, error));
    const double inverse = ensemble->scale.sigma > 0 ? 1 / ensemble->scale.sigma : 0;
    OB_TRY(ob_buffer_write_reals(sea->device, &ensemble->buffers[INVERSE_SIGMA], 0, 1, &inverse,
                                 ob_sea_is_double(sea), error));
    return prepare_reduction(ensemble, error);
}

ob_status ob_ensemble_create(ob_sea *sea, ob_ensemble **ensemble, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*ensemble, 1, error));
    **ensemble = (ob_ensemble){.sea = sea, .seed = sea->params.seed};
    const ob_status status = build(*ensemble, error);
    if (status != OB_OK)
        ob_ensemble_destroy(ensemble);
    return status;
}

void ob_ensemble_destroy(ob_ensemble **ensemble)
{
    ob_ensemble *ending = *ensemble;
    if (!ending)
        return;
    ob_surface_destroy(&ending->surface);
    ob_launch_clear(&ending->reduce);
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy(ending->sea->device, &ending->buffers[i]);
    free(ending);
    *ensemble = NULL;
}

ob_ensemble_scale ob_ensemble_get_scale(const ob_ensemble *ensemble)
{
    return ensemble->scale;
}

/* The first `count` slots of a buffer. */
static ob_status fetch(ob_ensemble *ensemble, int which, int count, const void **data,
                       ob_error *error)
{
    const ob_buffer *buffer = &ensemble->buffers[which];
    const ob_buffer_region region = {.bytes = buffer->bytes / OB_ENSEMBLE_BLOCK * (size_t)count};
    return ob_buffer_fetch(ensemble->sea->device, buffer, region, data, error);
}

static ob_status gather(ob_ensemble *ensemble, int count, ob_member *members, ob_error *error)
{
    const ob_sea *sea = ensemble->sea;
    const void *data = NULL;
    OB_TRY(fetch(ensemble, SUMS, count, &data, error));
    size_t next = 0;
    for (ob_member *member = members; member < members + count; member++) {
        *member = (ob_member){.samples = (int64_t)ob_sea_samples(sea)};
        for (int line = 0; line < sea->params.n; line++, next += LINE_SUMS) {
            for (int i = 0; i < OB_MOMENTS; i++) {
                member->elevation[i] += ob_real_at(data, next + i, ob_sea_is_double(sea));
                member->crest[i] += ob_real_at(data, next + OB_MOMENTS + i, ob_sea_is_double(sea));
            }
        }
    }
    OB_TRY(fetch(ensemble, BINS, count, &data, error));
    const uint32_t *bins = data;
    for (ob_member *member = members; member < members + count; member++, bins += MEMBER_BINS) {
        memcpy(member->elevation_bins, bins, sizeof member->elevation_bins);
        memcpy(member->crest_bins, bins + OB_ELEVATION_BINS, sizeof member->crest_bins);
    }
    return OB_OK;
}

ob_status ob_ensemble_run(ob_ensemble *ensemble, int first, int count, ob_member *members,
                          ob_error *error)
{
    static const uint32_t no_counts[OB_ENSEMBLE_BLOCK * MEMBER_BINS];
    ob_sea *sea = ensemble->sea;
    const ob_buffer *sums = &ensemble->buffers[SUMS];
    OB_TRY(ob_buffer_poison(sea->device, sums, 0, sums->bytes, error));
    OB_TRY(ob_buffer_write(sea->device, &ensemble->buffers[BINS], 0, sizeof no_counts, no_counts,
                           error));
    for (int slot = 0; slot < count; slot++) {
        OB_TRY(ob_sea_reseed(sea, ensemble->seed + (uint64_t)(first + slot), error));
        OB_TRY(ob_surface_advance(ensemble->surface, 0, error));
        OB_TRY(ob_launch_enqueue(sea->device, &ensemble->reduce, 0, 1, slot, error));
    }
    OB_TRY(ob_sea_reseed(sea, ensemble->seed, error));
    return gather(ensemble, count, members, error);
}

ob_status ob_ensemble_tally(ob_ensemble *ensemble, int first, int count, ob_tally *tally,
                            ob_error *error)
{
    ob_member members[OB_ENSEMBLE_BLOCK];
    const int end = first + count;
    for (; first < end; first += OB_ENSEMBLE_BLOCK) {
        const int taken = end - first < OB_ENSEMBLE_BLOCK ? end - first : OB_ENSEMBLE_BLOCK;
        OB_TRY(ob_ensemble_run(ensemble, first, taken, members, error));
        for (int i = 0; i < taken; i++)
            if (!ob_tally_add(tally, &members[i]))
                return OB_FAIL(error, OB_DEVICE_FAILED,
                               "member %d of the ensemble is not finite or far too high: run "
                               "verify --with ensemble on this scenario and device",
                               first + i);
    }
    return OB_OK;
}

ob_status ob_ensemble_read_elevation(ob_ensemble *ensemble, void *samples, ob_error *error)
{
    return ob_surface_read(ensemble->surface, OB_SURFACE_HEIGHT, samples, error);
}
