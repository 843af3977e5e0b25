#pragma once

/* Puts the agent into every JVM that a child of this process starts, until it is detached. A daemon keeps the
 * flag in its environment for longer, so the flag only names a file of options that this process holds. */

#include "launch/agent_options.h"
#include "launch/carrier.h"

typedef struct {
    const char *variable;
    char *former_value; /* or NULL */
    char *options_path;
    int hold;
} Attachment;

typedef struct {
    const char *scratch;
    const char *output; /* absolute; the options go there, as the one place that every JVM must reach */
    Carrier carrier;
    const char *gradle_result; /* as in Choosing */
} AttachPlaces;

/* Sets this process's environment. Detach even after a failure. */
bool attach_agent(Attachment *attachment, AgentOptions *options, AttachPlaces places, Error *error);
void detach_agent(Attachment *attachment);
