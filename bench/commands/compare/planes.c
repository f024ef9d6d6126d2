#include "commands/compare/planes.h"

#include "models/sea/surface/tolerance.h"

#include <float.h>
#include <math.h>

ob_format quantity_coarser_format(const quantity *measured)
{
    return measured->formats[measured->formats[NEW] < measured->formats[OLD] ? NEW : OLD];
}

static size_t width_of(const quantity *measured)
{
    return measured->parts[1] ? 2 : 1;
}

/* The parts of a complex number come out side by side. */
static ob_status read_side(plane_meter *meter, const quantity *measured, int side, ob_h5_span span,
                           double *values, ob_error *error)
{
    const size_t width = width_of(measured);
    for (size_t part = 0; part < width; part++) {
        OB_TRY(
            ob_h5_read(meter->files[side], measured->parts[part]->name, span, meter->part, error));
        for (size_t i = 0; i < span.count; i++)
            values[i * width + part] = meter->part[i];
    }
    return OB_OK;
}

static double half_ulp(double value, ob_format format)
{
    static const double shares[] = {
        [OB_FORMAT_FP16] = 0x1p-11, [OB_FORMAT_FP32] = 0x1p-24, [OB_FORMAT_FP64] = 0x1p-53};
    return exp2(logb(value)) * shares[format];
}

/* Moves each new value towards the old by what the two roundings can explain. */
static void forgive_rounding(const quantity *measured, const double *old, double *new, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double gap = new[i] - old[i];
        if (gap == 0 || !isfinite(gap))
            continue;
        const double slack =
            half_ulp(old[i], measured->formats[OLD]) + half_ulp(new[i], measured->formats[NEW]);
        new[i] = old[i] + copysign(fmax(fabs(gap) - slack, 0), gap);
    }
}

/* Moves each new normal towards the old by as much as it is ill-conditioned. */
static ob_status weigh_normals(plane_meter *meter, const quantity *measured, ob_h5_span block,
                               ob_error *error)
{
    const double *old = meter->values[OLD];
    double *new = meter->values[NEW], *jacobian = meter->part, *normal_z = new + BLOCK;
    OB_TRY(ob_h5_read(meter->files[OLD], measured->length_parts[0]->name, block, jacobian, error));
    OB_TRY(ob_h5_read(meter->files[OLD], measured->length_parts[1]->name, block, normal_z, error));
    for (size_t i = 0; i < block.count; i++)
        new[i] -= (1 - ob_normal_weight(jacobian[i], normal_z[i])) * (new[i] - old[i]);
    return OB_OK;
}

/* The norms miss the sign of a zero, and errors whose squares underflow. */
static void notice_any_bit(const double *old, const double *new, size_t count, size_t width,
                           ob_norms *norms)
{
    for (size_t i = 0; norms->max_error == 0 && i < count * width; i++) {
        if (old[i] != new[i] || !signbit(old[i]) != !signbit(new[i])) {
            norms->max_error = fmax(fabs(new[i] - old[i]), DBL_MIN);
            norms->worst = i / width;
        }
    }
}

static ob_norms measure_block(plane_meter *meter, const quantity *measured, size_t count)
{
    double *old = meter->values[OLD], *new = meter->values[NEW];
    if (!meter->exact && measured->rest_value != 0)
        forgive_rounding(measured, old, new, count);
    for (size_t i = 0; !meter->exact && measured->kind == QUANTITY_VARIANCE && i < count; i++) {
        old[i] = sqrt(old[i]);
        new[i] = sqrt(new[i]);
    }
    ob_norms norms = ob_measure(&(ob_comparison){
        .actual = new,
        .actual_is_double = true,
        .expected = old,
        .count = count,
        .is_complex = measured->kind == QUANTITY_H0,
        .rest_value = measured->rest_value,
        .storage = quantity_coarser_format(measured),
    });
    if (meter->exact)
        notice_any_bit(old, new, count, width_of(measured), &norms);
    return norms;
}

/* `weight` is the root of the block's share of the plane. */
static void merge(plane_measure *sum, const ob_norms *block, size_t first, double weight)
{
    ob_norms *norms = &sum->norms;
    norms->rms = hypot(norms->rms, weight * block->rms);
    norms->rms_error = hypot(norms->rms_error, weight * block->rms_error);
    norms->largest = fmax(norms->largest, block->largest);
    if (!isnan(norms->max_error) && !(block->max_error <= norms->max_error)) {
        norms->max_error = block->max_error;
        sum->worst = first + block->worst;
    }
}

ob_status plane_meter_run(plane_meter *meter, const quantity *measured, ob_h5_span plane,
                          plane_measure *result, ob_error *error)
{
    /* A spectrum is peaked, so its worst error is relative to its largest magnitude. */
    const bool is_spectrum = measured->kind == QUANTITY_H0 || measured->kind == QUANTITY_VARIANCE;
    *result = (plane_measure){
        .norms = {.is_complex = is_spectrum, .storage = quantity_coarser_format(measured)}};
    /* A block is whole rows. */
    const ob_h5_shape *shape = &measured->parts[0]->shape;
    const size_t most = BLOCK - (shape->rank > 1 ? BLOCK % shape->lengths[shape->rank - 1] : 0);
    for (size_t done = 0; done < plane.count; done += most) {
        const size_t left = plane.count - done;
        const ob_h5_span block = {plane.first + done, left < most ? left : most};
        for (int side = 0; side < SIDES; side++)
            OB_TRY(read_side(meter, measured, side, block, meter->values[side], error));
        if (measured->length_parts[0] && !meter->exact)
            OB_TRY(weigh_normals(meter, measured, block, error));
        const ob_norms norms = measure_block(meter, measured, block.count);
        merge(result, &norms, done, sqrt((double)block.count / (double)plane.count));
    }
    const ob_h5_span worst = {plane.first + result->worst, 1};
    for (int side = 0; side < SIDES; side++)
        OB_TRY(read_side(meter, measured, side, worst, result->values[side], error));
    return OB_OK;
}
