#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ob_error_set(ob_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void ob_error_prefix(ob_error *error, const char *format, ...)
{
    const ob_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message), room = sizeof error->message - used;
    snprintf(error->message + used, room, "%.*s", (int)room - 1, cause.message);
}

void ob_warn(const ob_warnings *sink, const char *format, ...)
{
    if (!sink)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sink->emit(sink->context, message);
}
