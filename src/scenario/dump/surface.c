#include "scenario/dump/surface.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

#define ATTRIBUTE "surface"

void ob_dump_add_window(ob_h5_layout *layout, const ob_window *window)
{
    const ob_h5_row axes[] = {
        {"north", "m", "rest position, northward", OB_H5_FLOAT64, .length = (size_t)window->rows},
        {"east", "m", "rest position, eastward", OB_H5_FLOAT64, .length = (size_t)window->columns},
    };
    for (int i = 0; i < OB_COUNT(axes); i++)
        ob_h5_layout_add(layout, "", &axes[i]);
}

static ob_status write_axis(ob_h5_writer *writer, const char *name, double edge, double extent,
                            int count, ob_error *error)
{
    double *values = NULL;
    OB_TRY(OB_ALLOCATE(values, (size_t)count, error));
    for (int i = 0; i < count; i++)
        values[i] = edge + i * extent / count;
    const ob_status status =
        ob_h5_write(writer, name, (ob_h5_span){0, (size_t)count}, OB_H5_FLOAT64, values, error);
    free(values);
    return status;
}

static void put_option(ob_h5_writer *writer, const ob_option *option, const void *value)
{
    if (option->kind == OB_OPTION_REAL)
        ob_h5_put_reals(writer, NULL, option->name, value, 1);
    else if (option->choices)
        ob_h5_put_text(writer, NULL, option->name, option->choices[*(const int *)value]);
    else
        ob_h5_put_integer(writer, NULL, option->name, *(const int *)value);
}

ob_status ob_dump_write_surface_settings(ob_h5_writer *writer, const ob_surface_settings *settings,
                                         ob_error *error)
{
    char words[1024] = "";
    FILE *stream = fmemopen(words, sizeof words, "w");
    if (!stream)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    for (const ob_option *option = ob_surface_options; option->name; option++) {
        put_option(writer, option, ob_option_value(option, settings));
        fprintf(stream, "%s--%s ", option == ob_surface_options ? "" : " ", option->name);
        ob_option_write(option, settings, stream);
    }
    fclose(stream);
    ob_h5_put_text(writer, NULL, ATTRIBUTE, words);
    const ob_window *window = &settings->window;
    OB_TRY(write_axis(writer, "north", window->north, window->height, window->rows, error));
    return write_axis(writer, "east", window->east, window->width, window->columns, error);
}

bool ob_dump_has_surface(const ob_h5_reader *reader)
{
    return ob_h5_has_attribute(reader, NULL, ATTRIBUTE);
}

static ob_status parse_words(char *words, ob_surface_settings *settings, ob_error *error)
{
    char *rest = NULL;
    for (const ob_option *option = ob_surface_options; option->name; option++) {
        const char *flag = strtok_r(option == ob_surface_options ? words : NULL, " ", &rest);
        const char *value = flag ? strtok_r(NULL, " ", &rest) : NULL;
        if (!value || strncmp(flag, "--", 2) != 0 || strcmp(flag + 2, option->name) != 0)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--%s is not in its place; write the file again with ocean-bench dump",
                           option->name);
        OB_TRY(ob_option_parse(option, value, settings, error));
    }
    return OB_OK;
}

ob_status ob_dump_read_surface_settings(const ob_h5_reader *reader, ob_surface_settings *settings,
                                        ob_error *error)
{
    char *words = NULL;
    OB_TRY(ob_h5_get_text(reader, NULL, ATTRIBUTE, &words, error));
    const ob_status status = parse_words(words, settings, error);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: attribute " ATTRIBUTE ": ", ob_h5_reader_path(reader));
    free(words);
    return status;
}
