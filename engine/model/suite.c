#include "model/suite.h"

#include <stdlib.h>

void suite_release(Suite *suite) {
    for (uint32_t i = 0; i < suite->test_count; i++) {
        free(suite->tests[i].name);
        free(suite->tests[i].covers.ids);
    }
    for (uint32_t i = 0; i < suite->class_count; i++) {
        free(suite->classes[i].name);
        free(suite->classes[i].covers.ids);
    }
    free(suite->tests);
    free(suite->classes);
    *suite = (Suite){0};
}
