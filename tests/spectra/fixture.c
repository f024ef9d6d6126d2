#include "spectra/fixture.h"

#include <complex.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

static char folder[4096];
static char warnings[4096];
static ob_spectrum_record *last_record;

static void enter_folder(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/spectra-XXXXXX", parent ? parent : "/tmp");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void leave_folder(void)
{
    ob_spectrum_record_destroy(&last_record);
    ck_assert(chdir("..") == 0 && nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

void fixture_register(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
}

void fixture_write(const char *name, const char *text)
{
    gzFile file = gzopen(name, strstr(name, ".gz") ? "wb" : "wbT");
    ck_assert(file && gzputs(file, text) >= 0 && gzclose(file) == Z_OK);
}

static void keep_warning(void *context, const char *message)
{
    const size_t used = strlen(context);
    snprintf((char *)context + used, sizeof warnings - used, "%s\n", message);
}

static ob_status attempt(const ob_spectrum_request *request, ob_error *error)
{
    ob_spectrum_record_destroy(&last_record);
    warnings[0] = '\0';
    return ob_spectrum_file_read(request, &(ob_warnings){keep_warning, warnings}, &last_record,
                                 error);
}

static bool ascends(const double *values, int count, double limit)
{
    for (int i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] < limit && (i == 0 || values[i] > values[i - 1])))
            return false;
    return true;
}

const ob_spectrum_record *fixture_read(ob_spectrum_request request)
{
    ob_error error;
    ASSERT_OK(attempt(&request, &error));
    const ob_spectrum_table *table = &last_record->table;
    ck_assert(ascends(table->frequency, table->frequency_count, INFINITY));
    ck_assert(ascends(table->direction, table->direction_count, 360));
    bool valid = true;
    for (int i = 0; i < table->frequency_count * (table->direction ? table->direction_count : 1);
         i++)
        valid = valid && table->density[i] >= 0;
    ck_assert_msg(valid, "a density is negative or not a number");
    return last_record;
}

const ob_spectrum_table *fixture_read_text(const char *text)
{
    fixture_write("in.txt", text);
    return &fixture_read(REQUEST("in.txt"))->table;
}

void fixture_refuses(ob_spectrum_request request, const char *cause)
{
    ob_error error;
    ck_assert_msg(attempt(&request, &error) == OB_BAD_INPUT, "not refused: %s", cause);
    ck_assert_ptr_null(last_record);
    ASSERT_HAS(error.message, cause);
}

void fixture_refuses_text(refusal expected)
{
    fixture_write("in.txt", expected.text);
    fixture_refuses(REQUEST("in.txt"), expected.cause);
}

const char *fixture_warnings(void)
{
    return warnings;
}

/* Of one row times exp(i order direction), by the midpoint rule between each pair of knots. */
static double complex row_integral(const ob_spectrum_table *table, int row, int order)
{
    enum { STEPS = 16 };
    const int count = table->direction_count;
    double complex sum = count ? 0 : table->density[row];
    for (int j = 0; j < count; j++) {
        const int next = (j + 1) % count;
        const double width = fmod(table->direction[next] - table->direction[j] + 360, 360);
        for (int step = 0; step < STEPS; step++) {
            const double t = (step + 0.5) / STEPS;
            sum += ((1 - t) * table->density[row * count + j] +
                    t * table->density[row * count + next]) *
                   cexp(I * order * (table->direction[j] + t * width) * M_PI / 180) * width / STEPS;
        }
    }
    return sum;
}

static double complex integral(const ob_spectrum_table *table, int order)
{
    double complex sum = 0;
    for (int i = 1; i < table->frequency_count; i++)
        sum += (row_integral(table, i - 1, order) + row_integral(table, i, order)) / 2 *
               (table->frequency[i] - table->frequency[i - 1]);
    return sum;
}

double table_variance(const ob_spectrum_table *table)
{
    return creal(integral(table, 0));
}

harmonic table_harmonic(const ob_spectrum_table *table, int order)
{
    ck_assert_int_gt(table->direction_count, 0);
    const double complex mean = integral(table, order) / table_variance(table);
    return (harmonic){cabs(mean), carg(mean) * 180 / M_PI / order};
}
