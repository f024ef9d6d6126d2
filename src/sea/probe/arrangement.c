#include "sea/probe/arrangement.h"

#include "core/memory.h"
#include "sea/probe/terms.h"

#include <math.h>
#include <stdlib.h>

/* The work of a wave, a pair, and a layer's cell in one pass, in waves of `choppy`. */
enum { WAVE_TERMS = 3, PAIR_TERMS = 6, CELL_TERMS = 2, LAYER_TERMS = 16 };
enum { MOMENT_TERMS = 1 << 29 };
enum { MOST_LEVELS = 96, LEAST_CELLS = 64, CELLS_A_PERIOD = 4, MOST_PLACES = 1 << 24 };

/* In standard deviations. The surface is further out for 7 samples in a million. */
#define REACH 4.5

static bool is_kept(const ob_wave_tables *tables, const ob_component *wave)
{
    return wave->amplitude != 0 || tables->setup.stream;
}

static ob_status allocate_places(ob_wave_tables *tables, size_t count, ob_error *error)
{
    const size_t margin = ob_tables_are_choppy(tables) ? 0 : BIN_MARGIN;
    tables->bundles = (count + margin) / tables->width + 1;
    return ob_components_allocate(count, &tables->list, error);
}

/* The paired waves come first. */
static ob_status place_in_order(const ob_components *list, ob_wave_tables *tables, ob_error *error)
{
    size_t count = 0, next[2] = {(size_t)tables->shape.paired, 0};
    for (size_t i = 0; i < list->count; i++)
        count += is_kept(tables, &list->items[i]);
    OB_TRY(allocate_places(tables, count, error));
    for (const ob_component *wave = list->items; wave < list->items + list->count; wave++)
        if (is_kept(tables, wave))
            tables->list.items[next[ob_is_paired(&tables->setup.design, wave)]++] = *wave;
    return OB_OK;
}

static double bin_of(const ob_wave_tables *tables, const ob_component *wave)
{
    return round(wave->omega * tables->setup.period / (2 * M_PI));
}

/* Counts the waves of each bin into the shape's ranks, and places them if there are places. */
static ob_status place_by_bin(const ob_components *list, const ob_wave_tables *tables,
                              design_shape *shape, ob_component *places, ob_error *error)
{
    int *taken = NULL;
    OB_TRY(OB_ALLOCATE(taken, shape->bins, error));
    for (const ob_component *wave = list->items; wave < list->items + list->count; wave++) {
        if (wave->amplitude == 0)
            continue;
        const size_t bin = (size_t)bin_of(tables, wave), rank = (size_t)taken[bin]++;
        shape->ranks = taken[bin] > shape->ranks ? taken[bin] : shape->ranks;
        if (places)
            places[BIN_MARGIN + rank * (shape->bins + BIN_MARGIN) + bin] = *wave;
    }
    free(taken);
    return OB_OK;
}

static size_t binned_places(const design_shape *shape)
{
    return BIN_MARGIN + (size_t)shape->ranks * (shape->bins + BIN_MARGIN);
}

/* The fewest of Chebyshev's nodes that interpolate the acceleration over Wheeler's levels within
 * rounding, or MOST_LEVELS. Over a half width h, the nth coefficient of exp(k z) is at most
 * exp(sqrt(n^2 + x^2) - x - n asinh(n/x)) of its largest value, with x = k h. */
static int count_levels(const ob_components *list, const ob_wave_tables *tables)
{
    const double reach = tables->sea.reach, depth = tables->setup.params->depth;
    const double half_width = fmin(reach / (1 + reach / depth), depth / 2);
    const double allowed = tables->is_double ? 1e-13 : 1e-7;
    int enough = MOST_LEVELS;
    for (int too_few = 1; enough - too_few > 1;) {
        const int n = (too_few + enough) / 2;
        double all = 0, missed = 0;
        for (const ob_component *wave = list->items; wave < list->items + list->count; wave++) {
            const double x = hypot(wave->kx, wave->ky) * half_width;
            const double square = pow(wave->amplitude * wave->omega * wave->omega, 2);
            all += square;
            missed += square > 0 ? square * exp(2 * (hypot(n, x) - x - n * asinh(n / x))) : 0;
        }
        *(missed <= allowed * allowed * all ? &enough : &too_few) = n;
    }
    return enough;
}

/* The shape for the transform, which has no cells if the list does not allow one. */
static ob_status shape_series(const ob_components *list, const ob_wave_tables *tables,
                              design_shape *shape, ob_error *error)
{
    *shape = tables->shape;
    double top = -1, top_paired = -1;
    for (const ob_component *wave = list->items; wave < list->items + list->count; wave++) {
        if (wave->amplitude != 0)
            top = fmax(top, bin_of(tables, wave));
        if (ob_is_paired(&tables->setup.design, wave))
            top_paired = fmax(top_paired, bin_of(tables, wave));
    }
    top = fmax(top, 2 * top_paired);
    if (top < 0 || top >= MOST_PLACES)
        return OB_OK;
    shape->paired = (int)top_paired + 1;
    shape->bins = ((int)top / BIN_MARGIN + 1) * BIN_MARGIN;
    OB_TRY(place_by_bin(list, tables, shape, NULL, error));
    if (shape->stretching == OB_STRETCHING_WHEELER && shape->levels > 0)
        shape->levels = count_levels(list, tables);
    if (shape->levels == MOST_LEVELS || binned_places(shape) > MOST_PLACES ||
        (double)shape->paired * shape->ranks > 2 * OB_MAX_PAIRED)
        return OB_OK;
    for (shape->cells = LEAST_CELLS; shape->cells < CELLS_A_PERIOD * top;)
        shape->cells *= 2;
    return OB_OK;
}

double ob_series_terms(const design_shape *shape)
{
    const double layer = CELL_TERMS * shape->cells * log2(shape->cells) +
                         2.0 * WAVE_TERMS * (double)binned_places(shape);
    return (1 + shape->levels) * layer + PAIR_TERMS * pow((double)shape->paired * shape->ranks, 2);
}

size_t ob_series_bytes(const ob_wave_tables *tables)
{
    return (size_t)(1 + tables->shape.levels) * tables->shape.cells * CHANNELS *
           ob_tables_real_bytes(tables);
}

size_t ob_series_capacity(const ob_wave_tables *tables)
{
    const ob_device *device = tables->setup.device;
    size_t bytes = (device->info.global_bytes - device->allocated_bytes) / 2;
    if (device->info.shares_host_memory)
        bytes = ob_least(bytes, ob_host_available_bytes() / 4);
    const size_t sites = ob_least(bytes, device->info.max_buffer_bytes) / ob_series_bytes(tables);
    return sites > 0 ? ob_least(sites, tables->setup.site_count) : 1;
}

/* The two ways differ by rounding. So that a window has the very bits of the whole, the transform
 * is also taken where it is the slower but takes only a moment. */
static bool is_worthwhile(const ob_wave_tables *binned, double summed_terms)
{
    const ob_instrument_setup *setup = &binned->setup;
    if (ob_series_terms(&binned->shape) * (double)setup->site_count < MOMENT_TERMS)
        return true;
    double times = (double)setup->time_count;
    if (ob_series_capacity(binned) < setup->site_count)
        times = fmin(times, OB_LARGE_BLOCK_SAMPLES / (double)setup->site_count);
    /* One sample's pairs are one work-item's, so they count as two samples' at least. */
    return ob_series_terms(&binned->shape) + times * binned->terms < fmax(times, 2) * summed_terms;
}

static void describe_design(const ob_components *list, bool with_flow, ob_wave_tables *tables)
{
    const ob_instrument_setup *setup = &tables->setup;
    const ob_design_params *design = &setup->design;
    double highest = 0;
    for (size_t i = 0; i < list->count; i++)
        highest += fabs(list->items[i].amplitude);
    tables->shape = (design_shape){.theory = design->theory,
                                   .stretching = design->stretching,
                                   .levels = with_flow,
                                   .paired = (int)ob_paired_count(design, list)};
    tables->sea = (design_sea){
        /* Deep water is finite here, since a pair's K may be 0. */
        .depth = fmin(setup->params->depth, 1e25),
        .gravity = setup->params->gravity,
        .density = OB_WATER_DENSITY,
        .current_x = design->current_x,
        .current_y = design->current_y,
        .pressure = setup->stream ? OB_WATER_DENSITY * setup->stream->bernoulli : 0,
        .reach = fmin(REACH * sqrt(ob_components_variance(list)), highest),
    };
    tables->terms = WAVE_TERMS * (double)list->count + PAIR_TERMS * pow(tables->shape.paired, 2);
}

ob_status ob_arrange(const ob_components *list, bool with_flow, ob_wave_tables *tables,
                     ob_error *error)
{
    tables->terms = (double)list->count;
    if (ob_tables_are_choppy(tables))
        return place_in_order(list, tables, error);
    describe_design(list, with_flow, tables);
    const bool can_sum = tables->shape.paired <= OB_MAX_SUMMED_PAIRED;
    ob_wave_tables binned = *tables;
    if (tables->setup.period > 0 && !tables->setup.stream)
        OB_TRY(shape_series(list, tables, &binned.shape, error));
    binned.terms = LAYER_TERMS * (1 + binned.shape.levels);
    if (binned.shape.cells > 0 && (!can_sum || is_worthwhile(&binned, tables->terms))) {
        *tables = binned;
        OB_TRY(allocate_places(tables, binned_places(&tables->shape), error));
        return place_by_bin(list, tables, &tables->shape, tables->list.items, error);
    }
    if (!can_sum)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%d waves are paired, and the limit is %d where they do not fill a record's "
                       "frequencies evenly: lower --pair-cutoff",
                       tables->shape.paired, OB_MAX_SUMMED_PAIRED);
    return place_in_order(list, tables, error);
}
