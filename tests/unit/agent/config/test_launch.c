#include "config/launch.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(launch, a_jvm_is_known_by_its_main_class_or_jar) {
    static const struct {
        const char *command;
        JvmRole role;
    } cases[] = {
        {"org.gradle.wrapper.GradleWrapperMain test", JVM_GRADLE_CLIENT},
        {"/my work/gradle/wrapper/gradle-wrapper.jar test", JVM_GRADLE_CLIENT},
        {"/opt/lib/gradle-gradle-cli-main-9.3.1.jar test", JVM_GRADLE_CLIENT},
        {"org.gradle.launcher.daemon.bootstrap.GradleDaemon 9.3.1", JVM_TOOL},
        {"jdk.compiler/com.sun.tools.javac.Main A.java", JVM_TOOL},
        {"/a b/target/surefire/surefirebooter-1.jar /a b/target/surefire 1", JVM_TEST_RUNNER},
        {"junit-platform-console-standalone-6.1.3.jar execute", JVM_TEST_RUNNER},
        {"org.codehaus.plexus.classworlds.launcher.Launcher test", JVM_MAVEN},
        {"com.acme.Inspect lib/gradle-wrapper.jar", JVM_OTHER},
        {"", JVM_OTHER},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_assert_eq(launch_role(cases[i].command), cases[i].role, "%s", cases[i].command);
}

Test(launch, hiding_the_agent_leaves_the_other_options) {
    setenv("COPPICE_AGENT_FLAG", "\"-agentpath:a b\"", 1);
    setenv("JAVA_TOOL_OPTIONS", "-Da=1 \"-agentpath:a b\" -Db=2", 1);
    launch_hide_agent();
    cr_assert_str_eq(getenv("JAVA_TOOL_OPTIONS"), "-Da=1 -Db=2");
    setenv("JAVA_TOOL_OPTIONS", "\"-agentpath:a b\"", 1);
    launch_hide_agent();
    cr_assert_null(getenv("JAVA_TOOL_OPTIONS"));
}
