#include "diagnose/golden_folder.h"

#include "core/number.h"

#include <stdlib.h>

static const ob_option options[] = {OB_CONVENTION_OPTIONS(0), {0}};

typedef struct {
    char text[OB_H5_NAME_SIZE];
} attribute_name;

static attribute_name attribute_of(const ob_option *option)
{
    attribute_name name;
    snprintf(name.text, sizeof name.text, "port_%s", option->name);
    return name;
}

void golden_write_conventions(ob_h5_writer *writer, const ob_conventions *port)
{
    for (const ob_option *option = options; option->name; option++) {
        const void *value = ob_option_value(option, port);
        const attribute_name name = attribute_of(option);
        if (option->kind == OB_OPTION_CHOICE)
            ob_h5_put_text(writer, NULL, name.text, option->choices[*(const int *)value]);
        else if (option->kind == OB_OPTION_REAL)
            ob_h5_put_text(writer, NULL, name.text, ob_number_format(*(const double *)value).text);
        else if (ob_option_is_set(option, port))
            ob_h5_put_text(writer, NULL, name.text, "");
    }
}

static ob_status read_convention(const ob_h5_reader *reader, const ob_option *option,
                                 ob_conventions *port, ob_error *error)
{
    const attribute_name name = attribute_of(option);
    if (!ob_h5_has_attribute(reader, NULL, name.text))
        return OB_OK;
    char *text = NULL;
    OB_TRY(ob_h5_get_text(reader, NULL, name.text, &text, error));
    const ob_status status = ob_option_parse(option, text, port, error);
    free(text);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: the attribute %s: ", ob_h5_reader_path(reader), name.text);
    return status;
}

ob_status golden_read_conventions(const ob_h5_reader *reader, ob_conventions *port, ob_error *error)
{
    *port = ob_our_conventions;
    for (const ob_option *option = options; option->name; option++)
        OB_TRY(read_convention(reader, option, port, error));
    return OB_OK;
}
