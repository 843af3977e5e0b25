#include "config/options.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    Options options;
    Error error;
    if (options_parse(&options, text, &error) && !options.out && !options.plan)
        abort();
    options_release(&options);
    free(text);
    return 0;
}
