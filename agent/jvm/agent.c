#include "jvm/agent.h"

Agent agent;

void agent_deallocate(void *memory) {
    if (memory && (*agent.jvmti)->Deallocate(agent.jvmti, memory) != JVMTI_ERROR_NONE && agent.recorder)
        recorder_warn(agent.recorder, "the JVM would not take back its memory");
}

char *startup_property(const char *name) {
    char *value;
    return (*agent.jvmti)->GetSystemProperty(agent.jvmti, name, &value) == JVMTI_ERROR_NONE ? value : NULL;
}
