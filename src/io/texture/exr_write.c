/* Uncompressed scanlines, which every loader reads. */
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/image.h"
#include "io/texture/exr_file.h"
#include "io/texture_write.h"

#include <stdlib.h>
#include <string.h>

static exr_result_t write_header(exr_context_t context, const ob_image *image, ob_format format)
{
    int part = 0;
    OB_EXR_TRY(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part));
    OB_EXR_TRY(exr_initialize_required_attr_simple(context, part, image->width, image->height,
                                                   EXR_COMPRESSION_NONE));
    for (int c = 0; c < image->channel_count; c++)
        OB_EXR_TRY(exr_add_channel(context, part, (char[]){OB_EXR_COLOURS[c], '\0'},
                                   format == OB_FORMAT_FP16 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                   EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    return exr_write_header(context);
}

/* `pixels` holds the row, and then room for its channels one by one. */
static exr_result_t write_row(exr_context_t context, const ob_image *image, int y, float *pixels,
                              exr_encode_pipeline_t *encoder)
{
    exr_chunk_info_t chunk;
    OB_EXR_TRY(exr_write_scanline_chunk_info(context, 0, y, &chunk));
    OB_EXR_TRY(exr_encoding_initialize(context, 0, &chunk, encoder));
    for (int c = 0; c < encoder->channel_count; c++) {
        const size_t colour = strcspn(OB_EXR_COLOURS, encoder->channels[c].channel_name);
        float *row = ob_exr_bind(&encoder->channels[c], pixels, image->channel_count + c);
        for (int x = 0; x < image->width; x++)
            row[x] = pixels[(size_t)x * image->channel_count + colour];
    }
    OB_EXR_TRY(exr_encoding_choose_default_routines(context, 0, encoder));
    return exr_encoding_run(context, 0, encoder);
}

static ob_status write_file(const char *path, const ob_atomic_file *file, const ob_image *image,
                            ob_format format, float *pixels, ob_error *error)
{
    ob_error cause;
    exr_context_initializer_t settings = ob_exr_settings(&cause);
    settings.max_image_width = settings.max_image_height = OB_MAX_IMAGE_SIDE;
    exr_context_t context = NULL;
    exr_result_t result =
        exr_start_write(&context, ob_atomic_file_path(file), EXR_WRITE_FILE_DIRECTLY, &settings);
    if (result == EXR_ERR_SUCCESS)
        result = write_header(context, image, format);
    ob_status status = OB_OK;
    for (int y = 0; result == EXR_ERR_SUCCESS && status == OB_OK && y < image->height; y++) {
        exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
        status = image->read_row(image->context, y, pixels, error);
        result = write_row(context, image, y, pixels, &encoder);
        exr_encoding_destroy(context, &encoder);
    }
    const exr_result_t finished = exr_finish(&context);
    if (status != OB_OK || (result == EXR_ERR_SUCCESS && finished == EXR_ERR_SUCCESS))
        return status;
    return OB_FAIL(error, OB_WRITE_FAILED,
                   "cannot write %s: %s; free some space or choose another path", path,
                   cause.message);
}

ob_status ob_exr_write_image(const char *path, const ob_image *image, ob_format format,
                             ob_error *error)
{
    float *pixels = NULL;
    OB_TRY(OB_ALLOCATE(pixels, (size_t)2 * image->width * image->channel_count, error));
    ob_atomic_file *file = NULL;
    ob_status status = ob_atomic_file_begin(path, &file, error);
    if (status == OB_OK)
        status = write_file(path, file, image, format, pixels, error);
    if (status == OB_OK)
        status = ob_atomic_file_commit(&file, error);
    ob_atomic_file_discard(&file);
    free(pixels);
    return status;
}

static ob_status read_texture_row(void *context, int y, float *pixels, ob_error *error)
{
    (void)error;
    const ob_texture *texture = context;
    for (int x = 0; x < texture->n; x++)
        for (int c = 0; c < texture->channel_count; c++)
            *pixels++ = (float)texture->channels[c].values[y * texture->n + x];
    return OB_OK;
}

ob_status ob_exr_write(const char *path, const ob_texture *texture, ob_error *error)
{
    const ob_image image = {texture->n, texture->n, texture->channel_count, read_texture_row,
                            (void *)texture};
    return ob_exr_write_image(path, &image, OB_FORMAT_FP32, error);
}
