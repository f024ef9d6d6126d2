#include "fft/planner.h"

/* Larger work-groups gain a radix-2 transform nothing, and this size runs everywhere. */
enum { LOCAL_PASS_GROUP = 256 };

static int least(int a, int b)
{
    return a < b ? a : b;
}

int ob_fft_plan_local(int n, const ob_fft_limits *limits, ob_fft_pass passes[OB_FFT_MAX_PASSES])
{
    /* Two complex arrays take turns as input and output. */
    int most_bits = ob_log2(n);
    while (most_bits > 0 && (4 * limits->real_bytes << most_bits) > limits->local_bytes)
        most_bits--;
    if (most_bits == 0)
        return 0;
    int group = LOCAL_PASS_GROUP;
    while ((size_t)group > limits->work_group)
        group /= 2;

    const int count = (ob_log2(n) + most_bits - 1) / most_bits;
    for (int i = 0, span = 1; i < count; i++) {
        const int left = count - i, length = 1 << (ob_log2(n / span) + left - 1) / left;
        passes[i] =
            (ob_fft_pass){.length = length, .span = span, .group = least(group, length / 2)};
        span *= length;
    }
    return count;
}

ob_fft_radices ob_fft_plan_radices(int n, int radix)
{
    ob_fft_radices radices = {.radix = least(radix, OB_FFT_MAX_RADIX),
                              .last_radix = n,
                              .stages = 1,
                              .adjacent = 1,
                              .items = 1};
    for (; radices.last_radix > radices.radix; radices.stages++)
        radices.last_radix /= radices.radix;
    return radices;
}

static ob_fft_group describe(int n, const ob_fft_limits *limits, ob_fft_shape shape)
{
    const ob_fft_radices radices = ob_fft_plan_radices(n, shape.points);
    const size_t padded = (size_t)(n + n / radices.radix) * (size_t)shape.lines + radices.radix;
    const size_t bytes = padded * limits->real_bytes * (shape.by_parts ? 1 : 2);
    return (ob_fft_group){
        .shape = shape,
        .radices = radices,
        .group = n / shape.points * shape.lines,
        .exchange_bytes = bytes,
        .spills = bytes > limits->local_bytes,
    };
}

bool ob_fft_plan_group(int n, const ob_fft_limits *limits, ob_fft_shape wish, ob_fft_group *group)
{
    ob_fft_shape shape = {least(wish.points, n), least(wish.lines, n / 2), wish.by_parts,
                          wish.lean};
    for (;;) {
        *group = describe(n, limits, shape);
        const bool is_too_wide = (size_t)group->group > limits->work_group;
        if (!is_too_wide && !group->spills)
            return true;
        if (!is_too_wide && !shape.by_parts)
            shape.by_parts = true;
        else if (shape.lines > 1)
            shape = (ob_fft_shape){shape.points, shape.lines / 2, wish.by_parts, wish.lean};
        else if (is_too_wide && shape.points < OB_FFT_MAX_POINTS)
            shape.points *= 2;
        else
            return !is_too_wide;
    }
}

void ob_fft_plan_runs(int longest, ob_fft_group *group)
{
    ob_fft_radices *radices = &group->radices;
    radices->items = group->group / group->shape.lines;
    /* The first exchange has its own order, to suit its writers. */
    if (radices->stages > 2)
        radices->adjacent = least(group->shape.points / radices->last_radix, longest);
}
