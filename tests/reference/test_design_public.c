/* Design seas against OpenFAST's SeaState and against raschii. */
#include "io/components_file.h"
#include "io/text/lines.h"
#include "reference/sea/design.h"
#include "seas.h"

enum { MOST_ROWS = 2400, MOST_COLUMNS = 10 };

typedef struct {
    int count;
    double rows[MOST_ROWS][MOST_COLUMNS];
} table;

static ob_error error;
static ob_sea_params params;
static ref_components list;

static ob_status read_rows(ob_cursor *cursor, void *context, ob_error *failure)
{
    table *numbers = context;
    cursor->comma_separates = true;
    ob_cursor_next_line(cursor);
    for (numbers->count = 0; numbers->count < MOST_ROWS && ob_cursor_next_line(cursor);
         numbers->count++)
        for (int i = 0; i < MOST_COLUMNS && !ob_span_empty(ob_cursor_peek(cursor)); i++)
            OB_TRY(ob_cursor_next_number(cursor, "a value", &numbers->rows[numbers->count][i],
                                         failure));
    return OB_OK;
}

static const table *load(const char *name)
{
    static table numbers;
    ASSERT_OK(ob_lines_read(test_data_path(name), read_rows, &numbers, &error));
    ck_assert_int_gt(numbers.count, 100);
    return &numbers;
}

static void load_sea(void)
{
    ob_wave_list file;
    params = ob_sea_params_default();
    params.depth = 30;
    ASSERT_OK(ob_components_file_read(test_data_path("openfast/sea.Comp"), &file, &error));
    ASSERT_OK(ref_components_listed(&params, file.items, file.count, &list, &error));
    ob_wave_list_free(&file);
}

static void free_sea(void)
{
    ref_components_free(&list);
}

void test_register(TCase *tests)
{
    test_data_path("openfast/sea.Comp");
    test_data_path("stream-function/fenton_H15_T14_d30.csv");
    tcase_add_checked_fixture(tests, load_sea, free_sea);
}

static reading read_at(ob_theory theory, ob_stretching stretching, ob_probe probe, double seconds)
{
    reading found;
    ref_design_read(&params, &(ob_design_params){theory, stretching, .cutoff = INFINITY}, &list,
                    &probe, ticks_of(seconds), found.field);
    return found;
}

typedef struct {
    int column, field;
    double x, y, z;
} channel;

/* With no stretching SeaState reports a flow in the air too, so a dry point's is left out. */
static bool is_comparable(const channel *of, const reading *found)
{
    return of->field == OB_PROBE_HEIGHT || of->field == OB_PROBE_HEIGHT_SECOND ||
           found->field[OB_PROBE_WET] != 0;
}

static double linear_error(const char *name, ob_stretching stretching, const channel *of)
{
    const table *theirs = load(name);
    double miss = 0, size = 0;
    for (int i = 0; i < theirs->count; i += 3) {
        const double *row = theirs->rows[i];
        const reading found =
            read_at(OB_THEORY_LINEAR, stretching, (ob_probe){of->x, of->y, of->z, false}, row[0]);
        if (stretching == OB_STRETCHING_NONE && !is_comparable(of, &found))
            continue;
        miss = hypot(miss, found.field[of->field] - row[of->column]);
        size = hypot(size, row[of->column]);
    }
    return miss / size;
}

static const channel first_order[] = {
    {1, OB_PROBE_HEIGHT, 0, 0, 0},     {2, OB_PROBE_HEIGHT, 20, -20, 0},
    {3, OB_PROBE_VELOCITY_X, 0, 0, 0}, {4, OB_PROBE_VELOCITY_Y, 0, 0, 0},
    {5, OB_PROBE_VELOCITY_Z, 0, 0, 0}, {6, OB_PROBE_ACCELERATION_X, 0, 0, 0},
    {7, OB_PROBE_PRESSURE, 0, 0, 0},   {8, OB_PROBE_VELOCITY_X, 0, 0, -30},
    {9, OB_PROBE_PRESSURE, 0, 0, -30},
};

TEST_LOOP(the_first_order_is_seastates, 0, OB_COUNT(first_order))
{
    ck_assert_double_lt(
        linear_error("openfast/first_order.csv", OB_STRETCHING_NONE, &first_order[_i]), 1e-4);
}
END_TEST

static const channel wheeler[] = {{3, OB_PROBE_VELOCITY_X, 0, 0, 3},
                                  {4, OB_PROBE_VELOCITY_Z, 0, 0, 3},
                                  {5, OB_PROBE_ACCELERATION_X, 0, 0, 3},
                                  {6, OB_PROBE_PRESSURE, 0, 0, 3}};

/* SeaState interpolates between 8 levels. Vertical stretching must be told apart all the same. */
TEST_LOOP(wheelers_stretching_is_seastates, 0, OB_COUNT(wheeler))
{
    const char *name = "openfast/wheeler.csv";
    ck_assert_double_lt(linear_error(name, OB_STRETCHING_WHEELER, &wheeler[_i]), 0.01);
    ck_assert_double_gt(linear_error(name, OB_STRETCHING_VERTICAL, &wheeler[_i]), 0.03);
}
END_TEST

static const channel second_order[] = {
    {2, OB_PROBE_HEIGHT_SECOND, 0, 0, 0}, {3, OB_PROBE_HEIGHT, 20, -20, 0},
    {4, OB_PROBE_VELOCITY_X, 0, 0, 0},    {5, OB_PROBE_VELOCITY_Z, 0, 0, 0},
    {6, OB_PROBE_VELOCITY_X, 0, 0, -30},  {7, OB_PROBE_ACCELERATION_X, 0, 0, -30},
    {8, OB_PROBE_PRESSURE, 0, 0, -30},
};

/* What SeaState leaves out of the pressure at the bed, where it has no mean. */
static double bernoulli_part(const reading *linear)
{
    double mean_square = 0;
    for (const ob_component *wave = list.items; wave < list.items + list.count; wave++)
        mean_square += pow(wave->amplitude * wave->omega / sinh(ref_wave_number(wave) * 30), 2) / 2;
    const double speed =
        hypot(linear->field[OB_PROBE_VELOCITY_X], linear->field[OB_PROBE_VELOCITY_Y]);
    return 1025 * (mean_square - speed * speed) / 2;
}

TEST_LOOP(the_second_order_is_seastates, 0, OB_COUNT(second_order))
{
    const channel *of = &second_order[_i];
    const ob_probe probe = {of->x, of->y, of->z, false};
    const table *theirs = load("openfast/second_order.csv");
    double miss = 0, size = 0;
    for (int i = 0; i < theirs->count; i += 61) {
        const double *row = theirs->rows[i];
        const reading linear = read_at(OB_THEORY_LINEAR, OB_STRETCHING_NONE, probe, row[0]);
        const reading found = read_at(OB_THEORY_SECOND_ORDER, OB_STRETCHING_NONE, probe, row[0]);
        if (!is_comparable(of, &linear) || !is_comparable(of, &found))
            continue;
        const double omitted = of->field == OB_PROBE_PRESSURE ? bernoulli_part(&linear) : 0;
        miss = hypot(miss, found.field[of->field] - omitted - row[of->column]);
        size = hypot(size, row[of->column] - linear.field[of->field]);
    }
    ck_assert_double_lt(miss / size, 1e-3);
}
END_TEST

TEST(the_stream_function_is_raschiis)
{
    enum { X, ETA, Z, U, W };
    ref_stream stream;
    ASSERT_OK(ref_stream_solve(&params, &(ob_design_params){0}, (ob_regular_wave){15, 14}, &stream,
                               &error));
    ASSERT_NEAR(2 * M_PI / stream.k, 234.33, 0.005);
    const table *theirs = load("stream-function/fenton_H15_T14_d30.csv");
    for (int i = 0; i < theirs->count; i++) {
        const double *row = theirs->rows[i];
        reading found;
        ref_stream_read(&stream, &(ob_probe){row[X], 0, -30, false}, 0, found.field);
        const double eta = found.field[OB_PROBE_HEIGHT]; /* their rounded one may be in the air */
        ref_stream_read(&stream, &(ob_probe){row[X], 0, fmin(row[Z], eta), false}, 0, found.field);
        ASSERT_NEAR(eta, row[ETA], 1e-5 * 10.4255);
        ASSERT_NEAR(found.field[OB_PROBE_VELOCITY_X], row[U], 1e-5 * 7.811);
        ASSERT_NEAR(found.field[OB_PROBE_VELOCITY_Z], row[W], 1e-5 * 7.811);
    }
}
END_TEST
