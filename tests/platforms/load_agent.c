/* Loads an agent as a JVM would, where no JVM can be had, and starts it as far as its first JVMTI call. */

#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>

static jint JNICALL refuse(JavaVM *vm, void **environment, jint version) {
    (void)vm, (void)environment, (void)version;
    return JNI_EVERSION;
}

int main(int count, char **arguments) {
    void *agent = dlopen(arguments[count - 1], RTLD_NOW);
    jint (*start)(JavaVM *, char *, void *) = agent ? dlsym(agent, "Agent_OnLoad") : NULL;
    if (!start) {
        puts(dlerror());
        return 2;
    }
    JavaVM vm = &(struct JNIInvokeInterface_){.GetEnv = refuse};
    return start(&vm, NULL, NULL);
}
