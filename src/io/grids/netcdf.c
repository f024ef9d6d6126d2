/* netCDF as GDAL's arrays. Its rasters would guess at the axes, and even out their spacing. */
#include "core/memory.h"
#include "io/grids/gdal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DIMENSIONS = 8 };

typedef struct {
    void *root, *array, *mask, *system;
    void **dimensions;
    size_t rank;
    void *coordinates[2]; /* of the last two dimensions */
    double *scratch;
    bool is_named_depth;
} reading;

static bool attribute_has(void *array, const char *name, const char *part)
{
    void *attribute = array ? gdal.GDALMDArrayGetAttribute(array, name) : NULL;
    if (!attribute)
        return false;
    const char *text = gdal.GDALAttributeReadAsString(attribute);
    const bool has_it = text && strcasestr(text, part);
    gdal.GDALAttributeRelease(attribute);
    return has_it;
}

static ob_status choose_array(reading *in, const char *part, ob_error *error)
{
    char **names = gdal.GDALGroupGetMDArrayNames(in->root, NULL), list[400] = "";
    int matches = 0;
    for (char **name = names; name && *name; name++) {
        void *array = gdal.GDALGroupOpenMDArray(in->root, *name, NULL);
        const bool is_grid = array && gdal.GDALMDArrayGetDimensionCount(array) >= 2;
        const size_t used = strlen(list);
        if (is_grid)
            snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", *name);
        if (is_grid && (!part || strcmp(part, *name) == 0) && matches++ == 0) {
            in->array = array;
            in->is_named_depth = strcasestr(*name, "depth") || strcasestr(*name, "dpt");
        } else if (array) {
            gdal.GDALMDArrayRelease(array);
        }
    }
    gdal.CSLDestroy(names);
    if (!*list)
        return OB_FAIL(error, OB_BAD_INPUT, "its root group has no variable of shape (y, x)");
    if (matches != 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its grids are %s; choose one after the file's name, as in FILE:VARIABLE",
                       list);
    return OB_OK;
}

/* Unpacked by the array's scale and offset. */
static ob_status read_array(void *array, const size_t *counts, const ptrdiff_t *strides,
                            size_t total, double *values, ob_error *error)
{
    const uint64_t start[MOST_DIMENSIONS] = {0};
    void *type = gdal.GDALExtendedDataTypeCreate(OB_GDAL_FLOAT64);
    const bool is_read =
        array && gdal.GDALMDArrayRead(array, start, counts, NULL, strides, type, values, NULL, 0);
    gdal.GDALExtendedDataTypeRelease(type);
    if (!is_read)
        return ob_gdal_fail_to_read(error);
    int has_scale = 0, has_offset = 0;
    const double scale = gdal.GDALMDArrayGetScale(array, &has_scale);
    const double offset = gdal.GDALMDArrayGetOffset(array, &has_offset);
    for (size_t i = 0; i < total; i++)
        values[i] = values[i] * (has_scale ? scale : 1) + (has_offset ? offset : 0);
    return OB_OK;
}

static const char *axis_name(const reading *in, int axis)
{
    return gdal.GDALDimensionGetName(in->dimensions[in->rank - 2 + (size_t)axis]);
}

static bool runs_east(const reading *in, int axis)
{
    const char *name = axis_name(in, axis);
    return strncasecmp(name, "x", 1) == 0 || strncasecmp(name, "east", 4) == 0 ||
           attribute_has(in->coordinates[axis], "axis", "X") ||
           attribute_has(in->coordinates[axis], "standard_name", "x_coordinate");
}

static ob_status check_unit(const reading *in, int axis, ob_grid_file *grid, ob_error *error)
{
    const char *name = axis_name(in, axis), *unit = gdal.GDALMDArrayGetUnit(in->coordinates[axis]);
    if (strncasecmp(unit, "deg", 3) == 0 ||
        (!*unit && (strncasecmp(name, "lon", 3) == 0 || strncasecmp(name, "lat", 3) == 0)))
        return OB_FAIL(error, OB_BAD_INPUT, "its x and y are in degrees; " OB_GRID_REPROJECT);
    if (*unit && strcmp(unit, "m") != 0 && strncasecmp(unit, "met", 3) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "the unit of its %s is %.40s; give it in m", name,
                       unit);
    grid->has_known_metres |= *unit != '\0';
    return OB_OK;
}

static ob_status read_axis(const reading *in, int axis, int count, double *first, double *step,
                           ob_error *error)
{
    const double *at = in->scratch;
    const size_t length = (size_t)count;
    OB_TRY(read_array(in->coordinates[axis], &length, NULL, length, in->scratch, error));
    *first = at[0];
    *step = count > 1 ? (at[count - 1] - at[0]) / (count - 1) : 0;
    for (int i = 0; i < count; i++) {
        /* Coordinates are often stored as fp32. */
        const double slack =
            fmin(fmax(FLT_EPSILON * fabs(at[i]), fabs(*step) / 100), fabs(*step) / 4);
        if (!(fabs(at[i] - (*first + i * *step)) <= slack) || *step == 0)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "its %s is not evenly spaced at %.10g; resample it to a regular grid of "
                           "at least two cells each way",
                           axis_name(in, axis), at[i]);
    }
    return OB_OK;
}

static ob_status place(reading *in, int x_axis, ob_grid_file *grid, ob_error *error)
{
    in->system = gdal.GDALMDArrayGetSpatialRef(in->array);
    OB_TRY(ob_gdal_take_system(in->system, grid, error));
    for (int axis = 0; axis < 2; axis++) {
        if (!in->coordinates[axis])
            return OB_FAIL(error, OB_BAD_INPUT,
                           "its dimension %s has no coordinates; add a variable of that name, in m",
                           axis_name(in, axis));
        OB_TRY(check_unit(in, axis, grid, error));
    }
    grid->is_placed = true;
    OB_TRY(read_axis(in, x_axis, grid->nx, &grid->x0, &grid->dx, error));
    return read_axis(in, 1 - x_axis, grid->ny, &grid->y0, &grid->dy, error);
}

static ob_status read_group(reading *in, const ob_grid_request *request, ob_grid_file *grid,
                            ob_error *error)
{
    OB_TRY(choose_array(in, request->part, error));
    in->dimensions = gdal.GDALMDArrayGetDimensions(in->array, &in->rank);
    if (in->rank < 2 || in->rank > MOST_DIMENSIONS)
        return OB_FAIL(error, OB_BAD_INPUT, "it has %zu dimensions; keep y and x", in->rank);
    size_t counts[MOST_DIMENSIONS] = {0};
    const size_t plane = in->rank - 2;
    for (size_t i = 0; i < in->rank; i++) {
        counts[i] = gdal.GDALDimensionGetSize(in->dimensions[i]);
        if (i >= plane)
            in->coordinates[i - plane] = gdal.GDALDimensionGetIndexingVariable(in->dimensions[i]);
        else if (counts[i] != 1)
            return OB_FAIL(error, OB_BAD_INPUT, "it has %zu grids along %s; save one of them",
                           counts[i], gdal.GDALDimensionGetName(in->dimensions[i]));
    }
    const size_t x_axis = !runs_east(in, 0);
    OB_TRY(ob_grid_allocate(counts[plane + x_axis], counts[plane + 1 - x_axis], request->most, grid,
                            error));
    const size_t total = (size_t)grid->nx * grid->ny;
    OB_TRY(OB_ALLOCATE(in->scratch, total, error));
    OB_TRY(place(in, (int)x_axis, grid, error));

    ptrdiff_t strides[MOST_DIMENSIONS] = {0};
    strides[plane + x_axis] = 1;
    strides[plane + 1 - x_axis] = grid->nx;
    in->mask = gdal.GDALMDArrayGetMask(in->array, NULL);
    OB_TRY(read_array(in->array, counts, strides, total, grid->values, error));
    OB_TRY(read_array(in->mask, counts, strides, total, in->scratch, error));
    for (size_t cell = 0; cell < total; cell++)
        grid->values[cell] = in->scratch[cell] != 0 ? grid->values[cell] : NAN;
    snprintf(grid->unit, sizeof grid->unit, "%s", gdal.GDALMDArrayGetUnit(in->array));
    const bool is_up = attribute_has(in->array, "positive", "up");
    grid->is_positive_down =
        attribute_has(in->array, "positive", "down") ||
        (attribute_has(in->array, "standard_name", "sea_floor_depth") && !is_up);
    grid->may_be_depth = !is_up && !grid->is_positive_down &&
                         (in->is_named_depth || attribute_has(in->array, "standard_name", "depth"));
    return OB_OK;
}

ob_status ob_grid_read_netcdf(const ob_grid_request *request, ob_grid_file *grid, ob_error *error)
{
    void *dataset = NULL;
    OB_TRY(ob_gdal_open(request->path, OB_GDAL_ARRAYS, &dataset, error));
    reading in = {.root = gdal.GDALDatasetGetRootGroup(dataset)};
    const ob_status status =
        in.root ? read_group(&in, request, grid, error) : ob_gdal_fail_to_read(error);
    /* Each of these takes NULL. */
    free(in.scratch);
    gdal.GDALMDArrayRelease(in.coordinates[0]);
    gdal.GDALMDArrayRelease(in.coordinates[1]);
    gdal.GDALReleaseDimensions(in.dimensions, in.rank);
    gdal.OSRDestroySpatialReference(in.system);
    gdal.GDALMDArrayRelease(in.mask);
    gdal.GDALMDArrayRelease(in.array);
    gdal.GDALGroupRelease(in.root);
    gdal.GDALClose(dataset);
    return status;
}
