/* Takes the place of this folder in a build without libunwind and libffi. */

#include "native/native_frames.h"

void native_frames_start(JNIEnv *jni) {
    (void)jni;
    recorder_warn(agent.recorder,
                  "native=on is not in this build of Coppice; JNI methods and C functions are left out");
}
