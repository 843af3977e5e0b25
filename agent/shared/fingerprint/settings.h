#pragma once

/* A JVM's system properties, options and environment variables. A recording has only digests of their values,
 * since it may lie in a cache that strangers can read. */

#include "base/text.h"

#include <stdint.h>

/* The keys of Property records: one for each system property, and one each for the options, the project's
 * part of the class path, the time zone, and what the build tool tells the test framework. */
#define SETTING_PREFIX "setting:"
#define SETTING_OPTIONS "(options)"
#define SETTING_CLASS_PATH "(class path)"
#define SETTING_ZONE "(time zone)"
#define SETTING_RUNNER "(test runner settings)"

typedef enum {
    SETTING_INCIDENTAL, /* it tells one fork or launch from the next, and nothing else */
    SETTING_OF_JVM,     /* the JDK or the test framework acts on it, for every test */
    SETTING_OF_MACHINE, /* it matters to whatever asks for it by name */
    SETTING_OF_BUILD,   /* the same, and to whatever takes all properties */
} SettingReach;

SettingReach setting_reach(Text key);

/* Directories that count by their role, so that a digest holds on another machine. Any may be empty. */
typedef struct {
    const char *checkout, *java_home, *user_home;
} Whereabouts;

/* Never 0, which stands for no value. */
uint32_t setting_digest(Text value, Whereabouts where);

/* Of this process's variable, or with "*" of them all. */
uint32_t variable_digest(Text name, Whereabouts where);
