/* Opens a texture, and prints a line that describes it and then its values as doubles.
 * Arguments: SOURCE CASCADE TIME [FORMAT N PITCH CHANNELS] */
#include "io/texture.h"

#include <stdio.h>
#include <stdlib.h>

static int integer(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static void print(const ob_texture *texture)
{
    printf("%d", texture->n);
    for (int c = 0; c < texture->channel_count; c++)
        printf(" %s:%s", ob_sample_type_names[texture->channels[c].type],
               texture->channels[c].name);
    putchar('\n');
    for (int c = 0; c < texture->channel_count; c++)
        fwrite(texture->channels[c].values, sizeof(double), (size_t)texture->n * texture->n,
               stdout);
}

int main(int argc, char **argv)
{
    ob_texture_request request = {0};
    if (argc == 8)
        request = (ob_texture_request){.is_raw = true,
                                       .raw_type = integer(argv[4]) / 32,
                                       .raw_n = integer(argv[5]),
                                       .raw_row_pitch = integer(argv[6]),
                                       .raw_channels = integer(argv[7])};
    request.cascade = integer(argv[2]);
    request.time = strtod(argv[3], NULL);
    ob_error error;
    ob_texture texture;
    const ob_status status = ob_texture_open(argv[1], &request, &texture, &error);
    if (status == OB_OK)
        print(&texture);
    else
        fprintf(stderr, "%s\n", error.message);
    ob_texture_destroy(&texture);
    return status == OB_OK ? 0 : status == OB_BAD_INPUT ? 2 : 3;
}
