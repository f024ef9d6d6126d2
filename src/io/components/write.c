#include "core/memory.h"
#include "core/number.h"
#include "io/components_file.h"
#include "io/text/lines.h"

#include <math.h>
#include <stdlib.h>

/* How far from a multiple of 2 pi/WaveTMax SeaState lets a frequency lie, in multiples. */
static const double seastate_slack = 1e-3;

/* SeaState runs the multiple itself, so ours may differ only in the sixth decimal, in rad/s. */
static const double own_slack = 1.2e-6;

ob_status ob_components_file_check(const char *path, ob_error *error)
{
    if (!ob_text_ends(path, ".Comp") && !ob_text_ends(path, ".csv"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s would hold a list of waves, so end its name in .Comp or .csv", path);
    return ob_atomic_file_check(path, error);
}

static int by_omega(const void *a, const void *b)
{
    const double first = ((const ob_listed_wave *)a)->omega;
    const double second = ((const ob_listed_wave *)b)->omega;
    return (first > second) - (first < second);
}

/* The waves are sorted. Each needs a multiple of its own. */
static bool fits_period(const ob_wave_list *list, double period)
{
    const double slack = fmin(seastate_slack, own_slack * period / (2 * M_PI));
    double last = 0;
    for (size_t i = 0; i < list->count; i++) {
        const double multiple = list->items[i].omega * period / (2 * M_PI);
        if (!(fabs(multiple - round(multiple)) <= slack && round(multiple) > last))
            return false;
        last = round(multiple);
    }
    return true;
}

/* The period that the closest two frequencies imply, made as sharp as the highest allows. */
static double implied_period(const ob_wave_list *list)
{
    double gap = list->items[0].omega;
    for (size_t i = 1; i < list->count; i++)
        gap = fmin(gap, list->items[i].omega - list->items[i - 1].omega);
    const double highest = list->items[list->count - 1].omega;
    return round(2 * M_PI * round(highest / gap) / highest * 1e10) / 1e10; /* 600, not 599.99... */
}

/* SeaState divides in single precision, whose rounding can exceed its slack from about the
 * 14,000th multiple on. Such a frequency is moved to the float that comes closest. */
static bool suit_single_precision(double *omega, double period)
{
    const float step = (float)((float)(2 * M_PI) / period);
    const double multiple = round(*omega * period / (2 * M_PI));
    if (fabs((float)*omega / step - multiple) > seastate_slack)
        *omega = (float)(multiple * step);
    return fabs((float)*omega / step - multiple) <= seastate_slack;
}

static ob_status suit_seastate(const char *path, ob_wave_list *list, double *period,
                               ob_error *error)
{
    qsort(list->items, list->count, sizeof *list->items, by_omega);
    if (!fits_period(list, *period))
        *period = implied_period(list);
    if (!fits_period(list, *period))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "SeaState could not run %s: it needs each wave on its own multiple of one "
                       "frequency. Use --synthesis record, give the --record-length after which "
                       "these waves repeat, or write a .csv",
                       path);
    for (size_t i = 0; i < list->count; i++)
        if (!suit_single_precision(&list->items[i].omega, *period))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "SeaState could not run %s: its single precision cannot place omega = "
                           "%g rad/s in a record of %g s. Keep the record under %.0f s, or write a "
                           ".csv",
                           path, list->items[i].omega, *period,
                           floor(2 * M_PI * 16384 / list->items[list->count - 1].omega));
    return OB_OK;
}

/* SeaState silently drops the waves above pi/WaveDT. The margin covers rounding to three digits. */
static double longest_step(const ob_wave_list *list)
{
    return 0.99 * M_PI / list->items[list->count - 1].omega;
}

static ob_number_text degrees(double radians)
{
    return ob_number_format(remainder(radians, 2 * M_PI) * (180 / M_PI) + 0.0); /* never -0 */
}

static ob_status write_list(const char *path, ob_wave_list *list, double period,
                            ob_atomic_file **file, ob_error *error)
{
    const bool is_comp = ob_text_ends(path, ".Comp");
    if (list->count == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "the sea is flat, so %s would hold no waves", path);
    if (list->count > OB_MAX_LISTED_WAVES)
        return OB_FAIL(error, OB_BAD_INPUT, "%s would list %zu waves, and the limit is %d", path,
                       list->count, OB_MAX_LISTED_WAVES);
    if (is_comp)
        OB_TRY(suit_seastate(path, list, &period, error));
    OB_TRY(ob_atomic_file_begin(path, file, error));
    FILE *out = ob_atomic_file_stream(*file);
    if (is_comp)
        fprintf(out, "Waves for SeaState with WaveMod=7 and WaveDT<=%.3g and WaveTMax=%s\n",
                longest_step(list), ob_number_format(period).text);
    else
        fputs("omega_rad_s,amplitude_m,heading_deg,phase_deg\n", out);
    for (const ob_listed_wave *wave = list->items; wave < list->items + list->count; wave++)
        fprintf(out, "%s,%s,%s,%s\n", ob_number_format(wave->omega).text,
                ob_number_format(wave->amplitude * (is_comp ? 2 : 1)).text,
                degrees(wave->heading).text, degrees(-wave->phase).text);
    return OB_OK;
}

ob_status ob_components_file_write(const char *path, const ob_component *waves, size_t count,
                                   double period, ob_atomic_file **file, ob_error *error)
{
    OB_TRY(ob_components_file_check(path, error));
    ob_wave_list list = {0};
    OB_TRY(OB_ALLOCATE(list.items, count + 1, error));
    for (const ob_component *wave = waves; wave < waves + count; wave++)
        if (wave->amplitude != 0)
            list.items[list.count++] = (ob_listed_wave){wave->omega, wave->amplitude,
                                                        atan2(wave->ky, wave->kx), wave->phase};
    const ob_status status = write_list(path, &list, period, file, error);
    ob_wave_list_free(&list);
    return status;
}
