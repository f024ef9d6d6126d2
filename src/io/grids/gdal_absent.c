/* Surveys' files in a build without GDAL. */
#include "io/grids/formats.h"

ob_status ob_grid_read_raster(const ob_grid_request *request, ob_grid_file *grid, ob_error *error)
{
    (void)request;
    (void)grid;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "it is no npy file, and other formats need GDAL; write it with numpy.save, or "
                   "build with -Dgdal=enabled");
}

ob_status ob_grid_read_netcdf(const ob_grid_request *request, ob_grid_file *grid, ob_error *error)
{
    return ob_grid_read_raster(request, grid, error);
}
