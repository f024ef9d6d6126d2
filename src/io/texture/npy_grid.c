#include "io/npy_grid.h"

#include "core/file_guard.h"
#include "core/memory.h"
#include "io/texture/npy_header.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static ob_status check_shape(const ob_npy_header *header, int most, ob_error *error)
{
    if (header->rank != 2 || header->parts != 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it is a %s array of %d dimensions; save real numbers of shape (y, x)",
                       header->parts == 1 ? "real" : "complex", header->rank);
    for (int axis = 0; axis < 2; axis++)
        if (header->shape[axis] < 1 || header->shape[axis] > (unsigned)most)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "its shape is (%llu, %llu); each axis needs 1 to %d values",
                           header->shape[0], header->shape[1], most);
    return OB_OK;
}

/* A line is a row, or in Fortran's order a column. */
static ob_status read_lines(FILE *stream, const ob_npy_header *header, ob_npy_grid *grid,
                            ob_error *error)
{
    const bool by_columns = header->is_fortran_order;
    const int length = by_columns ? grid->ny : grid->nx, count = by_columns ? grid->nx : grid->ny;
    ob_channel line = {.type = header->type};
    const ob_pixel_rows rows = {&line, 1, length, header->is_big_endian, 1};
    uint8_t *bytes = ob_calloc(ob_pixel_row_bytes(&rows), 1, error);
    ob_status status = bytes ? OB_ALLOCATE(line.values, length, error) : OB_NO_MEMORY;
    for (int k = 0; k < count && status == OB_OK; k++) {
        if (fread(bytes, ob_pixel_row_bytes(&rows), 1, stream) != 1)
            status = OB_FAIL(error, OB_BAD_INPUT, "its data cannot be read; save it again");
        ob_pixel_row_decode(&rows, 0, bytes);
        for (int m = 0; m < length; m++)
            grid->values[by_columns ? m * grid->nx + k : k * grid->nx + m] = line.values[m];
    }
    free(bytes);
    free(line.values);
    return status;
}

static ob_status read_stream(FILE *stream, int most, ob_npy_grid *grid, ob_error *error)
{
    struct stat file;
    char start[sizeof OB_NPY_MAGIC] = "";
    if (fstat(fileno(stream), &file) != 0 || !S_ISREG(file.st_mode) ||
        fread(start, sizeof start - 1, 1, stream) != 1 || strcmp(start, OB_NPY_MAGIC) != 0 ||
        fseek(stream, 0, SEEK_SET) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it is no npy file; write it with numpy.save");
    ob_npy_header header;
    OB_TRY(ob_npy_header_read(stream, (uint64_t)file.st_size, &header, error));
    OB_TRY(check_shape(&header, most, error));
    *grid = (ob_npy_grid){.nx = (int)header.shape[1], .ny = (int)header.shape[0]};
    const size_t count = (size_t)grid->nx * grid->ny;
    OB_TRY(ob_host_require(count * sizeof(double), error));
    OB_TRY(OB_ALLOCATE(grid->values, count, error));
    return read_lines(stream, &header, grid, error);
}

ob_status ob_npy_grid_read(const char *path, int most, ob_npy_grid *grid, ob_error *error)
{
    *grid = (ob_npy_grid){0};
    OB_TRY(ob_input_note(path, error));
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return OB_FAIL(error, OB_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    const ob_status status = read_stream(stream, most, grid, error);
    fclose(stream);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: ", path);
    return status;
}
