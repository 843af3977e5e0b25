#include "frameworks/common/class_order.h"

#include "frameworks/common/order.h"
#include "frameworks/common/picks.h"
#include "frameworks/common/plans.h"
#include "jvm/java_arrays.h"

#include <stdlib.h>

jobject sorted_by_class(JNIEnv *jni, jobjectArray elements, const char *getter) {
    jsize count = java_length(jni, elements);
    Pick *picks = elements ? calloc((size_t)count + 1, sizeof *picks) : NULL;
    if (!picks)
        return NULL;
    Buffer name = {0};
    for (jsize i = 0; i < count; i++) {
        jobject element = java_element(jni, elements, i);
        buffer_clear(&name);
        java_append_result(jni, element, getter, &name);
        Text class_name = buffer_as_text(&name);
        uint32_t rank = schedule_class_rank(plans_schedule(), class_name);
        picks[i] = (Pick){order_position(rank, order_sight_anew(class_name)), i};
        java_forget(jni, element);
    }
    picks_sort(picks, (size_t)count);
    jobject list = picks_as_list(jni, elements, picks, (size_t)count);
    buffer_release(&name);
    free(picks);
    return list;
}
