#include "core/file_guard.h"
#include "core/memory.h"
#include "io/grids/formats.h"
#include "io/netcdf/classic.h"
#include "io/texture/formats.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

ob_status ob_grid_allocate(uint64_t nx, uint64_t ny, int most, ob_grid_file *grid, ob_error *error)
{
    if (nx < 1 || ny < 1 || nx > (uint64_t)most || ny > (uint64_t)most)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its shape is (%llu, %llu); each axis needs 1 to %d values",
                       (unsigned long long)ny, (unsigned long long)nx, most);
    grid->nx = (int)nx;
    grid->ny = (int)ny;
    OB_TRY(ob_host_require(nx * ny * sizeof(double), error));
    return OB_ALLOCATE(grid->values, nx * ny, error);
}

static void start_in_the_south_west(ob_grid_file *grid)
{
    const size_t nx = (size_t)grid->nx, ny = (size_t)grid->ny;
    for (size_t cell = 0; cell < nx * ny; cell++) {
        const size_t i = cell % nx, j = cell / nx;
        const size_t other = (grid->dy < 0 ? ny - 1 - j : j) * nx + (grid->dx < 0 ? nx - 1 - i : i);
        if (other > cell) {
            const double value = grid->values[cell];
            grid->values[cell] = grid->values[other];
            grid->values[other] = value;
        }
    }
    if (grid->dx < 0) {
        grid->x0 += (grid->nx - 1) * grid->dx;
        grid->dx = -grid->dx;
    }
    if (grid->dy < 0) {
        grid->y0 += (grid->ny - 1) * grid->dy;
        grid->dy = -grid->dy;
    }
}

static ob_status read_stream(FILE *stream, uint64_t size, const ob_grid_request *request,
                             ob_grid_file *grid, ob_error *error)
{
    char start[sizeof OB_NPY_MAGIC] = "";
    if (fread(start, sizeof start - 1, 1, stream) != 1 || fseek(stream, 0, SEEK_SET) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it is too short; give " OB_GRID_FORMATS);
    if (strcmp(start, OB_NPY_MAGIC) == 0)
        return request->part ? OB_FAIL(error, OB_BAD_INPUT, "it holds one array; leave out :%s",
                                       request->part)
                             : ob_grid_read_npy(stream, size, request->most, grid, error);
    if (ob_netcdf_is_cut_short(stream))
        return OB_FAIL(error, OB_BAD_INPUT, "it is cut short; copy or save it again");
    const bool is_netcdf = strncmp(start, "CDF", 3) == 0 || strncmp(start, "\211HDF", 4) == 0;
    OB_TRY((is_netcdf ? ob_grid_read_netcdf : ob_grid_read_raster)(request, grid, error));
    start_in_the_south_west(grid);
    return OB_OK;
}

/* GDAL takes a name for a URL, a driver's prefix or a virtual file system where it can. It gets
 * only the absolute path of a file that has been opened here. */
static ob_status read_file(const char *path, const char *part, int most, ob_grid_file *grid,
                           ob_error *error)
{
    char absolute[PATH_MAX];
    struct stat file;
    if (!realpath(path, absolute) || stat(absolute, &file) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "cannot read it: %s%s", strerror(errno),
                       strchr(path, ':') || part || strncmp(path, "/vsi", 4) == 0
                           ? "; only local files are read"
                           : "");
    if (!S_ISREG(file.st_mode) || strncmp(absolute, "/vsi", 4) == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it is no plain local file; give " OB_GRID_FORMATS);
    OB_TRY(ob_input_note(path, error));
    FILE *stream = fopen(absolute, "rb");
    if (!stream)
        return OB_FAIL(error, OB_BAD_INPUT, "cannot read it: %s", strerror(errno));
    const ob_status status =
        read_stream(stream, (uint64_t)file.st_size,
                    &(ob_grid_request){absolute, part, .most = most}, grid, error);
    fclose(stream);
    return status;
}

ob_status ob_grid_file_read(const char *name, int most, ob_grid_file *grid, ob_error *error)
{
    *grid = (ob_grid_file){0};
    struct stat file;
    const char *colon = stat(name, &file) == 0 ? NULL : strrchr(name, ':');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)(colon ? (size_t)(colon - name) : strlen(name)), name);
    const ob_status status = read_file(path, colon ? colon + 1 : NULL, most, grid, error);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: ", name);
    return status;
}
