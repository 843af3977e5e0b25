#include "launch/attach.h"

#include "base/clock.h"
#include "base/file.h"
#include "os/embed.h"
#include "os/os.h"
#include "support/memory.h"
#include "support/output_file.h"
#include "support/template.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

EMBED_FILE(gradle_init_script, "engine/launch/coppice.gradle");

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

/* Maven 3 splits MAVEN_OPTS at spaces and Maven 4 evaluates it, so no quoting suits both. */
static const char SHELL_CHARACTERS[] = "= \t\n'\"\\$`&|;<>()*?[]{}";

/* Takes over `path`, and gives a link in `scratch` instead if it has one of the `awkward` characters. */
static char *passable(char *path, const char *awkward, const char *scratch, Error *error) {
    const char *bad = path ? strpbrk(path, awkward) : NULL;
    if (!bad)
        return path;
    char *link = format_string("%s%s", scratch, strrchr(path, '/'));
    if (strpbrk(link, awkward) || (symlink(path, link) != 0 && errno != EEXIST)) {
        error_format(error, "cannot give a JVM the path %s, which has a '%c'; move it, or set TMPDIR", path,
                     *bad);
        free(link);
        link = NULL;
    }
    free(path);
    return link;
}

typedef struct {
    bool is_planned;
    const char *result;
} ScriptSlots;

static void fill_slot(FILE *out, Text name, void *context) {
    const ScriptSlots *slots = context;
    fputs(text_is(name, "result") ? slots->result : slots->is_planned ? "true" : "false", out);
}

static bool add_gradle_script(AgentOptions *options, AttachPlaces places, Error *error) {
    char *path = format_string("%s/coppice.gradle", places.scratch);
    ScriptSlots slots = {agent_options_have(options, "plan") || agent_options_have(options, "baseline"),
                         places.gradle_result ? places.gradle_result : ""};
    OutputFile script;
    bool written = output_open(&script, path, error);
    if (written) {
        template_write(script.stream, gradle_init_script, fill_slot, &slots);
        written = output_commit(&script, error);
    }
    agent_options_add(options, "gradle", path);
    free(path);
    return written;
}

/* The JVM splits JAVA_TOOL_OPTIONS at white space outside quotes, and knows no backslash. */
static char *quoted_flag(const char *agent, const char *options_path) {
    char *flag = format_string("-agentpath:%s=launch=%s", agent, options_path);
    if (!strpbrk(flag, " \t\n\v\f\r'\""))
        return flag;
    char *inner = copy_replacing(flag, '"', "\"'\"'\"");
    char *quoted = format_string("\"%s\"", inner);
    free(inner);
    free(flag);
    return quoted;
}

static char *make_flag(const char *options_path, AttachPlaces places, Error *error) {
    bool for_maven = places.carrier == CARRIER_MAVEN;
    /* The JVM ends the library's path at the first '='. */
    char *agent = passable(find_agent(error), for_maven ? SHELL_CHARACTERS : "=", places.scratch, error);
    char *options =
        agent ? passable(copy_string(options_path), for_maven ? SHELL_CHARACTERS : "", places.scratch, error)
              : NULL;
    char *flag = options ? quoted_flag(agent, options) : NULL;
    free(options);
    free(agent);
    return flag;
}

/* First in the list, so that a mocking agent's stubs bypass the probes. */
static void put_flag_first(Attachment *attachment, const char *variable, const char *flag) {
    const char *others = getenv(variable);
    attachment->variable = variable;
    attachment->former_value = others ? copy_string(others) : NULL;
    char *all = others && *others ? format_string("%s %s", flag, others) : copy_string(flag);
    if (setenv(variable, all, 1) != 0 || setenv("COPPICE_AGENT_FLAG", flag, 1) != 0)
        out_of_memory();
    free(all);
}

bool attach_agent(Attachment *attachment, AgentOptions *options, AttachPlaces places, Error *error) {
    /* A later run into the same directory must not wake a daemon of this one. */
    *attachment = (Attachment){
        .options_path = format_string("%s/.%" PRIx64, places.output, (uint64_t)clock_unix_ns()), .hold = -1};
    if (!add_gradle_script(options, places, error) ||
        !file_write_and_hold(attachment->options_path, text_of(options->text), &attachment->hold, error))
        return false;
    char *flag = make_flag(attachment->options_path, places, error);
    if (!flag)
        return false;
    put_flag_first(attachment, places.carrier == CARRIER_MAVEN ? "MAVEN_OPTS" : "JAVA_TOOL_OPTIONS", flag);
    free(flag);
    return true;
}

void detach_agent(Attachment *attachment) {
    if (attachment->former_value)
        setenv(attachment->variable, attachment->former_value, 1);
    else if (attachment->variable)
        unsetenv(attachment->variable);
    if (attachment->options_path) {
        unlink(attachment->options_path);
        close(attachment->hold);
    }
    free(attachment->former_value);
    free(attachment->options_path);
    *attachment = (Attachment){0};
}
