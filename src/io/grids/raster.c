/* GeoTIFF, ESRI ASCII and gridded XYZ. */
#include "core/memory.h"
#include "io/grids/gdal.h"
#include "io/text/cells.h"
#include "io/text/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { READ = 0, FAILED = 3 }; /* GF_Read and CE_Failure */

/* GDAL's transform is that of the cells' corners, also where a pixel stands for a point. */
static ob_status place(void *dataset, ob_grid_file *grid, ob_error *error)
{
    double to_map[6];
    if (gdal.GDALGetGeoTransform(dataset, to_map) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it has no origin and cell size; %s",
                       gdal.GDALGetGCPCount(dataset) > 0
                           ? "gdalwarp makes them from its control points"
                           : "unless it is cut short, set them with gdal_translate -a_ullr WEST "
                             "NORTH EAST SOUTH");
    OB_TRY(ob_gdal_take_system(gdal.GDALGetSpatialRef(dataset), grid, error));
    if (fabs(to_map[2]) * grid->ny > 1e-3 * fabs(to_map[1]) ||
        fabs(to_map[4]) * grid->nx > 1e-3 * fabs(to_map[5]))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its grid is rotated by %.4g degrees or sheared; gdalwarp -r bilinear "
                       "resamples it with north up",
                       atan2(to_map[4], to_map[1]) * 180 / M_PI);
    grid->is_placed = true;
    grid->dx = to_map[1];
    grid->dy = to_map[5];
    grid->x0 = to_map[0] + grid->dx / 2;
    grid->y0 = to_map[3] + grid->dy / 2;
    return OB_OK;
}

static ob_status choose_band(void *dataset, const char *part, void **band, ob_error *error)
{
    const int count = gdal.GDALGetRasterCount(dataset);
    char *end = NULL;
    const long number = part ? strtol(part, &end, 10) : 1;
    if (part ? *end || number < 1 || number > count : count != 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has bands 1 to %d; choose one after the file's name, as in FILE:1",
                       count);
    *band = gdal.GDALGetRasterBand(dataset, (int)number);
    if (gdal.GDALDataTypeIsComplex(gdal.GDALGetRasterDataType(*band)) ||
        gdal.GDALGetRasterColorTable(*band))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it holds colours or complex numbers; export the values themselves");
    return OB_OK;
}

static bool read_row(void *band, int row, int length, double *values)
{
    return gdal.GDALRasterIO(band, READ, 0, row, length, 1, values, length, 1, OB_GDAL_FLOAT64, 0,
                             0) < FAILED;
}

static ob_status read_band(void *band, ob_grid_file *grid, ob_error *error)
{
    const double scale = gdal.GDALGetRasterScale(band, NULL);
    const double offset = gdal.GDALGetRasterOffset(band, NULL);
    /* Before 3.7, GDAL hands signed bytes over as unsigned ones. */
    const char *type = gdal.GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    if (type && strcmp(type, "SIGNEDBYTE") == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it holds signed bytes; save it with 16 bits or more");
    snprintf(grid->unit, sizeof grid->unit, "%s", gdal.GDALGetRasterUnitType(band));
    double *is_valid = NULL;
    OB_TRY(OB_ALLOCATE(is_valid, grid->nx, error));
    bool is_whole = true;
    for (int j = 0; j < grid->ny && is_whole; j++) {
        double *row = grid->values + (size_t)j * grid->nx;
        is_whole = read_row(band, j, grid->nx, row) &&
                   read_row(gdal.GDALGetMaskBand(band), j, grid->nx, is_valid);
        for (int i = 0; i < grid->nx; i++)
            row[i] = is_valid[i] != 0 ? row[i] * scale + offset : NAN;
    }
    free(is_valid);
    return is_whole ? OB_OK : ob_gdal_fail_to_read(error);
}

typedef struct {
    bool is_xyz;
    size_t numbers, rows; /* below the header */
    bool is_ragged, is_depth;
    int corners, centres; /* ESRI's keys that place the grid */
} text_count;

/* GDAL knows neither a typeset minus nor Fortran's 1D3. */
static bool is_plain_number(ob_span word)
{
    double value = 0;
    for (const char *c = word.begin; c < word.end; c++)
        if ((unsigned char)*c >= 0x80 || *c == 'd' || *c == 'D')
            return false;
    return ob_span_number(word, &value);
}

/* GDAL puts a grid at 0,0 unless both of its keys are of one kind. */
static ob_status check_key(ob_cursor *cursor, text_count *count, ob_error *error)
{
    const ob_span key = ob_cursor_word(cursor), value = ob_cursor_word(cursor);
    count->corners += ob_span_is(key, "xllcorner") || ob_span_is(key, "yllcorner");
    count->centres += ob_span_is(key, "xllcenter") || ob_span_is(key, "yllcenter");
    if (!ob_span_is(key, "NODATA_value") &&
        (!is_plain_number(value) || !ob_span_empty(ob_cursor_peek(cursor))))
        return OB_FAIL(error, OB_BAD_INPUT, "line %d needs one number alone after '%.*s'",
                       cursor->number, OB_SPAN_ARGS(key));
    return OB_OK;
}

/* Unless GDAL knows all three names, it takes the first three columns, whatever they are called. */
static ob_status check_headings(ob_cursor *cursor, text_count *count, ob_error *error)
{
    int x = -1, y = -1, z = -1, column = 0;
    const bool starts_north = ob_span_is(ob_cursor_peek(cursor), "n");
    for (; !ob_span_empty(ob_cursor_peek(cursor)); column++) {
        const ob_span name = ob_cursor_word(cursor);
        if (ob_span_is(name, "x") || ob_span_starts(name, "lon") || ob_span_starts(name, "east"))
            x = column;
        if (ob_span_is(name, "y") || ob_span_starts(name, "lat") || ob_span_starts(name, "north"))
            y = column;
        if (ob_span_is(name, "z") || ob_span_starts(name, "alt") || ob_span_is(name, "height"))
            z = column;
    }
    if (x >= 0 && y >= 0 && z >= 0)
        return OB_OK;
    count->is_depth = ob_span_has(cursor->line, "depth");
    if (column > 3 || starts_north || x > 0 || (y >= 0 && y != 1) || (z >= 0 && z != 2))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its headings '%.*s' leave the columns in doubt; call them x, y and z",
                       OB_SPAN_ARGS(cursor->line));
    return OB_OK;
}

/* GDAL reads a word that is no number as 0, and overlooks values to spare. */
static ob_status count_numbers(ob_cursor *cursor, text_count *count, ob_error *error)
{
    while (ob_cursor_next_line(cursor)) {
        double value = 0;
        cursor->comma_separates = count->is_xyz && ob_cells_of(cursor->line).separator == ',';
        if (ob_span_is_comment(ob_cursor_peek(cursor), "#/"))
            continue;
        if (count->rows == 0 && !ob_cursor_peek_number(cursor, &value)) {
            OB_TRY((count->is_xyz ? check_headings : check_key)(cursor, count, error));
            continue;
        }
        if (ob_span_has(cursor->line, "(") || ob_span_has(cursor->line, "\""))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "line %d has brackets or quotes; write bare numbers", cursor->number);
        const size_t above = count->numbers;
        for (int column = 0; !ob_span_empty(ob_cursor_peek(cursor)); column++) {
            const ob_span word = ob_cursor_word(cursor);
            if (is_plain_number(word))
                count->numbers++;
            else if (!count->is_xyz || column < 3)
                return OB_FAIL(error, OB_BAD_INPUT, "line %d has '%.*s', which is no plain number",
                               cursor->number, OB_SPAN_ARGS(word));
        }
        count->is_ragged |= (count->numbers - above) * count->rows++ != above;
    }
    return OB_OK;
}

static ob_status check_text(void *dataset, const char *path, ob_grid_file *grid, ob_error *error)
{
    const char *driver = gdal.GDALGetDriverShortName(gdal.GDALGetDatasetDriver(dataset));
    if (strcmp(driver, "GTiff") == 0)
        return OB_OK;
    text_count count = {.is_xyz = strcmp(driver, "XYZ") == 0};
    char *text = NULL; /* as GDAL saw it, which the line reader would tidy */
    ob_status status = ob_text_file_read(path, &text, error);
    ob_cursor cursor = ob_cursor_start(path, text);
    if (status == OB_OK)
        status = count_numbers(&cursor, &count, error);
    free(text);
    OB_TRY(status);
    if (!count.is_xyz && count.corners != 2 && count.centres != 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its header needs xllcorner and yllcorner, or xllcenter and yllcenter");
    grid->may_be_depth = count.is_depth;
    size_t due = (size_t)grid->nx * grid->ny;
    const size_t found = count.is_xyz ? count.rows : count.numbers;
    /* XYZ may leave points out, which are then gaps. */
    for (size_t cell = 0; count.is_xyz && found < due && cell < (size_t)grid->nx * grid->ny; cell++)
        due -= isnan(grid->values[cell]) != 0;
    if (found != due)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %zu values for a grid of %d columns and %d rows; give each cell one",
                       found, grid->nx, grid->ny);
    if (count.is_xyz && count.is_ragged)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its lines differ in their count of numbers; give each x, y and z, with "
                       "decimal points");
    return OB_OK;
}

static ob_status read_dataset(void *dataset, const ob_grid_request *request, ob_grid_file *grid,
                              ob_error *error)
{
    void *band = NULL;
    OB_TRY(choose_band(dataset, request->part, &band, error));
    OB_TRY(ob_grid_allocate((uint64_t)gdal.GDALGetRasterXSize(dataset),
                            (uint64_t)gdal.GDALGetRasterYSize(dataset), request->most, grid,
                            error));
    OB_TRY(place(dataset, grid, error));
    OB_TRY(read_band(band, grid, error));
    return check_text(dataset, request->path, grid, error);
}

ob_status ob_grid_read_raster(const ob_grid_request *request, ob_grid_file *grid, ob_error *error)
{
    void *dataset = NULL;
    OB_TRY(ob_gdal_open(request->path, OB_GDAL_RASTER, &dataset, error));
    const ob_status status = read_dataset(dataset, request, grid, error);
    gdal.GDALClose(dataset);
    return status;
}
