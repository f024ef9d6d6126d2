/* An ensemble's elevations and crests against Gauss and Rayleigh. */
#include "cli/ranks.h"
#include "commands/stats/parts.h"
#include "core/memory.h"
#include "sea/ensemble/ensemble.h"

#include <math.h>

/* In sigma; each is the edge of a bin. */
static const double levels[] = {0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5};

/* Heights in units of sigma, and the law that they should follow. */
typedef struct {
    const char *name, *law_name;
    double (*law_exceedance)(double level);
    double law_moments[OB_MOMENTS];
    const ob_fixed_sum *sums;
    const int64_t *bins;
    int bin_count, bins_below_zero;
    int64_t count;
} distribution;

static double gauss_exceedance(double level)
{
    return erfc(level / M_SQRT2) / 2;
}

static double rayleigh_exceedance(double level)
{
    return exp(-level * level / 2);
}

static double mean_of(const distribution *of, double sum)
{
    return of->count ? sum / (double)of->count : 0;
}

static double moment(const distribution *of, int index)
{
    return mean_of(of, ob_fixed_sum_value(of->sums[index]));
}

static double exceedance(const distribution *of, double level)
{
    int64_t above = 0;
    for (int i = of->bins_below_zero + (int)(level * OB_BINS_PER_SIGMA); i < of->bin_count; i++)
        above += of->bins[i];
    return mean_of(of, (double)above);
}

static json_t *distribution_json(const distribution *of)
{
    json_t *moments = json_array(), *tail = json_array();
    for (int i = 0; i < OB_MOMENTS; i++)
        json_array_append_new(moments, json_pack("{si sf sf}", "order", i + 1, "measured",
                                                 moment(of, i), "predicted", of->law_moments[i]));
    for (int i = 0; i < OB_COUNT(levels); i++)
        json_array_append_new(tail, json_pack("{sf sf sf}", "level", levels[i], "measured",
                                              exceedance(of, levels[i]), "predicted",
                                              of->law_exceedance(levels[i])));
    const double width = 1.0 / OB_BINS_PER_SIGMA;
    return json_pack(
        "{sI so so so}", "count", (json_int_t)of->count, "moments", moments, "exceedance", tail,
        "histogram",
        stats_histogram_json(-of->bins_below_zero * width, width, of->bins, of->bin_count));
}

static void print_distributions(cli_report *report, const distribution both[2])
{
    const cli_column columns[] = {
        {"z = h/sigma", NULL, true}, {.heading = both[0].name},     {.heading = both[0].law_name},
        {.heading = both[1].name},   {.heading = both[1].law_name}, {0},
    };
    cli_table_begin(report, columns);
    for (int i = 0; i < OB_MOMENTS; i++) {
        cli_cell_text(report, "mean of z^%d", i + 1);
        for (const distribution *of = both; of < both + 2; of++) {
            cli_cell_number(report, "%.4f", moment(of, i));
            cli_cell_number(report, "%.4f", of->law_moments[i]);
        }
    }
    for (int i = 0; i < OB_COUNT(levels); i++) {
        cli_cell_text(report, "P(z >= %g)", levels[i]);
        for (const distribution *of = both; of < both + 2; of++) {
            cli_cell_number(report, "%.3e", exceedance(of, levels[i]));
            cli_cell_number(report, "%.3e", of->law_exceedance(levels[i]));
        }
    }
    cli_table_end(report);
}

static json_t *describe(cli_report *report, const budget *book, ob_ensemble_scale scale,
                        const ob_tally *tally)
{
    const double rayleigh_mean = sqrt(M_PI_2), members = (double)tally->members;
    const distribution both[] = {
        {"elevation",
         "Gauss",
         gauss_exceedance,
         {0, 1, 0, 3},
         tally->elevation,
         tally->elevation_bins,
         OB_ELEVATION_BINS,
         OB_ELEVATION_BINS / 2,
         tally->samples},
        {"crest",
         "Rayleigh",
         rayleigh_exceedance,
         {rayleigh_mean, 2, 3 * rayleigh_mean, 8},
         tally->crest,
         tally->crest_bins,
         OB_CREST_BINS,
         0,
         tally->crests},
    };
    const double variance = moment(&both[0], 1), hs = 4 * scale.sigma * sqrt(variance);
    const double excess =
        ob_fixed_sum_value(tally->variance_squares) - members * variance * variance;
    const double scatter = members > 1 ? sqrt(fmax(excess, 0) / (members - 1)) : 0;
    const char *axis = scale.axis == OB_ALONG_X ? "x" : "y";
    cli_report_line(report, "%s", "");
    cli_report_line(report, "Ensemble at %g m/s: %.0f members, %.0f samples, %.0f crests along %s",
                    book->wind, members, (double)tally->samples, (double)tally->crests, axis);
    cli_report_line(report,
                    "sigma %.4f m, Hs %.4f m; the variance scatters by %.2f %% (predicted %.2f %%)",
                    scale.sigma, hs, 100 * scatter, 100 * book->variance_scatter);
    print_distributions(report, both);
    return json_pack("{sI sf ss sf sf so so}", "members", (json_int_t)tally->members, "sigma",
                     scale.sigma, "crest_axis", axis, "hs", hs, "variance_scatter", scatter,
                     both[0].name, distribution_json(&both[0]), both[1].name,
                     distribution_json(&both[1]));
}

/* Each rank takes an equal run of the members, and ends with the tally of them all. */
static ob_status tally_members(cli_report *report, ob_ensemble *ensemble, int64_t members,
                               ob_tally *tally, ob_error *error)
{
    const cli_rank *rank = cli_ranks_own();
    const int first = (int)(members * rank->index / rank->count);
    const int count = (int)(members * (rank->index + 1) / rank->count) - first;
    for (int done = 0; done < count; done += OB_ENSEMBLE_BLOCK) {
        cli_report_progress(report, "members", done, count);
        const int taken = count - done < OB_ENSEMBLE_BLOCK ? count - done : OB_ENSEMBLE_BLOCK;
        OB_TRY(ob_ensemble_tally(ensemble, first + done, taken, tally, error));
        OB_TRY(cli_report_check(report, error));
    }
    cli_ranks_add((int64_t *)tally, OB_TALLY_WORDS);
    return OB_OK;
}

ob_status stats_run_ensemble(cli_report *report, ob_sea *sea, const budget *book, int members,
                             json_t *entry, ob_error *error)
{
    ob_ensemble *ensemble = NULL;
    OB_TRY(ob_ensemble_create(sea, &ensemble, error));
    const ob_ensemble_scale scale = ob_ensemble_get_scale(ensemble);
    ob_tally tally = {0};
    const ob_status status = tally_members(report, ensemble, members, &tally, error);
    ob_ensemble_destroy(&ensemble);
    OB_TRY(status);
    json_object_set_new(entry, "ensemble", describe(report, book, scale, &tally));
    return OB_OK;
}
