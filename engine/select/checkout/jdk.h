#pragma once

/* The Java version in a JDK's `release` file, or NULL. The caller frees it. */
char *jdk_version_at(const char *java_home);

/* The JDK that a build would use now: JAVA_HOME, or else that of `java` on the PATH. NULL if there is none.
 */
char *jdk_default_home(void);
