#include "fuzz.h"
#include "io/texture/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = size ? fmemopen((void *)data, size, "rb") : NULL;
    if (!stream)
        return 0;
    ob_error error = {""};
    ob_texture texture = {0};
    fuzz_judge(
        ob_npy_read(stream, size, &(ob_texture_request){.layers = OB_ANY_LAYERS}, &texture, &error),
        &error);
    fuzz_require((size_t)texture.n * texture.rows * texture.channel_count <= size,
                 "no more values are held than the file has");
    ob_texture_destroy(&texture);
    fclose(stream);
    return 0;
}
