#include "models/shore/elevations.h"

#include "core/memory.h"
#include "core/number.h"

#include <string.h>

/* Beyond it lies a marker for missing data. */
#define MAX_ELEVATION 9000.0
#define MIN_ELEVATION (-12000.0)

/* These mark gaps in many surveys, and are also depths that the sea has. */
static const float usual_markers[] = {-9999,   -9999.9F, -9999.99F, -999,
                                      -999.9F, -999.99F, -999.25F};
#define DOUBTFUL_MARKER (-99.0F)

static ob_status metres_per_unit(const char *name, const char *unit, double *metres,
                                 ob_error *error)
{
    static const struct {
        const char *spellings;
        double metres;
    } units[] = {
        {",,m,metre,metres,meter,meters,", 1},
        {",cm,centimetre,centimetres,centimeter,centimeters,", 0.01},
        {",mm,millimetre,millimetres,millimeter,millimeters,", 0.001},
        {",ft,foot,feet,international foot,", 0.3048},
        {",US survey foot,US survey feet,US_survey_foot,ftUS,us-ft,Foot_US,", 1200.0 / 3937},
    };
    char word[64];
    snprintf(word, sizeof word, ",%s,", unit);
    for (int i = 0; i < OB_COUNT(units); i++) {
        *metres = units[i].metres;
        if (strcasestr(units[i].spellings, word))
            return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s has its values in '%s'; give them in m, cm, mm, ft or US survey foot", name,
                   unit);
}

/* The first cell of a value that is far below all others or at the foot of a cliff, else -1. */
static int find_outlier(const ob_shore_grid *grid, const double *values, float marker)
{
    const double far = fabsf(marker) / 4;
    double lowest_other = INFINITY;
    int first = -1;
    bool has_cliff = false;
    for (int cell = 0; cell < grid->nx * grid->ny; cell++) {
        if ((float)values[cell] != marker) {
            lowest_other = fmin(lowest_other, values[cell]);
            continue;
        }
        first = first < 0 ? cell : first;
        const int i = cell % grid->nx, j = cell / grid->nx;
        const int beside[] = {cell - (i > 0), cell + (i < grid->nx - 1), cell - (j > 0) * grid->nx,
                              cell + (j < grid->ny - 1) * grid->nx};
        for (int k = 0; k < OB_COUNT(beside); k++)
            has_cliff |= fabs(values[beside[k]] - marker) > fmax(far, k < 2 ? grid->dx : grid->dy);
    }
    return has_cliff || (isfinite(lowest_other) && lowest_other > marker + far) ? first : -1;
}

typedef struct {
    char text[120];
} place_text;

static place_text place_of(const ob_shore_grid *grid, const ob_grid_file *file, int cell)
{
    const int i = cell % grid->nx, j = cell / grid->nx;
    place_text place;
    snprintf(place.text, sizeof place.text, "row %d%s, column %d (x = %.10g m, y = %.10g m)", j,
             file->is_placed ? " from the south" : "", i, grid->x0 + i * grid->dx,
             grid->y0 + j * grid->dy);
    return place;
}

/* The value that marks gaps without the file's saying so, or NAN. */
static float find_marker(const shore_request *request, const char *name, const ob_shore_grid *grid,
                         const ob_grid_file *file)
{
    if (!isnan(request->chosen->nodata))
        return (float)request->chosen->nodata;
    for (int i = 0; i < OB_COUNT(usual_markers); i++)
        if (find_outlier(grid, file->values, usual_markers[i]) >= 0)
            return usual_markers[i];
    const int doubtful = find_outlier(grid, file->values, DOUBTFUL_MARKER);
    if (doubtful >= 0)
        ob_warn(request->call->warnings,
                "%s drops to -99 at %s; add --nodata -99 if that marks a gap, or --nodata none",
                name, place_of(grid, file, doubtful).text);
    return NAN;
}

ob_status shore_take_elevations(const shore_request *request, const char *name,
                                const ob_shore_grid *grid, const double *bed, ob_grid_file *file,
                                ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    double metres = 1, first_value = 0;
    OB_TRY(metres_per_unit(name, file->unit, &metres, error));
    if (file->may_be_depth)
        ob_warn(request->call->warnings,
                "%s is called a depth, but is taken for an elevation, negative under water; in "
                "netCDF give it the attribute positive = \"down\" or \"up\", and in XYZ give "
                "elevations under the heading z",
                name);
    const float marker = find_marker(request, name, grid, file);
    int first = -1, count = 0;
    for (int cell = grid->nx * grid->ny - 1; cell >= 0; cell--) {
        const double value = file->values[cell];
        double height = value * (file->is_positive_down ? -metres : metres);
        const bool is_gap =
            !(height >= MIN_ELEVATION && height <= MAX_ELEVATION) || (float)value == marker;
        if (is_gap && !(bed && bed[cell] >= 0)) {
            first = cell;
            first_value = value;
            count++;
        }
        if (is_gap)
            height = bed ? MIN_ELEVATION : chosen->nodata_fill;
        file->values[cell] = (float)(height - chosen->still_level);
    }
    if (count == 0)
        return OB_OK;
    if (!bed && !isnan(chosen->nodata_fill)) {
        ob_warn(request->call->warnings,
                "%s has no elevation in %d of its cells, the first at %s; they are set to %g m",
                name, count, place_of(grid, file, first).text, chosen->nodata_fill);
        return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s has %s at %s, and no elevation in %d of its cells; %s%s", name,
                   isnan(first_value)   ? (file->is_placed ? "no data" : "NaN")
                   : isinf(first_value) ? "an infinity"
                                        : ob_number_format(first_value).text,
                   place_of(grid, file, first).text, count,
                   bed ? "a surface may have gaps only on land"
                       : "fill them in, or set them to one elevation, such as high ground, with "
                         "--nodata-fill METRES",
                   isnan(chosen->nodata) && (float)first_value == marker
                       ? ". If that value is true, add --nodata none"
                       : "");
}
