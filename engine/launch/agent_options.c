#include "launch/agent_options.h"

#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>

void agent_options_add(AgentOptions *options, const char *key, const char *value) {
    char *half_safe = copy_replacing(value, '%', "%25"), *safe = copy_replacing(half_safe, ',', "%2C");
    char *longer = options->text ? format_string("%s,%s=%s", options->text, key, safe)
                                 : format_string("%s=%s", key, safe);
    free(half_safe);
    free(safe);
    free(options->text);
    options->text = longer;
}

bool agent_options_have(const AgentOptions *options, const char *key) {
    char *all = format_string(",%s", options->text ? options->text : ""),
         *wanted = format_string(",%s=", key);
    bool found = strstr(all, wanted) != NULL;
    free(all);
    free(wanted);
    return found;
}

static bool is_reserved(const char *key, bool has_plan) {
    if (strcmp(key, "plan") == 0 || strcmp(key, "rest") == 0 || strcmp(key, "shard") == 0)
        return has_plan;
    return strcmp(key, "out") == 0 || strcmp(key, "run") == 0 || strcmp(key, "gradle") == 0 ||
           strcmp(key, "baseline") == 0;
}

/* Each module's JVM has a working directory of its own, so a plan's path is made absolute. */
static bool add_plan_setting(AgentOptions *options, const char *path, Error *error) {
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return error_set(error, "%s: %s", path, strerror(errno));
    agent_options_add(options, "plan", absolute);
    free(absolute);
    return true;
}

bool agent_options_add_setting(AgentOptions *options, const char *setting, bool has_plan, Error *error) {
    size_t key_length = strcspn(setting, "=,");
    if (key_length == 0 || setting[key_length] != '=')
        return error_set(error, "--agent needs KEY=VALUE, such as include=com.acme, not '%s'", setting);
    char *key = format_string("%.*s", (int)key_length, setting);
    const char *value = setting + key_length + 1;
    bool added = true;
    if (is_reserved(key, has_plan))
        added = error_set(error, "--agent cannot set '%s', which this command sets itself", key);
    else if (strcmp(key, "plan") == 0)
        added = add_plan_setting(options, value, error);
    else
        agent_options_add(options, key, value);
    free(key);
    return added;
}

void agent_options_release(AgentOptions *options) {
    free(options->text);
    options->text = NULL;
}
