#include "stats/budget.h"

#include <math.h>

/* V, or the later heights of every cascade and three more fields. */
size_t budget_host_bytes(const ob_sea_params *params)
{
    return (size_t)params->n * (size_t)params->n * (size_t)(params->cascades + 3) * sizeof(double);
}

double budget_from(double x, double y)
{
    return fmod(atan2(x, y) * 180 / M_PI + 180, 360);
}

/* The least whole number of longest tiles that all others divide, as far as a double can tell. */
static double joint_period(const ob_sea_params *params)
{
    enum { MOST_REPEATS = 1000000 };
    double tiles = 1;
    for (int i = 1; i < params->cascades; i++) {
        int repeats = 1;
        for (; repeats <= MOST_REPEATS; repeats++) {
            const double ratio = repeats * tiles * params->tiles[0] / params->tiles[i];
            if (fabs(ratio - round(ratio)) <= 1e-15 * ratio)
                break;
        }
        if (repeats > MOST_REPEATS)
            return NAN;
        tiles *= repeats;
    }
    return tiles * params->tiles[0];
}

static void want_as_represented(budget_row *row)
{
    row->variance = (budget_account){.wanted = row->variance.represented,
                                     .represented = row->variance.represented};
    row->mss =
        (budget_account){.wanted = row->mss.represented, .represented = row->mss.represented};
}

/* Gerstner waves are given one by one: no spectrum lies behind them, and none is lost. */
static void want_the_components(budget *book)
{
    for (int i = 0; i < book->cascade_count; i++)
        want_as_represented(&book->cascades[i]);
    want_as_represented(&book->total);
    book->hs_target = book->hs_represented;
    book->tm01_target = book->tm01;
    book->tm02_target = book->tm02;
    book->tp = book->steepness = NAN;
    book->mss_diverges = false;
}

ob_status budget_draw_up(ob_sea *sea, const ob_sea_params *params, budget_request request,
                         budget *book, ob_error *error)
{
    if (!ob_sea_has_field(sea, OB_JACOBIAN))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--layout: the minimal layout has no Jacobian; use --layout full");
    *book = (budget){
        .wind = params->systems[0].wind,
        .joint_period = joint_period(params),
        .time = (double)request.ticks / OB_TICKS_PER_SECOND,
        .foam_threshold = request.foam_threshold,
    };
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(params, &spectrum, error));
    budget_add_wanted(params, &spectrum, book);
    OB_TRY(budget_add_represented(sea, params, book, error));
    if (params->waves == OB_WAVES_GERSTNER)
        want_the_components(book);
    const budget_account *variance = &book->total.variance;
    book->represented_share = variance->wanted > 0 ? variance->represented / variance->wanted : 1;
    return budget_add_realised(sea, params, request.ticks, book, error);
}

bool budget_is_finite(const budget *book)
{
    double sum = book->hs_represented + book->hs_realised + book->total.mss.realised +
                 book->total.jacobian.mean;
    for (int i = 0; i < book->cascade_count; i++)
        sum += book->cascades[i].jacobian.mean;
    return isfinite(sum);
}
