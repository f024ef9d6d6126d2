#include "commands/compare/verdicts.h"

#include <math.h>

enum { TEXT_SIZE = 128, CELLS_OF_FIGURES = 7 };

// clang-format off
#define COLUMNS(X) \
    X("field", "name", true) \
    X("cascade", "cascade", false) \
    X("time", "time", false) \
    X("rel_l2", "rel_l2", false) \
    X("limit", "rel_l2_limit", false) \
    X("max_over_rms", "max_over_rms", false) \
    X("limit", "max_over_rms_limit", false) \
    X("worst at", "worst", true) \
    X("verdict", "verdict", true)
// clang-format on
#define ON_SCREEN(heading, csv_name, left) {heading, NULL, left},
#define IN_CSV(heading, csv_name, left) {NULL, csv_name, left},

void verdicts_begin_table(cli_report *report, bool on_screen)
{
    static const cli_column screen[] = {COLUMNS(ON_SCREEN){0}}, csv[] = {COLUMNS(IN_CSV){0}};
    cli_table_begin(report, on_screen ? screen : csv);
}

static double share_of(double error, double limit)
{
    return isnan(error) ? INFINITY : limit > 0 ? error / limit : error;
}

static double severity(const plane_verdict *plane)
{
    return fmax(share_of(plane->verdict.rel_l2, plane->tolerance.rel_l2),
                share_of(plane->verdict.max_over_rms, plane->tolerance.max_over_rms));
}

void series_verdict_add(series_verdict *series, const plane_verdict *plane)
{
    const plane_verdict *worst = &series->worst;
    const bool is_worse = plane->verdict.pass == worst->verdict.pass
                              ? severity(plane) > severity(worst)
                              : !plane->verdict.pass;
    if (series->frames++ == 0 || is_worse)
        series->worst = *plane;
    series->failed_frames += !plane->verdict.pass;
}

static bool has_cascade(const plane_verdict *plane)
{
    return quantity_has_cascades(plane->of);
}

static bool has_time(const plane_verdict *plane)
{
    return quantity_has_time(plane->of);
}

typedef struct {
    const char *axes[2]; /* the second is NULL in a coordinate */
    int at[2];
    char text[TEXT_SIZE];
} place;

static place place_of(const plane_verdict *plane)
{
    const ob_h5_shape *shape = &plane->of->parts[0]->shape;
    const int worst = (int)plane->measure.worst, n = (int)shape->lengths[shape->rank - 1];
    place found = {{"index"}, {worst}, ""};
    if (plane->of->kind == QUANTITY_SURFACE)
        found = (place){{"column", "row"}, {worst % n, worst / n}, ""};
    else if (has_time(plane))
        found = (place){{"x", "y"}, {worst % n, worst / n}, ""};
    else if (has_cascade(plane))
        found = (place){{"mode_x", "mode_y"}, {worst % n - n / 2, worst / n - n / 2}, ""};
    const int used = snprintf(found.text, TEXT_SIZE, "%s=%d", found.axes[0], found.at[0]);
    if (found.axes[1])
        snprintf(found.text + used, TEXT_SIZE - used, " %s=%d", found.axes[1], found.at[1]);
    return found;
}

static bool differs(const plane_verdict *plane)
{
    return plane->measure.norms.max_error != 0;
}

static void add_cell_if(cli_report *report, bool is_there, const char *format, double value)
{
    if (is_there)
        cli_cell_number(report, format, value);
    else
        cli_cell_empty(report);
}

void verdicts_add_row(cli_report *report, const plane_verdict *plane)
{
    cli_cell_text(report, "%s", plane->of->name);
    add_cell_if(report, has_cascade(plane), "%.0f", plane->cascade);
    add_cell_if(report, has_time(plane), "%.10g", plane->seconds);
    cli_cell_number(report, "%.2e", plane->verdict.rel_l2);
    cli_cell_number(report, "%.2g", plane->tolerance.rel_l2);
    cli_cell_number(report, "%.2e", plane->verdict.max_over_rms);
    cli_cell_number(report, "%.2g", plane->tolerance.max_over_rms);
    if (differs(plane))
        cli_cell_text(report, "%s", place_of(plane).text);
    else
        cli_cell_empty(report);
    cli_cell_text(report, "%s", plane->verdict.pass ? "pass" : "FAIL");
}

void verdicts_add_absent_row(cli_report *report, const char *name, const char *verdict)
{
    cli_cell_text(report, "%s", name);
    for (int i = 0; i < CELLS_OF_FIGURES; i++)
        cli_cell_empty(report);
    cli_cell_text(report, "%s", verdict);
}

static void name_series(const plane_verdict *plane, char name[TEXT_SIZE])
{
    if (has_cascade(plane))
        snprintf(name, TEXT_SIZE, "%s cascade=%d", plane->of->name, plane->cascade);
    else
        snprintf(name, TEXT_SIZE, "%s", plane->of->name);
}

static void show_value(const plane_verdict *plane, int side, char text[TEXT_SIZE])
{
    const double *value = plane->measure.values[side];
    const int digits = plane->of->formats[side] == OB_FORMAT_FP64 ? 17 : 9;
    const int used = snprintf(text, TEXT_SIZE, "%.*g", digits, value[0]);
    if (plane->of->kind == QUANTITY_H0)
        snprintf(text + used, TEXT_SIZE - used, "%+.*gi", digits, value[1]);
}

void verdicts_describe(const series_verdict *series, ob_error *text)
{
    const plane_verdict *plane = &series->worst;
    char name[TEXT_SIZE], old[TEXT_SIZE], new[TEXT_SIZE];
    name_series(plane, name);
    show_value(plane, OLD, old);
    show_value(plane, NEW, new);
    ob_error_set(text, "at %s it was %s and is %s", place_of(plane).text, old, new);
    if (isnan(plane->verdict.max_over_rms))
        ob_error_prefix(
            text,
            "%s: ", plane->of->kind == QUANTITY_VARIANCE ? "negative or not finite" : "not finite");
    else
        ob_error_prefix(text, "rel_l2 %.2e (limit %.2g), max_over_rms %.2e (limit %.2g); ",
                        plane->verdict.rel_l2, plane->tolerance.rel_l2, plane->verdict.max_over_rms,
                        plane->tolerance.max_over_rms);
    if (has_time(plane))
        ob_error_prefix(text, "%d of %d frames fail, worst time=%.10g: ", series->failed_frames,
                        series->frames, plane->seconds);
    ob_error_prefix(text, "%s: ", name);
}

static json_t *value_json(const plane_verdict *plane, int side)
{
    const double *value = plane->measure.values[side];
    if (plane->of->kind != QUANTITY_H0)
        return ob_json_number(value[0]);
    return json_pack("[oo]", ob_json_number(value[0]), ob_json_number(value[1]));
}

static json_t *worst_json(const plane_verdict *plane)
{
    if (!differs(plane))
        return json_null();
    const place found = place_of(plane);
    json_t *object = json_object();
    for (int i = 0; i < 2 && found.axes[i]; i++)
        json_object_set_new(object, found.axes[i], json_integer(found.at[i]));
    json_object_set_new(object, "old", value_json(plane, OLD));
    json_object_set_new(object, "new", value_json(plane, NEW));
    return object;
}

static json_t *series_json(const series_verdict *series)
{
    const plane_verdict *plane = &series->worst;
    return json_pack("{ss so so so so sf sf so si si sb}", "name", plane->of->name, "cascade",
                     has_cascade(plane) ? json_integer(plane->cascade) : json_null(), "time",
                     has_time(plane) ? json_real(plane->seconds) : json_null(), "rel_l2",
                     ob_json_number(plane->verdict.rel_l2), "max_over_rms",
                     ob_json_number(plane->verdict.max_over_rms), "rel_l2_limit",
                     plane->tolerance.rel_l2, "max_over_rms_limit", plane->tolerance.max_over_rms,
                     "worst", worst_json(plane), "frames", series->frames, "failed_frames",
                     series->failed_frames, "pass", series->failed_frames == 0);
}

void verdicts_report_series(cli_report *report, const series_verdict *series, json_t *results)
{
    char name[TEXT_SIZE];
    name_series(&series->worst, name);
    ob_error failure;
    verdicts_describe(series, &failure);
    const bool failed = series->failed_frames > 0;
    verdicts_add_row(report, &series->worst);
    cli_report_test(report, "compare", name, failed ? CLI_FAILED : CLI_PASSED,
                    failed ? failure.message : NULL);
    json_array_append_new(results, series_json(series));
}
