#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_format(Error *error, const char *format, ...) {
    /* Formatted aside, since an argument may be the message that is being replaced. */
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
    return false;
}
