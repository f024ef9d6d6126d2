#include "core/memory.h"
#include "io/grids/formats.h"
#include "io/texture/npy_header.h"

#include <stdlib.h>

/* A line is a row, or in Fortran's order a column. */
static ob_status read_lines(FILE *stream, const ob_npy_header *header, ob_grid_file *grid,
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

ob_status ob_grid_read_npy(FILE *stream, uint64_t size, int most, ob_grid_file *grid,
                           ob_error *error)
{
    ob_npy_header header;
    OB_TRY(ob_npy_header_read(stream, size, &header, error));
    if (header.rank < 1 || header.rank > 2 || header.parts != 1)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "it is a %s array of %d dimensions; save real numbers of shape (y, x) or (x)",
            header.parts == 1 ? "real" : "complex", header.rank);
    OB_TRY(ob_grid_allocate(header.shape[header.rank - 1], header.rank == 2 ? header.shape[0] : 1,
                            most, grid, error));
    return read_lines(stream, &header, grid, error);
}
