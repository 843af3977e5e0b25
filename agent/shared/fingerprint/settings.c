#include "fingerprint/settings.h"

#include "base/hash.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

/* The first match counts. A name that ends in a dot or a parenthesis is a prefix. */
static const struct {
    const char *name;
    SettingReach reach;
} REACHES[] = {
    {"java.class.path", SETTING_INCIDENTAL},
    {"jdk.module.path", SETTING_INCIDENTAL},
    {"sun.java.command", SETTING_INCIDENTAL},
    {"surefire.", SETTING_INCIDENTAL},
    {"failsafe.", SETTING_INCIDENTAL},
    {"org.gradle.", SETTING_INCIDENTAL},
    {"test", SETTING_INCIDENTAL},
    {"it.test", SETTING_INCIDENTAL},
    {"java.endorsed.dirs", SETTING_OF_MACHINE},
    {"java.ext.dirs", SETTING_OF_MACHINE},
    {"java.home", SETTING_OF_MACHINE},
    {"java.io.tmpdir", SETTING_OF_MACHINE},
    {"java.library.path", SETTING_OF_MACHINE},
    {"java.vm.compressedOopsMode", SETTING_OF_MACHINE},
    {"java.vm.info", SETTING_OF_MACHINE},
    {"sun.boot.", SETTING_OF_MACHINE},
    {"sun.cpu.", SETTING_OF_MACHINE},
    {"os.version", SETTING_OF_MACHINE},
    {"user.dir", SETTING_OF_MACHINE},
    {"user.home", SETTING_OF_MACHINE},
    {"user.name", SETTING_OF_MACHINE},
    {"maven.", SETTING_OF_MACHINE},
    {"localRepository", SETTING_OF_MACHINE},
    {"(", SETTING_OF_JVM},
    {"com.sun.", SETTING_OF_JVM},
    {"file.", SETTING_OF_JVM},
    {"java.", SETTING_OF_JVM},
    {"javax.", SETTING_OF_JVM},
    {"jdk.", SETTING_OF_JVM},
    {"junit.", SETTING_OF_JVM},
    {"line.separator", SETTING_OF_JVM},
    {"native.encoding", SETTING_OF_JVM},
    {"os.", SETTING_OF_JVM},
    {"sun.", SETTING_OF_JVM},
    {"testng.", SETTING_OF_JVM},
    {"user.country", SETTING_OF_JVM},
    {"user.country.", SETTING_OF_JVM},
    {"user.language", SETTING_OF_JVM},
    {"user.language.", SETTING_OF_JVM},
    {"user.region", SETTING_OF_JVM},
    {"user.script", SETTING_OF_JVM},
    {"user.timezone", SETTING_OF_JVM},
    {"user.variant", SETTING_OF_JVM},
};

SettingReach setting_reach(Text key) {
    for (size_t i = 0; i < sizeof REACHES / sizeof *REACHES; i++) {
        Text name = text_of(REACHES[i].name);
        bool is_prefix = text_ends_with(name, ".") || text_ends_with(name, "(");
        if (is_prefix ? text_starts_with(key, name.chars) : text_equal(key, name))
            return REACHES[i].reach;
    }
    return SETTING_OF_BUILD;
}

/* 1 + the index of the longest that the text starts with, or 0. The root directory is in every path. */
static size_t directory_at(Text text, const char *const *directories, size_t count) {
    size_t found = 0, longest = 1;
    for (size_t i = 0; i < count; i++) {
        if (strlen(directories[i]) > longest && text_starts_with(text, directories[i])) {
            found = i + 1;
            longest = strlen(directories[i]);
        }
    }
    return found;
}

uint32_t setting_digest(Text value, Whereabouts where) {
    const char *const directories[] = {where.checkout, where.java_home, where.user_home};
    uint64_t hash = 0;
    for (size_t at = 0; at < value.length;) {
        size_t found = directory_at((Text){value.chars + at, value.length - at}, directories,
                                    sizeof directories / sizeof *directories);
        if (found) {
            hash = hash_bytes(value.chars, at, hash + found);
            at += strlen(directories[found - 1]);
            value = (Text){value.chars + at, value.length - at};
        }
        at = found ? 0 : at + 1;
    }
    /* Half of it is enough to see a change, and says less about a secret. */
    uint32_t digest = (uint32_t)hash_text(value, hash);
    return digest ? digest : 1;
}

/* Shells, launchers and CI services set these anew each time. */
static bool is_incidental(Text variable) {
    static const char *const STARTS[] = {
        "_=",       "OLDPWD=", "PWD=", "SHLVL=",   "HOSTNAME=", "JAVA_TOOL_OPTIONS=",
        "COPPICE_", "MAVEN_",  "SSH_", "ACTIONS_", "CI_",       "GITHUB_",
        "GITLAB_",  "RUNNER_"};
    return text_starts_with_any(variable, STARTS, sizeof STARTS / sizeof *STARTS);
}

uint32_t variable_digest(Text name, Whereabouts where) {
    uint32_t sum = 0;
    for (char **variable = environ; *variable; variable++) {
        Text whole = text_of(*variable);
        if (text_is(name, "*") ? !is_incidental(whole)
                               : text_equal(name, (Text){whole.chars, strcspn(whole.chars, "=")}))
            sum += setting_digest(whole, where);
    }
    return sum;
}
