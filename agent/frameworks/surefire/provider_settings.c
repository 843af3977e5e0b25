#include "frameworks/surefire/provider_settings.h"

#include "base/hash.h"
#include "base/path.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"
#include "jvm/settings.h"

static _Atomic uint64_t digest;

/* These differ between runs or machines, and decide nothing within a class. Any other may be a filter. */
static bool is_incidental(Text key) {
    static const char *const STARTS[] = {"tc.",
                                         "classPathUrl.",
                                         "fork",
                                         "mainCliOptions",
                                         "pluginPid",
                                         "reportsDirectory",
                                         "runOrderRandomSeed",
                                         "runStatisticsFile",
                                         "testClassesDirectory",
                                         "testSuiteDefinitionTestSourceDirectory"};
    return text_starts_with_any(key, STARTS, sizeof STARTS / sizeof *STARTS);
}

static uint64_t digest_setting(Text key, Text value) {
    bool is_own_jar = text_starts_with(key, "surefireClassPathUrl.");
    return is_incidental(key) ? 0 : hash_text(is_own_jar ? path_last_name(value) : value, hash_text(key, 0));
}

static bool is_default(Text value) {
    return value.length == 0 || text_is(value, "0") || text_is(value, "0.0") || text_is(value, "filesystem");
}

/* The plug-in sets these by itself, or to filter. */
static bool is_plugins_own(Text key) {
    static const char *const STARTS[] = {"testng.configurator", "testng.excludedGroups", "testng.groups",
                                         "testng.test.classpath", "testng.version"};
    return text_starts_with_any(key, STARTS, sizeof STARTS / sizeof *STARTS);
}

/* These decide how every test runs. Defaults are left out, since a new version of Surefire has new ones. */
static void note_if_of_runner(Text line, Text key, Text value) {
    static const char *const STARTS[] = {"childDelegation=true",
                                         "configfailurepolicy=",
                                         "configurationParameters=",
                                         "dataproviderthreadcount=",
                                         "enableAssertions=false",
                                         "group-by-instances=",
                                         "junit.vintage.execution.",
                                         "listener=",
                                         "objectfactory=",
                                         "parallel=",
                                         "paralleltimeout",
                                         "reporter=",
                                         "runOrder=",
                                         "testng.",
                                         "testrunfactory=",
                                         "threadcount",
                                         "useManifestOnlyJar=false",
                                         "useSystemClassLoader=false"};
    if (text_is(key, "forkTestSet"))
        settings_add_of_runner(text_of("a JVM for each class"));
    else if (text_starts_with_any(line, STARTS, sizeof STARTS / sizeof *STARTS) && !is_default(value) &&
             !is_plugins_own(key))
        settings_add_of_runner(line);
}

static uint64_t read_settings(JNIEnv *jni, jobject settings) {
    jobjectArray entries = java_to_array(jni, java_call(jni, settings, "entrySet", "()Ljava/util/Set;"));
    Buffer line = {0};
    uint64_t sum = 0;
    bool is_whole = true;
    for (jsize i = 0, count = java_length(jni, entries); is_whole && i < count; i++) {
        jobject entry = java_element(jni, entries, i);
        buffer_clear(&line);
        is_whole = java_append_result(jni, entry, "toString", &line) && !line.failed;
        Text value = buffer_as_text(&line), key = value;
        text_split(&value, '=', &key);
        note_if_of_runner(buffer_as_text(&line), key, value);
        sum += digest_setting(key, value);
        java_forget(jni, entry);
    }
    buffer_release(&line);
    return is_whole ? sum : 0;
}

/* A test may run a provider of its own. */
static void on_settings_given(HookCall *call) {
    if (!options_record_all(&agent.options) || !activities_are_idle())
        return;
    digest = read_settings(call->jni, call->arguments[0]);
    if (!digest)
        settings_lose_runner();
}

uint64_t provider_settings_digest(void) {
    return digest;
}

const Hook SUREFIRE_SETTINGS_HOOKS[] = {
    {"org/apache/maven/surefire/booter/BaseProviderFactory", "setProviderProperties", "(",
     .enter = on_settings_given},
    {"org/apache/maven/surefire/api/booter/BaseProviderFactory", "setProviderProperties", "(",
     .enter = on_settings_given},
    {0},
};
