#include "io/grids/gdal.h"

#include "core/memory.h"
#include "io/optional_library.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

#define GDAL_SYMBOL(result, name, parameters) {#name, &gdal.name},

/* The library's name changes with each minor release; this range starts at GDAL 3.1. */
enum { OLDEST_LIBRARY = 27, NEWEST_LIBRARY = 60 };

struct ob_gdal_calls gdal;

/* Only these four drivers are ever registered, so that neither a file nor a file beside it can lead
 * to another. */
static void register_drivers(void *library)
{
    gdal.GDALRegister_GTiff();
    gdal.GDALRegister_AAIGrid();
    gdal.GDALRegister_XYZ();
    void *address = dlsym(library, "GDALRegister_netCDF"); /* some builds leave it out */
    void (*register_netcdf)(void) = NULL;
    memcpy((void *)&register_netcdf, (void *)&address, sizeof address);
    if (register_netcdf)
        register_netcdf();
}

static ob_status load(ob_error *error)
{
    static const ob_symbol symbols[] = {GDAL_CALLS(GDAL_SYMBOL)};
    void *library = ob_library_open("libgdal", OLDEST_LIBRARY, NEWEST_LIBRARY);
    if (!ob_library_bind(library, symbols, OB_COUNT(symbols)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it is no npy file, and other formats need GDAL 3.1 or later; install "
                       "that (gdal-bin on Debian), or write the grid with numpy.save");
    gdal.CPLSetErrorHandler(gdal.CPLQuietErrorHandler);
    /* Else the first lines of the file decide whether all of it is read as integers. */
    gdal.CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
    gdal.CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES"); /* for the unit of elevation */
    register_drivers(library);
    return OB_OK;
}

ob_status ob_gdal_open(const char *path, unsigned way, void **dataset, ob_error *error)
{
    static const char *const rasters[] = {"GTiff", "AAIGrid", "XYZ", NULL};
    static const char *const arrays[] = {"netCDF", NULL};
    static bool is_loaded;
    if (!is_loaded)
        OB_TRY(load(error));
    is_loaded = true;
    gdal.CPLErrorReset();
    *dataset = gdal.GDALOpenEx(path, way, way == OB_GDAL_RASTER ? rasters : arrays, NULL, NULL);
    if (*dataset)
        return OB_OK;
    const char *cause = gdal.CPLGetLastErrorMsg();
    if (way == OB_GDAL_ARRAYS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "GDAL cannot open it as netCDF; it may be cut short. %.300s", cause);
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "GDAL cannot open it%s%.300s; give " OB_GRID_FORMATS
        ". XYZ has no title, one line of headings at most, and then bare numbers x, y and z that "
        "fill a regular grid row by row; gdal_grid makes one from scattered points",
        *cause ? ": " : "", cause);
}

ob_status ob_gdal_fail_to_read(ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT, "it is damaged or cut short. GDAL says: %.300s",
                   gdal.CPLGetLastErrorMsg());
}

ob_status ob_gdal_take_system(void *system, ob_grid_file *grid, ob_error *error)
{
    if (!system)
        return OB_OK;
    if (gdal.OSRIsGeographic(system))
        return OB_FAIL(error, OB_BAD_INPUT, "its x and y are in degrees; " OB_GRID_REPROJECT);
    char *unit = NULL;
    if (fabs(gdal.OSRGetLinearUnits(system, &unit) - 1) > 1e-9)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the unit of its x and y is %.40s; " OB_GRID_REPROJECT
                       ". Check the unit of its elevations too",
                       unit);
    const char *projection = gdal.OSRGetAttrValue(system, "PROJECTION", 0);
    grid->is_mercator = projection && strncmp(projection, "Mercator", strlen("Mercator")) == 0;
    grid->has_known_metres = true;
    return OB_OK;
}
