#include "io/hdf5/reader.h"
#include "io/hdf5/writer.h"
#include "support/test.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROWS = 3, COLUMNS = 4, CELLS = ROWS * COLUMNS };

static const double ramp[CELLS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
static char folder[PATH_MAX / 2], path[PATH_MAX];
static ob_h5_layout layout;
static ob_h5_writer *writer;
static ob_error error;

static ob_status write_ramp(const char *name, size_t first, size_t count)
{
    return ob_h5_write(writer, name, (ob_h5_span){first, count}, OB_H5_FLOAT64, ramp + first,
                       &error);
}

/* Leaves all but a_depth written. */
static void start_file(void)
{
    const char *scratch = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/hdf5-XXXXXX", scratch ? scratch : P_tmpdir);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a.h5", folder);
    layout.count = 0;
    ob_h5_layout_add(&layout, "", &(ob_h5_row){"row", "1", "row", OB_H5_INT32, .length = ROWS});
    ob_h5_layout_add(&layout, "", &(ob_h5_row){"x", "m", "x", OB_H5_FLOAT64, .length = COLUMNS});
    ob_h5_layout_add(&layout, "a_",
                     &(ob_h5_row){"depth", "m", "depth", OB_H5_FLOAT32, .axes = {"row", "x"}});
    ASSERT_OK(ob_h5_writer_create(path, &layout, &writer, &error));
    ASSERT_OK(write_ramp("row", 0, ROWS));
    ASSERT_OK(write_ramp("x", 0, COLUMNS));
}

/* The folder is empty only if no temporary file was left. */
static void remove_file(void)
{
    ob_h5_writer_discard(&writer);
    unlink(path);
    ck_assert_int_eq(rmdir(folder), 0);
}

TEST(spans_in_any_order_read_back)
{
    ASSERT_OK(write_ramp("a_depth", 4, 8));
    ASSERT_OK(write_ramp("a_depth", 1, 3));
    ASSERT_OK(write_ramp("a_depth", 0, 1));
    ASSERT_OK(ob_h5_writer_commit(&writer, &error));

    ob_h5_reader *reader = NULL;
    ob_h5_type type = OB_H5_INT32;
    ob_h5_shape shape = {0};
    double values[CELLS] = {0};
    ASSERT_OK(ob_h5_reader_open(path, &reader, &error));
    ASSERT_OK(ob_h5_inspect(reader, "a_depth", &type, &shape, &error));
    ck_assert(type == OB_H5_FLOAT32 && shape.rank == 2 && shape.lengths[1] == COLUMNS);
    ASSERT_OK(ob_h5_read(reader, "a_depth", (ob_h5_span){0, CELLS}, values, &error));
    for (int i = 0; i < CELLS; i++)
        ASSERT_NEAR(values[i], i, 0);
    ck_assert_int_eq(ob_h5_read(reader, "a_depth", (ob_h5_span){CELLS, 1}, values, &error),
                     OB_BAD_INPUT);
    ob_h5_reader_close(&reader);
}

TEST(a_long_text_is_kept_whole)
{
    static char written[100000];
    memset(written, 'w', sizeof written - 1);
    ob_h5_put_text(writer, "x", "note", written);
    ASSERT_OK(write_ramp("a_depth", 0, CELLS));
    ASSERT_OK(ob_h5_writer_commit(&writer, &error));

    ob_h5_reader *reader = NULL;
    char *text = NULL;
    ASSERT_OK(ob_h5_reader_open(path, &reader, &error));
    ASSERT_OK(ob_h5_get_text(reader, "x", "note", &text, &error));
    ck_assert(text && strcmp(text, written) == 0);
    free(text);
    ob_h5_reader_close(&reader);
}

TEST(a_span_that_is_no_box_is_refused)
{
    ck_assert_int_eq(write_ramp("a_depth", 2, 4), OB_WRITE_FAILED);
    ck_assert_int_eq(write_ramp("a_depth", 0, 6), OB_WRITE_FAILED);
    ck_assert_int_eq(write_ramp("x", 0, 8), OB_WRITE_FAILED);
    ck_assert_int_eq(write_ramp("depth", 0, 4), OB_WRITE_FAILED);
}

TEST(an_incomplete_file_is_not_committed)
{
    ASSERT_OK(write_ramp("a_depth", 0, 8));
    ck_assert_int_eq(ob_h5_writer_commit(&writer, &error), OB_WRITE_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "a_depth"));
    ck_assert_int_ne(access(path, F_OK), 0);
}

TEST(a_failed_attribute_fails_the_commit)
{
    ASSERT_OK(write_ramp("a_depth", 0, CELLS));
    ob_h5_put_integer(writer, "absent", "note", 1);
    ck_assert_int_eq(ob_h5_writer_commit(&writer, &error), OB_WRITE_FAILED);
    ck_assert_int_ne(access(path, F_OK), 0);
}

void test_register(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_file, remove_file);
}
