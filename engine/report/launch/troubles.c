#include "report/launch/troubles.h"

#include "support/human.h"
#include "support/json.h"
#include "support/terminal.h"

enum { MOST_NAMES_SHOWN = 3 };

void list_names(const char *const *names, size_t count, const char *what) {
    if (count == 0)
        return;
    notice("%s %s:", human_plural(count, "test").text, what);
    for (size_t i = 0; i < count && i < MOST_NAMES_SHOWN; i++)
        notice("    %s", names[i]);
    if (count > MOST_NAMES_SHOWN)
        notice("    and %s more, which --json lists", human_count(count - MOST_NAMES_SHOWN).text);
}

void describe_unseen(const Launch *launch, const char *consequence) {
    for (const UnseenReports *reports = launch->reports.unseen;
         reports < launch->reports.unseen + launch->reports.unseen_count; reports++)
        notice("module '%s' ran %s without the agent (see %s), so %s", reports->module,
               human_plural(reports->tests, "test").text, reports->directory, consequence);
    if (launch->reports.unseen_count > 0)
        notice("the agent travels in JAVA_TOOL_OPTIONS: look for a build setting, a script or a container "
               "that replaces it, and for the agent's own messages above");
}

void describe_obstacles(const Launch *launch, bool saw_tests) {
    ClassArchiving archiving = launch->archiving;
    if (archiving.source)
        notice("%s has %s, and a JVM that writes a class archive refuses the agent (\"CDS dumping does not "
               "support native JVMTI agent\"); turn it off for this command by setting _JAVA_OPTIONS=%s",
               archiving.source, archiving.flag, archiving.undoing);
    if (saw_tests && launch->reports.unseen_count == 0)
        return;
    if (launch->tool_options_length > LONGEST_TOOL_OPTIONS)
        notice("JAVA_TOOL_OPTIONS has %zu bytes with the agent's flag, and JDK 8 ignores all of it past %d; "
               "shorten your part of it, or the recording's path",
               launch->tool_options_length, LONGEST_TOOL_OPTIONS);
    if (launch->carrier == CARRIER_MAVEN)
        notice("the agent's flag was in MAVEN_OPTS: a script or .mavenrc must add to that variable and not "
               "replace it, and a command that is not Maven needs --attach java");
}

void explain_no_tests(const Launch *launch) {
    if (launch->end.status != 0)
        notice("the command failed with status %d before any test was seen", launch->end.status);
    else if (launch->reports.unseen_count == 0)
        notice("the command started no JUnit or TestNG test that the agent could see: are the tests skipped "
               "or filtered out, or do they run in a container or without JAVA_TOOL_OPTIONS?");
}

json_t *unseen_modules_json(const Launch *launch) {
    json_t *unseen = json_array();
    for (size_t i = 0; i < launch->reports.unseen_count; i++)
        json_push(unseen, json_text(launch->reports.unseen[i].module));
    return unseen;
}
