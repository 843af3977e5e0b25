#pragma once

/* The environment variable in which the agent's flag reaches the build. */

typedef enum {
    CARRIER_AUTOMATIC,
    CARRIER_JAVA,  /* JAVA_TOOL_OPTIONS, which every JVM reads */
    CARRIER_MAVEN, /* MAVEN_OPTS; the agent in Maven's JVM then moves the flag to JAVA_TOOL_OPTIONS */
} Carrier;

/* CARRIER_MAVEN where the other would break the command. */
Carrier carrier_for(char *const *command);
