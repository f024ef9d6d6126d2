/* Uncompressed float scanlines, which every loader reads. */
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/texture/exr_file.h"
#include "io/texture_write.h"

#include <stdlib.h>
#include <string.h>

static exr_result_t write_header(exr_context_t context, const ob_texture *texture)
{
    int part = 0;
    OB_EXR_TRY(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part));
    OB_EXR_TRY(exr_initialize_required_attr_simple(context, part, texture->n, texture->n,
                                                   EXR_COMPRESSION_NONE));
    for (int c = 0; c < texture->channel_count; c++)
        OB_EXR_TRY(exr_add_channel(context, part, (char[]){OB_EXR_COLOURS[c], '\0'},
                                   EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    return exr_write_header(context);
}

static exr_result_t write_row(exr_context_t context, const ob_texture *texture, int y,
                              float *floats, exr_encode_pipeline_t *encoder)
{
    exr_chunk_info_t chunk;
    OB_EXR_TRY(exr_write_scanline_chunk_info(context, 0, y, &chunk));
    OB_EXR_TRY(exr_encoding_initialize(context, 0, &chunk, encoder));
    for (int c = 0; c < encoder->channel_count; c++) {
        const size_t colour = strcspn(OB_EXR_COLOURS, encoder->channels[c].channel_name);
        float *row = ob_exr_bind(&encoder->channels[c], floats, c);
        for (int x = 0; x < texture->n; x++)
            row[x] = (float)texture->channels[colour].values[y * texture->n + x];
    }
    OB_EXR_TRY(exr_encoding_choose_default_routines(context, 0, encoder));
    return exr_encoding_run(context, 0, encoder);
}

static exr_result_t write_image(const char *path, const ob_texture *texture, float *floats,
                                ob_error *cause)
{
    const exr_context_initializer_t settings = ob_exr_settings(cause);
    exr_context_t context = NULL;
    OB_EXR_TRY(exr_start_write(&context, path, EXR_WRITE_FILE_DIRECTLY, &settings));
    exr_result_t result = write_header(context, texture);
    for (int y = 0; result == EXR_ERR_SUCCESS && y < texture->n; y++) {
        exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
        result = write_row(context, texture, y, floats, &encoder);
        exr_encoding_destroy(context, &encoder);
    }
    const exr_result_t finished = exr_finish(&context);
    return result == EXR_ERR_SUCCESS ? finished : result;
}

ob_status ob_exr_write(const char *path, const ob_texture *texture, ob_error *error)
{
    float *floats = NULL;
    OB_TRY(OB_ALLOCATE(floats, (size_t)texture->n * texture->channel_count, error));
    ob_error cause;
    ob_atomic_file *file = NULL;
    ob_status status = ob_atomic_file_begin(path, &file, error);
    if (status == OB_OK &&
        write_image(ob_atomic_file_path(file), texture, floats, &cause) != EXR_ERR_SUCCESS)
        status = OB_FAIL(error, OB_WRITE_FAILED,
                         "cannot write %s: %s; free some space or choose another path", path,
                         cause.message);
    if (status == OB_OK)
        status = ob_atomic_file_commit(&file, error);
    ob_atomic_file_discard(&file);
    free(floats);
    return status;
}
