#pragma once

/* The Java version in a JDK's `release` file, or NULL. The caller frees it. */
char *jdk_version_at(const char *java_home);

/* The version of the JDK that a build would use now: that of JAVA_HOME, or else of `java` on the PATH. */
char *jdk_default_version(void);
