#include "import/matrix.h"
#include "model/metrics.h"
#include "model/verify.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *stream = fmemopen((void *)data, size, "r");
    if (!stream)
        return 0;
    Suite suite;
    NameTable words;
    Error error;
    if (matrix_read_stream(stream, "fuzz.csv", &suite, &words, &error)) {
        uint32_t *order = order_original(&suite);
        order_regroup(&suite, order, suite.test_count);
        double ce = order_ce(&suite, order, suite.test_count);
        if (!verify_cover(&suite, order, suite.test_count, &error) || !(ce >= 0 && ce <= 1))
            abort();
        free(order);
        suite_release(&suite);
        name_table_release(&words);
    }
    fclose(stream);
    return 0;
}
