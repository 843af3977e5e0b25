#include "launch/attach.h"

#include "os/embed.h"
#include "os/os.h"
#include "support/memory.h"
#include "support/output_file.h"
#include "support/template.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

EMBED_FILE(gradle_init_script, "engine/launch/coppice.gradle");

typedef struct {
    char character;
    const char *escape;
} Escape;

static char *escaped(const char *text, const Escape *escapes) {
    char *copy = NULL;
    size_t length;
    FILE *out = open_memstream(&copy, &length);
    if (!out)
        out_of_memory();
    for (; *text; text++) {
        const Escape *match = escapes;
        while (match->character && match->character != *text)
            match++;
        if (match->character)
            fputs(match->escape, out);
        else
            fputc(*text, out);
    }
    if (fclose(out) != 0)
        out_of_memory();
    return copy;
}

void agent_options_add(AgentOptions *options, const char *key, const char *value) {
    char *safe = escaped(value, (const Escape[]){{',', "%2C"}, {'%', "%25"}, {0}});
    char *longer = options->text ? format_string("%s,%s=%s", options->text, key, safe)
                                 : format_string("%s=%s", key, safe);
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
    return strcmp(key, "out") == 0 || strcmp(key, "run") == 0 || strcmp(key, "gradle") == 0;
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

static char *find_agent(Error *error) {
    const char *chosen = getenv("COPPICE_AGENT");
    bool is_chosen = chosen && *chosen;
    char *path = is_chosen ? realpath(chosen, NULL) : os_executable_path();
    if (!path)
        error_format(error, "cannot find the agent through %s: %s",
                     is_chosen ? "COPPICE_AGENT" : "this program's path", strerror(errno));
    if (!path || is_chosen)
        return path;
    const char *home = dirname(path);
    char *agent = NULL;
    static const char *const places[] = {".", "../lib/coppice", "../lib"};
    for (size_t i = 0; !agent && i < sizeof places / sizeof *places; i++) {
        char *candidate = format_string("%s/%s/%s", home, places[i], OS_AGENT_LIBRARY);
        agent = realpath(candidate, NULL);
        free(candidate);
    }
    if (!agent)
        error_format(error, "%s is neither in %s nor in ../lib/coppice; set COPPICE_AGENT to its path",
                     OS_AGENT_LIBRARY, home);
    free(path);
    return agent;
}

/* The JVM ends the library's path at the first '=', so such a path goes through a link. */
static char *loadable_agent(const char *scratch, Error *error) {
    char *agent = find_agent(error);
    if (!agent || !strchr(agent, '='))
        return agent;
    char *link = format_string("%s/%s", scratch, OS_AGENT_LIBRARY);
    if (strchr(link, '=') || symlink(agent, link) != 0) {
        error_format(error, "a JVM cannot load %s, whose path has an '='; move it", agent);
        free(link);
        link = NULL;
    }
    free(agent);
    return link;
}

static void fill_planned(FILE *out, Text slot, void *options) {
    (void)slot;
    fputs(agent_options_have(options, "plan") ? "true" : "false", out);
}

static bool add_gradle_script(AgentOptions *options, const char *scratch, Error *error) {
    char *path = format_string("%s/coppice.gradle", scratch);
    OutputFile script;
    bool written = output_open(&script, path, error);
    if (written) {
        template_write(script.stream, gradle_init_script, fill_planned, options);
        written = output_commit(&script, error);
    }
    agent_options_add(options, "gradle", path);
    free(path);
    return written;
}

/* The JVM splits JAVA_TOOL_OPTIONS at white space outside quotes, and knows no backslash. */
static char *quoted_flag(const char *agent, const AgentOptions *options) {
    char *flag = format_string("-agentpath:%s=%s", agent, options->text);
    if (!strpbrk(flag, " \t\n\v\f\r'\""))
        return flag;
    char *inner = escaped(flag, (const Escape[]){{'"', "\"'\"'\""}, {0}});
    char *quoted = format_string("\"%s\"", inner);
    free(inner);
    free(flag);
    return quoted;
}

bool attach_agent(AgentOptions *options, const char *scratch, Error *error) {
    char *agent = loadable_agent(scratch, error);
    bool ready = agent && add_gradle_script(options, scratch, error);
    if (ready) {
        /* First in the list, so that a mocking agent's stubs bypass the probes. */
        const char *others = getenv("JAVA_TOOL_OPTIONS");
        char *flag = quoted_flag(agent, options);
        char *all = others && *others ? format_string("%s %s", flag, others) : copy_string(flag);
        if (setenv("JAVA_TOOL_OPTIONS", all, 1) != 0 || setenv("COPPICE_AGENT_FLAG", flag, 1) != 0)
            out_of_memory();
        free(all);
        free(flag);
    }
    free(agent);
    return ready;
}
