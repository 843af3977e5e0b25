#pragma once

/* What the agent holds for the life of the JVM. It is set in Agent_OnLoad and never freed, since daemon
 * threads may run probes until the process ends. */

#include "config/options.h"
#include "project/project.h"
#include "record/scopes.h"

#include <jvmti.h>

typedef struct {
    JavaVM *vm;
    jvmtiEnv *jvmti;
    Options options;
    Recorder *recorder;
    Project *project;
    int64_t started_unix_ns;
} Agent;

extern Agent agent;

/* Frees what JVMTI allocated; takes NULL. */
void agent_deallocate(void *memory);

/* A system property as the JVM started with it; free it with agent_deallocate. */
char *startup_property(const char *name);
