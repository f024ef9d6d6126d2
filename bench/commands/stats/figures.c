#include "commands/stats/figures.h"

#include "core/memory.h"
#include "stats/budget.h"

#define SEA(member) .name = #member, .offset = offsetof(budget, member)
#define ROW(key, member) .name = (key), .offset = offsetof(budget_row, member)

const figure sea_figures[] = {
    {SEA(wind), SHOWN_WINDS, "wind m/s", "%g"},
    {SEA(hs_target), SHOWN_WINDS, "Hs wanted", "%.4f"},
    {SEA(hs_represented), SHOWN_WINDS, "represented", "%.4f"},
    {SEA(hs_realised), SHOWN_WINDS, "realised", "%.4f"},
    {SEA(hs_low)},
    {SEA(hs_high)},
    {SEA(hs_coarse), SHOWN_WINDS, "coarse", "%.4f"},
    {SEA(represented_share), SHOWN_WINDS, "share", "%.4f"},
    {SEA(variance_scatter)},
    {SEA(tp), SHOWN_WINDS, "Tp s", "%.2f"},
    {SEA(tm01_target)},
    {SEA(tm02_target)},
    {SEA(tm01), SHOWN_WINDS, "Tm01 s", "%.2f"},
    {SEA(tm02), SHOWN_WINDS, "Tm02 s", "%.2f"},
    {SEA(from_mean), SHOWN_WINDS, "from", "%.1f"},
    {SEA(directional_spread)},
    {SEA(from_measured)},
    {SEA(travel_x)},
    {SEA(travel_y)},
    {SEA(joint_period)},
    {SEA(steepness)},
    {SEA(time)},
    {SEA(foam_threshold)},
    {0},
};

const figure row_figures[] = {
    {ROW("tile_size", tile_size), SHOWN_GRID, "tile m", "%g"},
    {ROW("k_min", k_min), SHOWN_GRID, "k from", "%.4g"},
    {ROW("k_max", k_max), SHOWN_GRID, "to rad/m", "%.4g"},
    {ROW("hs_cumulative", hs_cumulative), SHOWN_GRID, "Hs so far m", "%.4f"},
    {ROW("variance_wanted", variance.wanted), SHOWN_VARIANCE, "wanted", "%.4g"},
    {ROW("variance_lost_below", variance.lost_below), SHOWN_VARIANCE, "lost below", "%.3g"},
    {ROW("variance_lost_above", variance.lost_above), SHOWN_VARIANCE, "lost above", "%.3g"},
    {ROW("variance_counted_twice", variance.counted_twice), SHOWN_VARIANCE, "twice", "%.3g"},
    {ROW("variance", variance.represented), SHOWN_VARIANCE, "represented", "%.4g"},
    {ROW("variance_realised", variance.realised), SHOWN_VARIANCE, "realised", "%.4g"},
    {ROW("mss_wanted", mss.wanted), SHOWN_MSS, "wanted", "%.4g"},
    {ROW("mss_lost_below", mss.lost_below), SHOWN_MSS, "lost below", "%.3g"},
    {ROW("mss_lost_above", mss.lost_above), SHOWN_MSS, "lost above", "%.3g"},
    {ROW("mss_counted_twice", mss.counted_twice), SHOWN_MSS, "twice", "%.3g"},
    {ROW("mss", mss.represented), SHOWN_MSS, "represented", "%.4g"},
    {ROW("mss_realised", mss.realised), SHOWN_MSS, "realised", "%.4g"},
    {ROW("jacobian_min", jacobian.min), SHOWN_JACOBIAN, "min", "%.3f"},
    {ROW("jacobian_mean", jacobian.mean), SHOWN_JACOBIAN, "mean", "%.4f"},
    {ROW("jacobian_max", jacobian.max), SHOWN_JACOBIAN, "max", "%.3f"},
    {ROW("jacobian_sd", jacobian.sd), SHOWN_JACOBIAN, "sd", "%.4f"},
    {ROW("jacobian_sd_predicted", jacobian.sd_predicted), SHOWN_JACOBIAN, "predicted", "%.4f"},
    {ROW("foam_coverage", jacobian.foam_coverage), SHOWN_JACOBIAN, "foam", "%.5f"},
    {ROW("foam_coverage_predicted", jacobian.foam_coverage_predicted), SHOWN_JACOBIAN, "predicted",
     "%.5f"},
    {ROW("fold_coverage", jacobian.fold_coverage), SHOWN_JACOBIAN, "folded", "%.5f"},
    {0},
};

_Static_assert(OB_COUNT(sea_figures) <= MAX_FIGURES && OB_COUNT(row_figures) <= MAX_FIGURES,
               "tables are sized by MAX_FIGURES");
