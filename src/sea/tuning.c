#include "sea/tuning.h"

#include "params/params.h"

/* Small N is bound by latency and wants many short work-items; large N is bound by memory and wants
 * few exchanges and whole sectors. */
static const ob_fused_tuning gpu_tunings[] = {
    {{4, 8, false, false}, {4, 8, false, false}, 4},   /* 16 */
    {{4, 4, false, false}, {4, 4, false, false}, 4},   /* 32 */
    {{4, 2, false, false}, {4, 2, false, false}, 4},   /* 64 */
    {{4, 2, false, false}, {4, 2, false, false}, 4},   /* 128 */
    {{4, 2, false, false}, {4, 2, false, false}, 4},   /* 256 */
    {{8, 2, false, false}, {8, 2, false, false}, 4},   /* 512 */
    {{16, 2, false, false}, {16, 2, false, false}, 4}, /* 1024 */
    {{16, 2, false, true}, {16, 2, false, true}, 4},   /* 2048 */
    {{16, 1, false, true}, {32, 1, false, true}, 4},   /* 4096 */
    {{16, 1, false, true}, {32, 1, false, true}, 4},   /* 8192 */
};

ob_fused_tuning ob_tuning_default(const ob_run *run, int n)
{
    if (run->shape == OB_SHAPE_CPU)
        return (ob_fused_tuning){.columns.points = 8, .rows.points = 8, .tile = 8};
    ob_fused_tuning tuning = gpu_tunings[ob_log2(n) - ob_log2(OB_MIN_N)];
    /* Doubles take twice the registers. */
    if (run->precision == OB_FP64 && n >= 512)
        tuning.columns = tuning.rows =
            (ob_fft_shape){.points = n <= 2048 ? 8 : 16, .lines = 1, .lean = true};
    /* It takes twice as many halves to fill a sector, in writing and in reading. */
    if (run->intermediate == OB_STORAGE_FP16)
        tuning.tile = tuning.columns.lines == 1 ? 8 : 4;
    if (run->intermediate == OB_STORAGE_FP16 && (n == 1024 || n == 2048))
        tuning.rows = (ob_fft_shape){.points = n / 64, .lines = 2, .lean = true};
    return tuning;
}
