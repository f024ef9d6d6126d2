/* The linear and second-order theories against the equations that they solve. */
#include "reference/sea/design.h"
#include "seas.h"

#include <string.h>

static const double g = 9.81, rho = 1025, tick = 1.0 / OB_TICKS_PER_SECOND;

typedef struct {
    ob_sea_params params;
    ob_design_params design;
    size_t count;
    ob_component waves[6];
} small_sea;

static small_sea sea_of_waves(double depth, ob_design_params design, const ob_listed_wave *waves,
                              size_t count)
{
    ob_error error;
    small_sea sea = {.params = ob_sea_params_default(), .design = design, .count = count};
    sea.params.depth = depth;
    ref_components list;
    ASSERT_OK(ref_components_listed(&sea.params, waves, count, &list, &error));
    ref_components_on_current(&sea.params, &design, &list);
    memcpy(sea.waves, list.items, count * sizeof *list.items);
    ref_components_free(&list);
    return sea;
}

static const ob_design_params second_order = {OB_THEORY_SECOND_ORDER, OB_STRETCHING_EXTRAPOLATED,
                                              .cutoff = INFINITY};

/* With twins, two headings at one frequency, and opposite waves. Odd cases have a current. */
enum { CASES = 4 };
static small_sea rough_sea(int number, ob_theory theory, double scale)
{
    const ob_listed_wave waves[] = {{0.5, scale, 0, 1},
                                    {0.5, 0.4 * scale, 0, 2.5},
                                    {0.5, 0.6 * scale, 1, 4},
                                    {0.8, 0.5 * scale, -0.6, 0.3},
                                    {0.8, 0.3 * scale, M_PI - 0.6, 5},
                                    {1.1, 0.2 * scale, 2, 2}};
    ob_design_params design = second_order;
    design.theory = theory;
    design.current_x = number % 2 * 0.9;
    design.current_y = number % 2 * -0.5;
    return sea_of_waves(number < 2 ? 25 : INFINITY, design, waves, OB_COUNT(waves));
}

enum { X, Y, Z, TIME, AXES };

typedef struct {
    double at[AXES];
} event;

static reading read_at(small_sea *sea, event e)
{
    reading found;
    ref_design_read(&sea->params, &sea->design, &(ref_components){sea->count, sea->waves},
                    &(ob_probe){e.at[X], e.at[Y], e.at[Z], false}, ticks_of(e.at[TIME]),
                    found.field);
    return found;
}

static double derivative(small_sea *sea, event e, int field, int axis)
{
    const double step = 128 * tick;
    event before = e, after = e;
    before.at[axis] -= step;
    after.at[axis] += step;
    return (read_at(sea, after).field[field] - read_at(sea, before).field[field]) / (2 * step);
}

static event somewhere(uint64_t *state, double z)
{
    const double x = 300 * test_uniform(state), y = 300 * test_uniform(state);
    return (event){{x, y, z, round(4000 * test_uniform(state)) / 16}};
}

TEST_LOOP(the_flow_is_potential_and_acceleration_is_its_rate, 0, 2 * CASES)
{
    small_sea sea = rough_sea(_i / 2, _i % 2 ? OB_THEORY_SECOND_ORDER : OB_THEORY_LINEAR, 1);
    uint64_t state = _i;
    for (int trial = 0; trial < 10; trial++) {
        const event e = somewhere(&state, -5 - trial);
        const reading found = read_at(&sea, e);
        double divergence = 0;
        for (int i = X; i <= Z; i++) {
            const int j = (i + 1) % 3;
            divergence += derivative(&sea, e, OB_PROBE_VELOCITY_X + i, i);
            ASSERT_NEAR(derivative(&sea, e, OB_PROBE_VELOCITY_X + i, j),
                        derivative(&sea, e, OB_PROBE_VELOCITY_X + j, i), 1e-9);
            ASSERT_NEAR(found.field[OB_PROBE_ACCELERATION_X + i],
                        derivative(&sea, e, OB_PROBE_VELOCITY_X + i, TIME), 1e-8);
        }
        ASSERT_NEAR(divergence, 0, 1e-9);
        for (int i = X; i <= Y; i++)
            ASSERT_NEAR(-found.field[OB_PROBE_NORMAL_X + i] / found.field[OB_PROBE_NORMAL_Z],
                        derivative(&sea, e, OB_PROBE_HEIGHT, i), 1e-9);
    }
}
END_TEST

enum { KINEMATIC, DYNAMIC, MOMENTUM, CONDITIONS };

/* The rms misfit of the full, nonlinear equations. */
static void misfits(small_sea sea, double found[CONDITIONS])
{
    uint64_t state = 7;
    for (int trial = 0; trial < 40; trial++) {
        event e = somewhere(&state, -6);
        const reading deep = read_at(&sea, e);
        double force = derivative(&sea, e, OB_PROBE_PRESSURE, X) / rho;
        for (int i = X; i <= Z; i++)
            force +=
                deep.field[OB_PROBE_VELOCITY_X + i] * derivative(&sea, e, OB_PROBE_VELOCITY_X, i);
        found[MOMENTUM] = hypot(found[MOMENTUM], force + deep.field[OB_PROBE_ACCELERATION_X]);

        e.at[Z] = deep.field[OB_PROBE_HEIGHT];
        const reading top = read_at(&sea, e);
        double rise = derivative(&sea, e, OB_PROBE_HEIGHT, TIME);
        for (int i = X; i <= Y; i++)
            rise += top.field[OB_PROBE_VELOCITY_X + i] * derivative(&sea, e, OB_PROBE_HEIGHT, i);
        found[KINEMATIC] = hypot(found[KINEMATIC], rise - top.field[OB_PROBE_VELOCITY_Z]);
        found[DYNAMIC] = hypot(found[DYNAMIC], top.field[OB_PROBE_PRESSURE] / rho - g * e.at[Z]);
    }
}

TEST_LOOP(the_equations_of_motion_hold_to_the_next_order, 0, 2 * CASES)
{
    const int order = 1 + _i % 2;
    const ob_theory theory = order == 2 ? OB_THEORY_SECOND_ORDER : OB_THEORY_LINEAR;
    double high[CONDITIONS] = {0}, low[CONDITIONS] = {0};
    misfits(rough_sea(_i / 2, theory, 0.1), high);
    misfits(rough_sea(_i / 2, theory, 0.05), low);
    for (int i = 0; i < CONDITIONS; i++)
        ASSERT_NEAR(log2(high[i] / low[i]), order + 1, 0.05);
}
END_TEST

TEST_LOOP(one_wave_is_stokes_second_order, 0, 2)
{
    const double a = 1.5, omega = 0.6, d = _i ? 20 : 400, z = -4;
    small_sea sea = sea_of_waves(d, second_order, &(ob_listed_wave){omega, a, 0, 0}, 1);
    const double k = sea.waves[0].kx, s = sinh(k * d), f = k * 7 - omega * 2;
    const reading found = read_at(&sea, (event){{7, 0, z, 2}});
    ASSERT_NEAR(found.field[OB_PROBE_HEIGHT_SECOND],
                k * a * a / 4 * cosh(k * d) * (2 + cosh(2 * k * d)) / pow(s, 3) * cos(2 * f),
                1e-13);
    ASSERT_NEAR(found.field[OB_PROBE_VELOCITY_X],
                a * omega * cosh(k * (z + d)) / s * cos(f) +
                    0.75 * a * a * omega * k * cosh(2 * k * (z + d)) / pow(s, 4) * cos(2 * f),
                1e-13);
    const double c2 = cosh(2 * k * (z + d)), level = g * k * a * a / (2 * sinh(2 * k * d));
    ASSERT_NEAR(found.field[OB_PROBE_PRESSURE] / rho,
                g * a * cosh(k * (z + d)) / cosh(k * d) * cos(f) +
                    level * ((3 * c2 / (s * s) - 1) * cos(2 * f) - (c2 - 1)),
                1e-12);
}
END_TEST

TEST(two_waves_of_one_frequency_are_the_limit_of_two_near_ones)
{
    reading found[2];
    for (int i = 0; i < 2; i++) {
        const ob_listed_wave waves[] = {{0.6, 1, 0, 1}, {0.6 + i * 1e-9, 1, 0.7, 2}};
        small_sea sea = sea_of_waves(20, second_order, waves, 2);
        found[i] = read_at(&sea, (event){{3, 4, -5, 1}});
    }
    for (int field = 0; field < OB_PROBE_FIELD_COUNT; field++)
        ASSERT_NEAR(found[0].field[field], found[1].field[field],
                    field == OB_PROBE_PRESSURE ? 1e-3 : 1e-7);
}
END_TEST

TEST(a_wave_above_the_cutoff_stays_linear_and_is_not_extrapolated)
{
    const ob_listed_wave waves[] = {{0.5, 3, 0, 0}, {2, 0.1, 0, 0}};
    ob_design_params design = second_order;
    design.cutoff = 0.5;
    small_sea both = sea_of_waves(30, design, waves, 2), alone = sea_of_waves(30, design, waves, 1);
    const event crest = {{0, 0, 2, 0}};
    const reading with = read_at(&both, crest), without = read_at(&alone, crest);
    ck_assert(with.field[OB_PROBE_HEIGHT_SECOND] > 0.1);
    ASSERT_NEAR(with.field[OB_PROBE_HEIGHT] - without.field[OB_PROBE_HEIGHT], 0.1, 1e-14);
    ASSERT_NEAR(with.field[OB_PROBE_VELOCITY_X] - without.field[OB_PROBE_VELOCITY_X], 0.2, 1e-9);
    ASSERT_NEAR(ref_pair_cutoff(&alone.params, &(ref_components){1, alone.waves}),
                sqrt(2 * g / (6 * M_SQRT2)), 1e-14);
}
END_TEST

TEST_LOOP(each_stretching_has_its_profile, OB_STRETCHING_NONE, OB_STRETCHING_WHEELER + 1)
{
    const double a = 3, omega = 0.5, d = 30, z = 2;
    const ob_design_params design = {OB_THEORY_LINEAR, _i, .current_y = 0.7};
    small_sea sea = sea_of_waves(d, design, &(ob_listed_wave){omega, a, 0, 0}, 1);
    const double k = sea.waves[0].kx;
    const double profile[] = {0, cosh(k * d), cosh(k * d) + z * k * sinh(k * d),
                              cosh(k * d * (z + d) / (a + d))};
    const reading crest = read_at(&sea, (event){{0, 0, z, 0}});
    ASSERT_NEAR(crest.field[OB_PROBE_WET], 1, 0);
    ASSERT_NEAR(crest.field[OB_PROBE_VELOCITY_X], a * omega * profile[_i] / sinh(k * d), 1e-13);
    ASSERT_NEAR(crest.field[OB_PROBE_VELOCITY_Y], _i == OB_STRETCHING_NONE ? 0 : 0.7, 0);
    ASSERT_NEAR(crest.field[OB_PROBE_PRESSURE], rho * g * a * profile[_i] / cosh(k * d), 1e-9);

    const reading over_trough = read_at(&sea, (event){{M_PI / k, 0, -2, 0}});
    ASSERT_NEAR(over_trough.field[OB_PROBE_HEIGHT], -a, 1e-13);
    for (int field = OB_PROBE_VELOCITY_X; field < OB_PROBE_FIELD_COUNT; field++)
        ASSERT_NEAR(over_trough.field[field], 0, 0);
}
END_TEST

TEST(choppy_has_the_same_flow_under_the_troughs)
{
    small_sea sea = rough_sea(0, OB_THEORY_LINEAR, 1);
    const reading linear = read_at(&sea, (event){{5, 9, -6, 3}});
    const test_sea same = {.params = sea.params, .list = {sea.count, sea.waves}};
    const reading choppy = probe_at(&same, (ob_probe){5, 9, -6, false}, 3);
    for (int field = OB_PROBE_VELOCITY_X; field < OB_PROBE_FIELD_COUNT; field++)
        ASSERT_NEAR(choppy.field[field], linear.field[field], 1e-10);
    ASSERT_NEAR(probe_at(&same, (ob_probe){5, 9, 6, false}, 3).field[OB_PROBE_WET], 0, 0);
}
END_TEST
