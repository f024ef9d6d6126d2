/* At how many waves the FFT is faster than a direct sum. */
#include "models/sea/hooks.h"

#include <math.h>

/* NAN unless the case is one of ours, verified and timed. */
static double time_of(const json_t *c)
{
    const bool counts =
        json_is_true(json_object_get(c, "verified")) && !json_object_get(c, "variant");
    return counts ? report_number(c, "frame_us") : NAN;
}

static bool same_grid(const json_t *a, const json_t *b)
{
    return report_agree(a, b, (const char *[]){"n", "cascades", "bands", NULL});
}

static bool same_sum(const json_t *a, const json_t *b)
{
    return same_grid(a, b) && report_agree(a, b, (const char *[]){"waves", NULL}) &&
           !isnan(time_of(b));
}

static int wave_count(const json_t *c)
{
    return (int)json_integer_value(json_object_get(c, "wave_count"));
}

static const json_t *fastest_fft(const json_t *cases, const json_t *sum)
{
    const json_t *best = NULL, *next = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, next)
        if (wave_count(next) == 0 && same_grid(sum, next) &&
            time_of(next) < (best ? time_of(best) : INFINITY))
            best = next;
    return best;
}

static json_t *count_or_null(int count)
{
    return count ? json_integer(count) : json_null();
}

static json_t *report_one(const json_t *cases, const json_t *sum, const json_t *fft,
                          cli_report *report)
{
    /* The most waves at which the sum was not slower, and the next count above that; 0 for none. */
    int sum_wins = 0, fft_wins = 0;
    const json_t *next = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, next)
        if (same_sum(sum, next) && time_of(next) <= time_of(fft) && wave_count(next) > sum_wins)
            sum_wins = wave_count(next);
    json_array_foreach (cases, i, next)
        if (same_sum(sum, next) && wave_count(next) > sum_wins &&
            (!fft_wins || wave_count(next) < fft_wins))
            fft_wins = wave_count(next);
    char verdict[96];
    if (!fft_wins)
        snprintf(verdict, sizeof verdict, "does not win up to %d waves", sum_wins);
    else if (!sum_wins)
        snprintf(verdict, sizeof verdict, "wins from %d waves, the fewest tried", fft_wins);
    else
        snprintf(verdict, sizeof verdict, "wins from %d waves, and loses at %d", fft_wins,
                 sum_wins);
    const int n = (int)report_number(sum, "n"), cascades = (int)report_number(sum, "cascades");
    const char *bands = report_text(sum, "bands"), *waves = report_text(sum, "waves");
    cli_report_line(report, "N = %d, cascades %d, %s: against %s the FFT (%s) %s.", n, cascades,
                    bands, waves, report_text(fft, "plan"), verdict);
    return json_pack("{si si ss ss ss so so}", "n", n, "cascades", cascades, "bands", bands,
                     "waves", waves, "plan", report_text(fft, "plan"), "fft_wins_from",
                     count_or_null(fft_wins), "sum_wins_up_to", count_or_null(sum_wins));
}

void sea_report_crossovers(const json_t *cases, cli_report *report)
{
    json_t *list = json_array();
    const json_t *sum = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, sum) {
        bool is_first = wave_count(sum) > 0 && !isnan(time_of(sum));
        for (size_t earlier = 0; is_first && earlier < i; earlier++)
            is_first = !same_sum(sum, json_array_get(cases, earlier));
        const json_t *fft = is_first ? fastest_fft(cases, sum) : NULL;
        if (fft)
            json_array_append_new(list, report_one(cases, sum, fft, report));
    }
    if (json_array_size(list) > 0)
        json_object_set(cli_report_json(report), "crossovers", list);
    json_decref(list);
}
