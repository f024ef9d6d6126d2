#include "commands/shore/gauges.h"

#include "core/memory.h"
#include "io/points_file.h"

#include <stdlib.h>

enum { MOST_SHOWN = 40 };

static const struct {
    const char *variable, *suffix, *units, *meaning;
} quantities[SHORE_GAUGE_QUANTITIES] = {
    {"gauge_level", "", "m", "level at the gauge"},
    {"gauge_velocity_x", "_velocity_x", "m s-1", "depth-averaged velocity along x at the gauge"},
    {"gauge_velocity_y", "_velocity_y", "m s-1", "depth-averaged velocity along y at the gauge"},
};

static const shore_solver *solver_of(const model_file *file)
{
    return file->device;
}

/* Whether the point lies no more than `reach` cells beyond the outermost centres. */
static bool covers(const ob_shore_grid *grid, double x, double y, double reach)
{
    const double i = (x - grid->x0) / grid->dx, j = (y - grid->y0) / grid->dy;
    return i >= -reach && i <= grid->nx - 1 + reach && j >= -reach && j <= grid->ny - 1 + reach;
}

static ob_status place(const double xyz[3], const ob_shore_params *params, shore_gauge *gauge,
                       ob_error *error)
{
    const ob_shore_grid *parent = &params->grids[OB_SHORE_PARENT];
    const double x = xyz[0], y = xyz[1];
    if (!covers(parent, x, y, 1))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--gauge %.10g,%.10g lies outside the grid, whose cells run from x = %.10g "
                       "to %.10g m and from y = %.10g to %.10g m",
                       x, y, parent->x0, parent->x0 + (parent->nx - 1) * parent->dx, parent->y0,
                       parent->y0 + (parent->ny - 1) * parent->dy);
    if (xyz[2] != 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--gauge %.10g,%.10g,%g: a gauge reads the surface and has no Z; write X,Y",
                       x, y, xyz[2]);
    const bool is_nested =
        params->grid_count > 1 && covers(&params->grids[OB_SHORE_CHILD], x, y, -OB_SHORE_RIM);
    *gauge = (shore_gauge){x, y, is_nested ? OB_SHORE_CHILD : OB_SHORE_PARENT, .lowest = INFINITY,
                           .highest = -INFINITY};
    return OB_OK;
}

static ob_status take_points(const ob_text_list *given, const char *path,
                             const ob_shore_params *params, ob_point_list *list,
                             shore_gauges *gauges, ob_error *error)
{
    for (int i = 0; i < given->count; i++) {
        const ob_status status = ob_points_parse(given->values[i], list, error);
        if (status != OB_OK)
            ob_error_prefix(error, "--gauge: ");
        OB_TRY(status);
    }
    if (path)
        OB_TRY(ob_points_file_read(path, list, error));
    const int count = (int)list->count;
    OB_TRY(OB_ALLOCATE(gauges->all, count + 1, error));
    OB_TRY(OB_ALLOCATE(gauges->points, (2 + 2 * SHORE_GAUGE_QUANTITIES) * count + 1, error));
    OB_TRY(OB_ALLOCATE(gauges->columns, SHORE_GAUGE_QUANTITIES * count + 2, error));
    gauges->readings = gauges->points + 2 * count;
    gauges->scratch = gauges->readings + SHORE_GAUGE_QUANTITIES * count;
    gauges->columns[0].csv_name = "time";
    for (int i = 0; i < count; i++) {
        shore_gauge *gauge = &gauges->all[i];
        OB_TRY(place(list->xyz[i], params, gauge, error));
        for (int q = 0; q < SHORE_GAUGE_QUANTITIES; q++) {
            snprintf(gauge->names[q], sizeof gauge->names[q], "gauge_%d%s", i,
                     quantities[q].suffix);
            gauges->columns[1 + q * count + i].csv_name = gauge->names[q];
        }
        gauges->points[2 * i] = gauge->x;
        gauges->points[2 * i + 1] = gauge->y;
    }
    gauges->count = count;
    return OB_OK;
}

ob_status shore_gauges_create(const ob_text_list *given, const char *path,
                              const ob_shore_params *params, shore_gauges *gauges, ob_error *error)
{
    ob_point_list list = {0};
    const ob_status status = take_points(given, path, params, &list, gauges, error);
    free(list.xyz);
    return status;
}

void shore_gauges_destroy(shore_gauges *gauges)
{
    free(gauges->all);
    free(gauges->points);
    free(gauges->columns);
}

json_t *shore_gauges_json(const shore_gauges *gauges)
{
    json_t *list = json_array();
    for (int i = 0; i < gauges->count; i++)
        json_array_append_new(list, json_pack("[ff]", gauges->all[i].x, gauges->all[i].y));
    return list;
}

void shore_gauges_lay_out(const shore_gauges *gauges, model_file *file, size_t samples)
{
    const ob_tolerance limit =
        shore_tolerance(file->current, &(tolerance_query){&file->current->fields[OB_SHORE_LEVEL],
                                                          SPAN_TWO_RUNS, .format = OB_FORMAT_FP32});
    const ob_h5_row rows[] = {
        {"gauge_time", "s", "time of the gauges' readings", OB_H5_FLOAT64, .length = samples,
         .grows = true},
        {"gauge", "1", "number of the gauge", OB_H5_INT32, .length = (size_t)gauges->count},
        {"gauge_x", "m", "x of the gauge", OB_H5_FLOAT64, .axes = {"gauge"}},
        {"gauge_y", "m", "y of the gauge", OB_H5_FLOAT64, .axes = {"gauge"}},
    };
    if (gauges->count == 0)
        return;
    for (int i = 0; i < OB_COUNT(rows); i++)
        ob_h5_layout_add(&file->layout, "", &rows[i]);
    /* A long wave's velocity is its level times sqrt(g/d). */
    const ob_shore_grid *grid = &solver_of(file)->params->grids[OB_SHORE_PARENT];
    double deepest = OB_SHORE_WET_DEPTH;
    for (size_t cell = 0; cell < shore_cell_count(grid); cell++)
        deepest = fmax(deepest, grid->depth ? grid->depth[cell] : -grid->bed[cell]);
    for (int q = 0; q < SHORE_GAUGE_QUANTITIES; q++)
        ob_h5_layout_add(
            &file->layout, "",
            &(ob_h5_row){
                quantities[q].variable,
                quantities[q].units,
                quantities[q].meaning,
                solver_of(file)->format == OB_FORMAT_FP64 ? OB_H5_FLOAT64 : OB_H5_FLOAT32,
                {"gauge_time", "gauge"},
                "gauge_x gauge_y",
                .tolerance = {limit.rel_l2, limit.max_over_rms,
                              limit.rms_floor * (q ? sqrt(OB_SHORE_GRAVITY / deepest) : 1)}});
}

ob_status shore_gauges_begin_file(shore_gauges *gauges, model_file *file, ob_error *error)
{
    static const char *const names[] = {"gauge_x", "gauge_y", "gauge"};
    for (int axis = 0; axis < OB_COUNT(names) && gauges->count > 0; axis++) {
        for (int i = 0; i < gauges->count; i++)
            gauges->scratch[i] = axis < 2 ? gauges->points[2 * i + axis] : i;
        OB_TRY(ob_h5_write(file->writer, names[axis], (ob_h5_span){0, (size_t)gauges->count},
                           OB_H5_FLOAT64, gauges->scratch, error));
    }
    return OB_OK;
}

ob_status shore_gauges_read(shore_gauges *gauges, model_file *file, ob_error *error)
{
    double *velocities = gauges->scratch + gauges->count;
    for (ob_shore_grid_id grid = 0; grid < OB_SHORE_MAX_GRIDS; grid++) {
        bool has_read = false;
        for (int i = 0; i < gauges->count; i++) {
            if (gauges->all[i].grid != grid)
                continue;
            if (!has_read)
                OB_TRY(ob_shore_read_gauges(solver_of(file)->shore, grid, gauges->count,
                                            gauges->points, gauges->scratch, velocities, error));
            has_read = true;
            gauges->readings[i] = gauges->scratch[i];
            for (int axis = 0; axis < 2; axis++)
                gauges->readings[(1 + axis) * gauges->count + i] = velocities[2 * i + axis];
        }
    }
    return OB_OK;
}

ob_status shore_gauges_recall(shore_gauges *gauges, const ob_h5_reader *file, size_t sample,
                              ob_error *error)
{
    const size_t count = (size_t)gauges->count;
    for (size_t q = 0; q < SHORE_GAUGE_QUANTITIES; q++) {
        double *readings = gauges->readings + q * count;
        for (size_t i = 0; i < count; i++)
            readings[i] = NAN;
        if (q == 0 || ob_h5_has_variable(file, quantities[q].variable))
            OB_TRY(ob_h5_read(file, quantities[q].variable, (ob_h5_span){sample * count, count},
                              readings, error));
    }
    return OB_OK;
}

ob_status shore_gauges_record(shore_gauges *gauges, model_file *file, size_t sample, double time,
                              ob_error *error)
{
    cli_report *report = file->current->run->call->report;
    cli_cell_number(report, "%g", time);
    for (int i = 0; i < gauges->count; i++) {
        shore_gauge *gauge = &gauges->all[i];
        const double level = gauges->readings[i], *u = gauges->readings + gauges->count + i;
        gauge->highest_at = level > gauge->highest ? time : gauge->highest_at;
        gauge->highest = fmax(gauge->highest, level);
        gauge->lowest = fmin(gauge->lowest, level);
        gauge->greatest_speed = fmax(gauge->greatest_speed, hypot(*u, u[gauges->count]));
    }
    for (int i = 0; i < SHORE_GAUGE_QUANTITIES * gauges->count; i++) {
        if (solver_of(file)->format == OB_FORMAT_FP32)
            cli_cell_float(report, "%g", (float)gauges->readings[i]);
        else
            cli_cell_number(report, "%g", gauges->readings[i]);
    }
    if (!file->writer)
        return OB_OK;
    const size_t count = (size_t)gauges->count;
    for (size_t q = 0; q < SHORE_GAUGE_QUANTITIES; q++)
        OB_TRY(ob_h5_write(file->writer, quantities[q].variable,
                           (ob_h5_span){sample * count, count}, OB_H5_FLOAT64,
                           gauges->readings + q * count, error));
    return ob_h5_write(file->writer, "gauge_time", (ob_h5_span){sample, 1}, OB_H5_FLOAT64, &time,
                       error);
}

void shore_gauges_summarise(const shore_gauges *gauges, cli_report *report)
{
    static const cli_column columns[] = {{"gauge", NULL, true},        {"x m", NULL, false},
                                         {"y m", NULL, false},         {"lowest m", NULL, false},
                                         {"highest m", NULL, false},   {"at s", NULL, false},
                                         {"fastest m/s", NULL, false}, {0}};
    json_t *list = json_array();
    for (const shore_gauge *gauge = gauges->all; gauge < gauges->all + gauges->count; gauge++)
        json_array_append_new(
            list, json_pack("{ss sf sf ss so so sf so}", "name", gauge->names[0], "x", gauge->x,
                            "y", gauge->y, "grid", shore_grid_names[gauge->grid], "lowest",
                            ob_json_number(gauge->lowest), "highest",
                            ob_json_number(gauge->highest), "highest_at", gauge->highest_at,
                            "greatest_speed", ob_json_number(gauge->greatest_speed)));
    json_object_set_new(cli_report_json(report), "gauges", list);
    if (gauges->count == 0 || gauges->count > MOST_SHOWN)
        return;
    cli_report_line(report, "%s", "");
    cli_table_begin(report, columns);
    for (const shore_gauge *gauge = gauges->all; gauge < gauges->all + gauges->count; gauge++) {
        cli_cell_text(report, "%s", gauge->names[0]);
        const double cells[] = {gauge->x,       gauge->y,          gauge->lowest,
                                gauge->highest, gauge->highest_at, gauge->greatest_speed};
        for (int i = 0; i < OB_COUNT(cells); i++)
            cli_cell_number(report, i == 2 || i == 3 || i == 5 ? "%.4g" : "%.10g", cells[i]);
    }
    cli_table_end(report);
}
