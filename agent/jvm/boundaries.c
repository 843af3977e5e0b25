#include "jvm/boundaries.h"

#include <assert.h>

enum { MOST_OBSERVERS = 4 };

static BoundaryObserver *observers[MOST_OBSERVERS];
static uint32_t observer_count;

void boundaries_observe(BoundaryObserver *observer) {
    assert(observer_count < MOST_OBSERVERS);
    observers[observer_count++] = observer;
}

void boundary_cross(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    for (uint32_t i = 0; i < observer_count; i++)
        observers[i](jni, boundary, scope);
}
