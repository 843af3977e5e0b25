#include "jvm/chooser.h"

#include "base/file.h"
#include "base/path.h"
#include "jvm/agent.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

/* Where a build, an installation or an archive has it; or else on the PATH. */
static const char *find_engine(char path[PATH_MAX]) {
    static const char *const PLACES[] = {".", "../../bin", "../bin"};
    Dl_info library;
    if (agent.options.engine || !dladdr(PLACES, &library))
        return agent.options.engine ? agent.options.engine : "coppice";
    Text directory = path_parent(text_of(library.dli_fname));
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++)
        if (snprintf(path, PATH_MAX, "%.*s/%s/coppice", TEXT_ARGS(directory), PLACES[i]) < PATH_MAX &&
            access(path, X_OK) == 0)
            return path;
    return "coppice";
}

static int spawn(pid_t *child, const char *engine, FILE *in, FILE *out) {
    const char *words[] = {engine, "choose", agent.options.baseline, agent.options.orders, NULL};
    posix_spawn_file_actions_t actions;
    int problem = posix_spawn_file_actions_init(&actions);
    if (problem)
        return problem;
    if (!(problem = posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO)) &&
        !(problem = posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO)))
        problem = posix_spawnp(child, engine, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static bool run_engine(FILE *in, FILE *out, Error *error) {
    char path[PATH_MAX];
    const char *engine = find_engine(path);
    pid_t child;
    int problem = spawn(&child, engine, in, out), status;
    if (problem)
        return error_set(error, "cannot start %s: %s", engine, strerror(problem));
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return error_set(error, "cannot wait for %s: %s", engine, strerror(errno));
    return status == 0 || error_set(error, "%s failed", engine);
}

static bool read_answer(FILE *out, Plan *answer, Error *error) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(out));
    return (fseek(out, 0, SEEK_SET) == 0 ||
            error_set(error, "cannot read the answer: %s", strerror(errno))) &&
           plan_read(answer, path, error);
}

/* Files without a name: the question has the JVM's options, and nothing is left if the JVM is killed. */
bool chooser_ask(const Buffer *question, Plan *answer, Error *error) {
    if (question->failed)
        return error_set(error, "out of memory");
    FILE *in = tmpfile(), *out = in ? tmpfile() : NULL;
    bool answered = ((out && fwrite(question->bytes, 1, question->length, in) == question->length &&
                      fseek(in, 0, SEEK_SET) == 0) ||
                     error_set(error, "cannot write a temporary file: %s", strerror(errno))) &&
                    run_engine(in, out, error) && read_answer(out, answer, error);
    if (in)
        fclose(in);
    if (out)
        fclose(out);
    return answered;
}
