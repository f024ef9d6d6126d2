#include "core/memory.h"
#include "io/components/columns.h"
#include "io/components_file.h"
#include "params/params.h"

#include <math.h>
#include <stdlib.h>

static const double longest_period = 1e6, highest_amplitude = 1000;

typedef struct {
    ob_wave_column columns[OB_WAVE_ROLES];
    ob_wave_list *list;
    double widest[OB_WAVE_ROLES]; /* as given */
} reading;

/* One direction has one value, since the second order tells equal wave vectors from close ones. */
static double radians(double degrees)
{
    const double least = remainder(degrees, 360);
    return (least == -180 ? 180 : least) * (M_PI / 180);
}

static ob_status read_wave(ob_table *table, void *context, ob_error *error)
{
    reading *in = context;
    const ob_wave_column *columns = in->columns;
    double given[OB_WAVE_ROLES], value[OB_WAVE_ROLES];
    for (int role = 0; role < OB_WAVE_ROLES; role++) {
        OB_TRY(ob_table_number(table, columns[role].position, columns[role].name, &given[role],
                               error));
        value[role] = given[role] * columns[role].scale;
        in->widest[role] = fmax(in->widest[role], fabs(given[role]));
    }
    OB_TRY(ob_cursor_check_whole(&table->at, error));

    const double omega =
        columns[OB_WAVE_OMEGA].is_period ? 2 * M_PI / value[OB_WAVE_OMEGA] : value[OB_WAVE_OMEGA];
    if (!(omega >= 2 * M_PI / longest_period && omega <= 2 * M_PI * OB_MAX_HERTZ))
        return OB_FAIL_AT(&table->at, error,
                          "%s = %g is out of range; a wave's period lies between 1/%d s and %g s",
                          columns[OB_WAVE_OMEGA].name, given[OB_WAVE_OMEGA], OB_MAX_HERTZ,
                          longest_period);
    if (value[OB_WAVE_AMPLITUDE] < 0 || value[OB_WAVE_AMPLITUDE] > highest_amplitude)
        return OB_FAIL_AT(
            &table->at, error, "%s = %g is out of range; an amplitude lies between 0 and %g m",
            columns[OB_WAVE_AMPLITUDE].name, given[OB_WAVE_AMPLITUDE], highest_amplitude);
    for (int role = OB_WAVE_HEADING; role <= OB_WAVE_PHASE; role++)
        if (fabs(value[role]) > 1e12)
            return OB_FAIL_AT(&table->at, error, "%s = %g is too large to be an angle",
                              columns[role].name, given[role]);

    const double heading = value[OB_WAVE_HEADING];
    in->list->items[in->list->count++] = (ob_listed_wave){
        .omega = omega,
        .amplitude = value[OB_WAVE_AMPLITUDE],
        .heading = radians(columns[OB_WAVE_HEADING].is_from ? 270 - heading : heading),
        .phase = -radians(value[OB_WAVE_PHASE]),
    };
    return OB_OK;
}

static ob_status read_waves(ob_cursor *cursor, void *context, ob_error *error)
{
    reading in = {.list = context};
    ob_table table = {.at = *cursor};
    OB_TRY(ob_wave_columns_read(&table, in.columns, error));
    const size_t rows = ob_table_count_rows(&table);
    if (rows > OB_MAX_LISTED_WAVES)
        return OB_FAIL(error, OB_BAD_INPUT, "%s lists %zu waves, and the limit is %d", cursor->path,
                       rows, OB_MAX_LISTED_WAVES);
    OB_TRY(OB_ALLOCATE(in.list->items, rows, error));
    OB_TRY(ob_table_read_rows(&table, read_wave, &in, error));
    /* Headings of a few degrees are common, so only phases in radians cast doubt on them. */
    const int role = in.columns[OB_WAVE_PHASE].scale == 1 ? OB_WAVE_PHASE : OB_WAVE_HEADING;
    const ob_wave_column *angle = &in.columns[role];
    if (!angle->has_unit && in.widest[role] > 0 && in.widest[role] < 6.3)
        return OB_FAIL_AT(&table.header, error,
                          "every %s is within 2 pi, so they may be radians; call the column %s_rad "
                          "or %s_deg",
                          angle->name, angle->name, angle->name);
    return OB_OK;
}

ob_status ob_components_file_read(const char *path, ob_wave_list *list, ob_error *error)
{
    *list = (ob_wave_list){0};
    const ob_status status = ob_lines_read(path, read_waves, list, error);
    if (status != OB_OK)
        ob_wave_list_free(list);
    return status;
}

void ob_wave_list_free(ob_wave_list *list)
{
    free(list->items);
    *list = (ob_wave_list){0};
}
