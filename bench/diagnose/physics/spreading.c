/* The measured spread over direction against the claimed one, by octave. One frame cannot tell k
 * from -k, so the sectors are those of a line. */
#include "diagnose/physics/rings.h"

#define SECTOR_SLACK 0.25 /* of a sector's share, for ports' usual approximations */

/* Fills in an octave's figures, and returns the share of the sea that lies in wrong directions. */
static double compare_sectors(const dg_rings *all, int octave, dg_octave_result *row)
{
    dg_powers sectors[2][DG_SECTORS] = {0};
    double totals[2] = {0}, wanted = 0, moved = 0;
    for (int ring = 1 << octave; ring < 2 << octave && ring < dg_ring_count(&all->survey->grid);
         ring++) {
        const dg_ring *r = &all->rings[ring];
        wanted += ring < all->first || ring > all->last ? 0 : 2 * r->wanted.sum;
        for (int i = 0; i < 2 * DG_SECTORS && ring >= fmax(4, all->inner) && ring <= all->outer &&
                        r->wanted.sum > 0 && r->measured.sum > 0;
             i++) {
            const dg_powers *part = &r->sectors[i % 2][i / 2];
            const double weight = r->count / (i % 2 ? r->wanted.sum : r->measured.sum);
            sectors[i % 2][i / 2].sum += weight * part->sum,
                sectors[i % 2][i / 2].squares += weight * weight * part->squares;
            totals[i % 2] += weight * part->sum;
        }
    }
    bool is_wrong = false;
    for (int s = 0; s < DG_SECTORS; s++) {
        const dg_powers *seen = &sectors[0][s], *due = &sectors[1][s];
        const double shares[] = {seen->sum / totals[0], due->sum / totals[1]};
        const double modes = shares[0] > shares[1] ? 1.5 * seen->sum * seen->sum / seen->squares
                                                   : 0.5 * due->sum * due->sum / due->squares;
        row->sectors[0][s] = shares[0];
        row->sectors[1][s] = shares[1];
        is_wrong |=
            dg_surprise((shares[0] + 0.03) / (shares[1] + 0.03), modes, SECTOR_SLACK) > DG_SIGMAS;
        moved += pow(sqrt(shares[0]) - sqrt(shares[1]), 2);
    }
    row->wanted = sqrt(wanted);
    return is_wrong ? moved * wanted : 0;
}

void dg_judge_spreading(const dg_rings *all)
{
    const dg_survey *survey = all->survey;
    dg_result *result = survey->result;
    double moved = 0, wanted = 0, most = 0;
    const dg_octave_result *worst = NULL;
    for (int octave = 0; octave <= dg_octave(dg_ring_count(&survey->grid) - 1); octave++) {
        const double part = compare_sectors(all, octave, &result->octaves[octave]);
        worst = part > most ? &result->octaves[octave] : worst;
        most = fmax(most, part);
        moved += part;
        wanted += pow(result->octaves[octave].wanted, 2);
    }
    result->hs_expected = 4 * sqrt(wanted);
    if (!survey->claim->has_spreading)
        dg_remark(&result->undecidable, dg_format("the spread over direction; give --spreading"));
    else if (worst && !survey->is_mixed)
        dg_weigh(
            dg_report(
                result, OB_FAULT_SPECTRUM_SHAPE, 1U << survey->height_channel, NAN,
                fabs(remainder(all->from - all->wanted_from, 180)) > 10
                    ? dg_format("the short waves run along the line through %.0f degrees, and the "
                                "scenario's through %.0f; the cause may be degrees for radians, an "
                                "angle that is counted otherwise, a flip, or another spreading",
                                all->from, all->wanted_from)
                    : dg_format(
                          "of the waves near k = %.3g rad/m, %.0f %% run within 22 degrees of "
                          "their main line and %.0f %% across it, and the scenario has %.0f and "
                          "%.0f %%; the cause may be another spreading, or degrees for radians in "
                          "it",
                          ldexp(1.5 * dg_least_dk(&survey->grid), (int)(worst - result->octaves)),
                          100 * worst->sectors[0][0], 100 * worst->sectors[0][2],
                          100 * worst->sectors[1][0], 100 * worst->sectors[1][2])),
            moved / wanted);
}
