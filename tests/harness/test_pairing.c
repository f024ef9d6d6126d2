/* Every set of fields gets planes and pairs whose algebra gives just those fields. */
#include "core/complex.h"
#include "sea/pairing.h"
#include "support/test.h"

#include <math.h>

/* A field's spectrum over H, from docs/models/open-sea.md, in mode numbers. */
static double complex multiplier(int field, double n, double m)
{
    const double reach = 1 / hypot(n, m);
    const double complex along_x = CMPLX(0, n), along_y = CMPLX(0, m);
    const double complex all[] = {
        1,       along_x * reach,           along_y * reach,           along_x,
        along_y, along_x * along_x * reach, along_y * along_y * reach, along_x * along_y * reach};
    return field == NO_FIELD ? 0 : all[field];
}

static double plane_weight(const double *shares, double n, double m)
{
    double weight = 0;
    for (int field = 0; field < LINEAR_FIELDS; field++)
        weight += shares[field] * (creal(multiplier(field, n, m)) + cimag(multiplier(field, n, m)));
    return weight;
}

static void assert_spectra(const field_pair *pair, const fused_terms *terms, const row_terms *row)
{
    for (int n = -3; n <= 3; n += 6) {
        const double m = 2;
        /* The west's value comes from the mode (-n, -m) of the east, conjugated. */
        const double plane =
            n > 0 ? plane_weight(terms->shares[pair->east_plane], n, m)
                  : row->west_sign * plane_weight(terms->shares[pair->west_plane], -n, -m);
        const double complex wanted =
            (row->even_gain ? multiplier(pair->even_field, n, m) / row->even_gain : 0) +
            (row->odd_gain ? I * multiplier(pair->odd_field, n, m) / row->odd_gain : 0);
        ck_assert_double_le(cabs(plane * (row->one + row->n * n) - wanted), 1e-12);
    }
}

START_TEST(every_set_is_served)
{
    ob_field_gains gains;
    for (int field = 0; field < LINEAR_FIELDS; field++) {
        gains.in[field] = 2 + field;
        gains.out[field] = 1 / gains.in[field];
    }
    for (unsigned set = 1; set <= OB_ALL_FIELDS; set++) {
        const ob_pairing pairing = ob_pairing_choose(set);
        const fused_terms terms = ob_pairing_terms(&pairing, &gains, 128);
        unsigned served = 0;
        for (int i = 0; i < pairing.pair_count; i++) {
            const field_pair *pair = &pairing.pairs[i];
            assert_spectra(pair, &terms, &terms.rows[i]);
            if (pair->even_field == DISP_XY && set >> JACOBIAN)
                ck_assert_uint_eq(served & OB_DERIVATIVES, 1 << DISP_XX | 1 << DISP_YY);
            served += pair->even_field == NO_FIELD ? 0 : 1U << pair->even_field;
            served += pair->odd_field == NO_FIELD ? 0 : 1U << pair->odd_field;
        }
        ck_assert_uint_eq(served, ob_fields_transformed(set));
        /* A field and its derivative along x count once. */
        const int planes = !!(served & (1 << HEIGHT | 1 << SLOPE_X)) +
                           !!(served & (1 << DISP_X | 1 << DISP_XX)) +
                           !!(served & (1 << DISP_Y | 1 << DISP_XY)) + !!(served & 1 << SLOPE_Y) +
                           !!(served & 1 << DISP_YY);
        ck_assert_int_eq(pairing.plane_count, planes);
    }
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, every_set_is_served);
}
