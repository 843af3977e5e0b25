#include "model/run_order.h"

bool jvm_is_reversed(const Jvm *jvm) {
    return strcmp(jvm_property(jvm, "order"), "reversed") == 0;
}

bool recording_is_reversed(const Recording *recording) {
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (!jvm_is_reversed(&recording->jvms[i]))
            return false;
    return recording->jvm_count > 0;
}
