/* At how many waves the FFT is faster than a direct sum. */
#include "models/sea/sweep/result.h"

#include <math.h>

static double time_of(const sweep_result *result)
{
    return result->timed.is_verified && !result->config.peer ? samples_median(&result->timed.times)
                                                             : NAN;
}

static bool same_grid(const sweep_result *a, const sweep_result *b)
{
    return a->params.n == b->params.n && a->params.cascades == b->params.cascades &&
           a->params.bands == b->params.bands;
}

static bool same_sum(const sweep_result *a, const sweep_result *b)
{
    return same_grid(a, b) && a->params.waves == b->params.waves && !isnan(time_of(b));
}

static const sweep_result *fastest_fft(const sweep *done, const sweep_result *sum)
{
    const sweep_result *best = NULL;
    for (const sweep_result *next = done->results; next < done->results + done->count; next++)
        if (next->params.waves == OB_WAVES_FFT && same_grid(sum, next) &&
            time_of(next) < (best ? time_of(best) : INFINITY))
            best = next;
    return best;
}

/* The most waves at which the sum was not slower, and the next count above that; 0 for none. */
typedef struct {
    int sum_wins, fft_wins;
} crossover;

static crossover find_crossover(const sweep *done, const sweep_result *sum, double fft_us)
{
    const sweep_result *end = done->results + done->count;
    crossover found = {0};
    for (const sweep_result *next = done->results; next < end; next++) {
        const int count = ob_wave_count(&next->params);
        if (same_sum(sum, next) && time_of(next) <= fft_us && count > found.sum_wins)
            found.sum_wins = count;
    }
    for (const sweep_result *next = done->results; next < end; next++) {
        const int count = ob_wave_count(&next->params);
        if (same_sum(sum, next) && count > found.sum_wins &&
            (!found.fft_wins || count < found.fft_wins))
            found.fft_wins = count;
    }
    return found;
}

static json_t *count_or_null(int count)
{
    return count ? json_integer(count) : json_null();
}

static json_t *report_one(const sweep *done, const sweep_result *sum, const sweep_result *fft,
                          cli_report *report)
{
    const ob_sea_params *params = &sum->params;
    const char *waves = ob_waves_names[params->waves], *plan = ob_sea_config_name(&fft->config);
    const crossover found = find_crossover(done, sum, time_of(fft));
    char verdict[96];
    if (!found.fft_wins)
        snprintf(verdict, sizeof verdict, "does not win up to %d waves", found.sum_wins);
    else if (!found.sum_wins)
        snprintf(verdict, sizeof verdict, "wins from %d waves, the fewest tried", found.fft_wins);
    else
        snprintf(verdict, sizeof verdict, "wins from %d waves, and loses at %d", found.fft_wins,
                 found.sum_wins);
    cli_report_line(report, "N = %d, cascades %d, %s: against %s the FFT (%s) %s.", params->n,
                    params->cascades, ob_bands_names[params->bands], waves, plan, verdict);
    return json_pack("{si si ss ss ss so so}", "n", params->n, "cascades", params->cascades,
                     "bands", ob_bands_names[params->bands], "waves", waves, "plan", plan,
                     "fft_wins_from", count_or_null(found.fft_wins), "sum_wins_up_to",
                     count_or_null(found.sum_wins));
}

void sweep_report_crossovers(const sweep *done, cli_report *report)
{
    json_t *list = json_array();
    for (const sweep_result *sum = done->results; sum < done->results + done->count; sum++) {
        bool is_first = sum->params.waves != OB_WAVES_FFT && !isnan(time_of(sum));
        for (const sweep_result *earlier = done->results; is_first && earlier < sum; earlier++)
            is_first = !same_sum(sum, earlier);
        const sweep_result *fft = is_first ? fastest_fft(done, sum) : NULL;
        if (fft)
            json_array_append_new(list, report_one(done, sum, fft, report));
    }
    if (json_array_size(list) > 0)
        json_object_set(cli_report_json(report), "crossovers", list);
    json_decref(list);
}
