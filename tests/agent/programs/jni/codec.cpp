// Calls back into Java by several routes.

#include <jni.h>

#include <stdexcept>

extern "C" {

static jint emit(JNIEnv *jni, jobject self, jint value) {
    jint result =
        jni->CallIntMethod(self, jni->GetMethodID(jni->GetObjectClass(self), "emit", "(I)I"), value);
    return jni->ExceptionCheck() ? 0 : result;
}

static jint by_table(JNIEnv *jni, jobject self) {
    return emit(jni, self, 10);
}

static jint by_tree(JNIEnv *jni, jobject self) {
    return emit(jni, self, 20);
}
}

namespace codec {
[[noreturn]] static void give_up(JNIEnv *jni, jobject self) {
    emit(jni, self, 30);
    throw std::runtime_error("as planned");
}
} // namespace codec

extern "C" JNIEXPORT jint JNICALL Java_app_Codec_decode(JNIEnv *jni, jobject self, jint route) {
    try {
        if (route == 3)
            codec::give_up(jni, self);
    } catch (const std::runtime_error &) {
        return emit(jni, self, 40);
    }
    return route == 1 ? by_table(jni, self) : route == 2 ? by_tree(jni, self) : emit(jni, self, route);
}

extern "C" JNIEXPORT jdouble JNICALL Java_app_Codec_mix(JNIEnv *jni, jclass, jbyte b, jchar c, jshort s,
                                                        jlong l, jfloat f, jdouble d, jboolean z,
                                                        jintArray a) {
    return b + c + s + static_cast<double>(l) + f + d + z + jni->GetArrayLength(a);
}
