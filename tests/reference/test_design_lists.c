/* Currents, long crests and focused waves. */
#include "reference/sea/design.h"
#include "seas.h"

static ob_error error;

/* In deep water the Doppler relation is a quadratic, with no root beyond U = -g/(4 omega). */
TEST_LOOP(a_current_changes_the_length_or_blocks_the_wave, 0, 5)
{
    const double omega = 0.9, ratio = (double[]){3, 0.1, -0.1, -0.2499, -0.2501}[_i];
    const ob_sea_params params = ob_sea_params_default();
    const ob_design_params design = {.current_x = ratio * 9.81 / omega, .current_y = 2};
    ref_components list;
    ASSERT_OK(
        ref_components_regular(&params, (ob_regular_wave){2, 2 * M_PI / omega}, &list, &error));
    ref_components_on_current(&params, &design, &list);
    ASSERT_NEAR(list.items[0].amplitude, ratio > -0.25, 0);
    ASSERT_NEAR(list.items[0].omega, omega, 1e-15);
    if (ratio > -0.25)
        ASSERT_RELATIVE(list.items[0].kx,
                        omega * omega / 9.81 * pow(2 / (1 + sqrt(1 + 4 * ratio)), 2), 1e-12);
    ref_components_free(&list);
}
END_TEST

static ref_components record_of(const ob_sea_params *params)
{
    ref_components list;
    ASSERT_OK(ref_components_record(params, 200, &list, &error));
    return list;
}

TEST(long_crested_systems_keep_their_variance_and_their_own_directions)
{
    ob_sea_params params = sea_of(OB_JONSWAP);
    params.system_count = 2;
    params.systems[0].spreading = OB_ISOTROPIC;
    params.systems[1] = params.systems[0];
    params.systems[1].from = 180;
    ref_components spread = record_of(&params);
    params.systems[0].spreading = params.systems[1].spreading = OB_LONG_CRESTED;
    ref_components list = record_of(&params);
    double northward = 0;
    for (size_t i = 0; i < list.count; i++) {
        const ob_component *wave = &list.items[i];
        ASSERT_NEAR(wave->amplitude, spread.items[i].amplitude, 1e-13);
        ASSERT_NEAR(fmin(wave->kx, wave->ky), 0, 1e-14);
        northward += wave->ky > wave->kx;
    }
    ASSERT_NEAR(northward / (double)list.count, 0.5, 0.15);
    ref_components_free(&spread);
    ref_components_free(&list);
}
END_TEST

static double height_at(const ob_sea_params *params, const ref_components *list,
                        const ob_focus *focus, double delay)
{
    reading found;
    ref_design_read(params, &(ob_design_params){.theory = OB_THEORY_LINEAR}, list,
                    &(ob_probe){focus->x, focus->y, 0, false}, ticks_of(focus->time + delay),
                    found.field);
    return found.field[OB_PROBE_HEIGHT];
}

static double correlation(const ref_components *expected, double delay)
{
    double sum = 0;
    for (size_t i = 0; i < expected->count; i++)
        sum += pow(expected->items[i].amplitude, 2) / 2 * cos(expected->items[i].omega * delay);
    return sum / ref_components_variance(expected);
}

TEST_LOOP(a_focused_sea_crests_there_and_then, 0, 2)
{
    const ob_focus focus = {4, 50, 30, -20, .is_constrained = _i};
    ob_sea_params params = sea_of(OB_JONSWAP);
    ref_components list = record_of(&params);
    const double far_off = height_at(&params, &list, &focus, 100);
    params.amplitudes = OB_AMPLITUDES_FIXED;
    ref_components expected = record_of(&params);
    ref_components_focus(&expected, &focus, &list);
    ASSERT_NEAR(height_at(&params, &list, &focus, 0), 4, 1e-12);
    ASSERT_NEAR(height_at(&params, &list, &focus, 0x1p-12),
                height_at(&params, &list, &focus, -0x1p-12), 1e-9);
    if (focus.is_constrained)
        ASSERT_NEAR(height_at(&params, &list, &focus, 100), far_off, 0.01);
    else
        ASSERT_NEAR(height_at(&params, &list, &focus, 3), 4 * correlation(&expected, 3), 1e-12);
    ref_components_free(&list);
    ref_components_free(&expected);
}
END_TEST
