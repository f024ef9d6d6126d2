/* The surf beside a running shore. */
#include "surf/fixture.h"

#include <stdlib.h>
#include <string.h>

static ob_error error;

/* The mound starts at rest, so the allowed step shrinks and the first batches run short. */
static fixture_coast open_basin(void)
{
    fixture_coast coast = fixture_open_coast(OB_SHORE_BASIN, 4);
    ob_surf_face(&coast.params, OB_SHORE_WEST);
    coast.params.rate = 10;
    coast.params.reach = 0.6;
    coast.params.least_drop = 0.01;
    coast.params.breaking_ratio = 0.1;
    ASSERT_OK(ob_surf_create(fixture_device(), coast.shore, &coast.params, &coast.surf, &error));
    return coast;
}

static size_t bytes_of(const fixture_coast *coast, ob_surf_field field)
{
    return ob_surf_extent_size(&coast->params, ob_surf_fields[field].extent) * sizeof(double);
}

static double *copy_of(const fixture_coast *coast, ob_surf_field field)
{
    double *copy = malloc(bytes_of(coast, field));
    ck_assert_ptr_nonnull(copy);
    ASSERT_OK(ob_surf_read(coast->surf, field, copy, &error));
    return copy;
}

static bool is_empty(const fixture_coast *coast, ob_surf_field field)
{
    const double *values = fixture_read(coast->surf, field);
    for (size_t i = 0; i < bytes_of(coast, field) / sizeof *values; i++)
        if (values[i] != ob_surf_fields[field].empty)
            return false;
    return true;
}

static void assert_same_and_close(fixture_coast *a, fixture_coast *b)
{
    ck_assert_int_eq(ob_surf_last_step(a->surf), ob_surf_last_step(b->surf));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        double *first = copy_of(a, field);
        ck_assert_msg(memcmp(first, fixture_read(b->surf, field), bytes_of(a, field)) == 0,
                      "%s differs", ob_surf_fields[field].info.name);
        ck_assert_msg(!is_empty(a, field), "%s is empty", ob_surf_fields[field].info.name);
        free(first);
    }
    fixture_close_coast(a);
    fixture_close_coast(b);
}

START_TEST(batches_give_what_single_steps_give)
{
    fixture_coast batched = open_basin(), stepped = open_basin();
    ob_shore_clock clock;
    ASSERT_OK(ob_shore_read_clock(batched.shore, &clock, &error));
    /* A wrong guess of the step leaves the first leg unfinished, and all behind it idle. */
    clock.allowed_step *= 3;
    ASSERT_OK(ob_surf_approach(batched.surf, 2.55, &clock, &error));
    ck_assert(clock.time > 0 && clock.time < 0.1 && is_empty(&batched, OB_SURF_SAND_FILM));
    int batches = 0;
    for (; clock.ticks < ob_shore_ticks(2.55); batches++)
        ASSERT_OK(ob_surf_approach(batched.surf, 2.55, &clock, &error));
    ck_assert_int_lt(batches, 8);

    for (int step = 1; step <= 25; step++) {
        ASSERT_OK(ob_shore_advance(stepped.shore, step / 10.0, &error));
        ASSERT_OK(ob_surf_enqueue_step(stepped.surf, &error));
    }
    assert_same_and_close(&batched, &stepped);
}
END_TEST

START_TEST(the_saved_fields_are_all_that_a_run_remembers)
{
    fixture_coast whole = open_basin(), resumed = open_basin();
    ASSERT_OK(ob_surf_advance(whole.surf, 2.5, &error));
    ASSERT_OK(ob_surf_advance(resumed.surf, 2.3, &error));
    double *saved[OB_SURF_FIELD_COUNT];
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        saved[field] = ob_surf_fields[field].is_saved ? copy_of(&resumed, field) : NULL;
    ASSERT_OK(ob_surf_restore(resumed.surf, 23, (const double *const *)saved, &error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        free(saved[field]);
    ASSERT_OK(ob_surf_advance(resumed.surf, 2.5, &error));
    assert_same_and_close(&whole, &resumed);
}
END_TEST

START_TEST(a_lake_has_no_fronts_and_no_foam_from_any_side)
{
    fixture_coast lake = fixture_open_coast(OB_SHORE_LAKE, 8);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        ob_surf_face(&lake.params, side);
        ASSERT_OK(ob_surf_create(fixture_device(), lake.shore, &lake.params, &lake.surf, &error));
        ASSERT_OK(ob_surf_advance(lake.surf, 0.1 * (side + 1), &error));
        ck_assert(is_empty(&lake, OB_SURF_FRONT_STATE) && is_empty(&lake, OB_SURF_FOAM_FRESH));
        ck_assert(!is_empty(&lake, OB_SURF_SAND_FILM));
        ob_surf_destroy(&lake.surf);
    }
    fixture_close_coast(&lake);
}
END_TEST

static void assert_refused(ob_status status, const char *named)
{
    ck_assert_msg(status == OB_BAD_INPUT && strstr(error.message, named), "%s", error.message);
}

START_TEST(misuse_is_refused)
{
    fixture_coast coast = open_basin();
    ob_surf *other = NULL;
    ob_surf_params params = coast.params;
    params.nx++;
    assert_refused(ob_surf_create(fixture_device(), coast.shore, &params, &other, &error),
                   "33 x 32 cells");
    params.reach = NAN;
    assert_refused(ob_surf_create(fixture_device(), coast.shore, &params, &other, &error),
                   "reach is nan");
    ck_assert_ptr_null(other);
    assert_refused(ob_surf_advance(coast.surf, NAN, &error), "the time is nan");
    ASSERT_OK(ob_shore_advance(coast.shore, 0.2, &error));
    assert_refused(ob_surf_advance(coast.surf, 1, &error), "advance and restore them together");
    fixture_close_coast(&coast);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, batches_give_what_single_steps_give);
    tcase_add_test(tests, the_saved_fields_are_all_that_a_run_remembers);
    tcase_add_test(tests, a_lake_has_no_fronts_and_no_foam_from_any_side);
    tcase_add_test(tests, misuse_is_refused);
}
