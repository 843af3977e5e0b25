#include "import/load_recording.h"

#include "base/hash.h"
#include "import/code_loader.h"
#include "import/recording_file.h"
#include "import/recording_paths.h"
#include "import/same_code.h"
#include "import/use_loader.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Recording *recording;
    ScopeMerger scopes;
    UseLoader uses;
    NameTable gap_keys, find_keys;
    size_t gap_capacity, find_capacity;
    /* Of the file being read. */
    uint32_t jvm;
    LocalIds ids;
} Loader;

static void load_gap(Loader *loader, const GapRecord *gap) {
    Recording *recording = loader->recording;
    uint64_t key = hash_text(gap->method, hash_text(gap->class_name, 0));
    if (name_table_add(&loader->gap_keys, NAME_OF_VALUE(key)) < recording->gap_count)
        return;
    RESERVE(recording->gaps, loader->gap_capacity, (size_t)recording->gap_count + 1);
    recording->gaps[recording->gap_count++] =
        (Gap){copy_text(gap->class_name), copy_text(gap->method), copy_text(gap->reason)};
}

static void load_find(Loader *loader, FindRecord record) {
    Recording *recording = loader->recording;
    uint64_t key = hash_text(record.class_name, record.filter);
    uint32_t index = name_table_add(&loader->find_keys, NAME_OF_VALUE(key));
    RESERVE(recording->finds, loader->find_capacity, (size_t)index + 1);
    Find *find = &recording->finds[index];
    if (index == recording->find_count)
        recording->finds[recording->find_count++] =
            (Find){copy_text(record.class_name), .filter = record.filter};
    RESERVE(find->tests, find->capacity, find->test_count + record.tests.left / sizeof(uint64_t));
    while (record.tests.left > 0)
        find->tests[find->test_count++] = cursor_u64(&record.tests);
}

static bool load_record(const Record *record, void *context, Error *error) {
    Loader *loader = context;
    switch (record->type) {
    case RECORD_METHOD:
        return local_ids_define_method(&loader->ids, &record->method, error);
    case RECORD_NODES:
        return local_ids_define_nodes(&loader->ids, record->nodes, error);
    case RECORD_BLOCKS:
        return local_ids_define_branches(&loader->ids, record->payload, error);
    case RECORD_BEGIN:
        return scope_merger_begin(&loader->scopes, loader->jvm, &record->begin, error);
    case RECORD_END:
        return scope_merger_end(&loader->scopes, &loader->ids, &record->end, error);
    case RECORD_INITIALIZER:
        return use_loader_initializer(&loader->uses, loader->jvm, &record->initializer, error);
    case RECORD_LOADING:
        return use_loader_loading(&loader->uses, loader->jvm, &record->loading, error);
    case RECORD_SUBJECT:
        return use_loader_subject(&loader->uses, &record->subject, error);
    case RECORD_SITE:
        return use_loader_site(&loader->uses, &record->site, error);
    case RECORD_USED:
        return use_loader_used(&loader->uses, &record->used, error);
    case RECORD_GAP:
        load_gap(loader, &record->gap);
        return true;
    case RECORD_FIND:
        load_find(loader, record->find);
        return true;
    case RECORD_FINGERPRINTS:
        return code_add_fingerprints(loader->recording, record->payload, error);
    default:
        return true;
    }
}

static bool load_jvms(Recording *recording, Error *error) {
    Loader loader = {.recording = recording, .scopes.recording = recording};
    loader.uses = (UseLoader){.scopes = &loader.scopes, .ids = &loader.ids};
    bool loaded = true;
    for (; loaded && loader.jvm < recording->jvm_count; loader.jvm++) {
        Jvm *jvm = &recording->jvms[loader.jvm];
        local_ids_init(&loader.ids, recording->tree);
        loaded = recording_file_walk(jvm->file, load_record, &loader, &jvm->torn, error);
        use_loader_close_file(&loader.uses);
        scope_merger_close_file(&loader.scopes);
        local_ids_release(&loader.ids);
    }
    scope_merger_finish(&loader.scopes);
    use_loader_release(&loader.uses);
    name_table_release(&loader.gap_keys);
    name_table_release(&loader.find_keys);
    return loaded;
}

/* Leaves out the JVMs that ran no test, such as the build tool's own, and second copies of a file. */
static bool survey_files(Recording *recording, const PathList *files, Error *error) {
    recording->jvms = NEW_ARRAY(Jvm, files->count);
    NameTable contents = {0};
    bool surveyed = true;
    for (size_t i = 0; surveyed && i < files->count; i++) {
        Survey survey;
        surveyed = recording_file_survey(files->paths[i], SURVEY_WHOLE_FILE, &survey, error);
        recording->stillborn_count += !survey.has_tests && survey.jvm.torn;
        if (survey.has_tests &&
            name_table_add(&contents, NAME_OF_VALUE(survey.contents)) == recording->jvm_count)
            recording->jvms[recording->jvm_count++] = survey.jvm;
        else
            jvm_release(&survey.jvm);
    }
    name_table_release(&contents);
    return surveyed;
}

static int compare_first_tests(const void *a, const void *b) {
    const Jvm *x = a, *y = b;
    if (x->first_test_unix_ns != y->first_test_unix_ns)
        return x->first_test_unix_ns < y->first_test_unix_ns ? -1 : 1;
    return strcmp(x->file, y->file);
}

static void arrange_runs(Recording *recording) {
    qsort(recording->jvms, recording->jvm_count, sizeof(Jvm), compare_first_tests);
    NameTable runs = {0};
    recording->partial = recording->time_only = true;
    for (uint32_t i = 0; i < recording->jvm_count; i++) {
        Jvm *jvm = &recording->jvms[i];
        const char *id = jvm_property(jvm, "run");
        jvm->run = name_table_add(&runs, text_of(*id ? id : jvm->file));
        recording->partial &= jvm->partial;
        recording->time_only &= jvm->time_only;
    }
    recording->run_count = runs.count;
    recording->start_unix_ns = recording->jvms[0].first_test_unix_ns;
    recording->code_digest = code_digest(recording->jvms, recording->jvm_count);
    name_table_release(&runs);
}

static bool check_has_tests(const Recording *recording, Error *error) {
    if (recording->tests.count > 0)
        return true;
    if (recording->stillborn_count > 0 || (recording->jvm_count > 0 && !recording->jvms[0].closed))
        return error_set(error, "%s: the recording is empty: it is cut off before its first test",
                         recording->label);
    return error_set(error, "%s: the recording is empty: no test ran under the agent", recording->label);
}

static char *label_of(const char *const *paths, size_t count) {
    if (count <= 2)
        return format_string("%s%s%s", paths[0], count == 2 ? " and " : "", count == 2 ? paths[1] : "");
    return format_string("%s and %zu more", paths[0], count - 1);
}

static bool load_paths(Recording *recording, const char *const *paths, size_t count, LoadOptions options,
                       Error *error) {
    recording->label = label_of(paths, count);
    PathList files = {0};
    bool found = true, is_baseline = false;
    for (size_t i = 0; found && i < count; i++) {
        found = recording_files(paths[i], &files, error);
        is_baseline |= path_is_baseline(paths[i]);
    }
    found = found && survey_files(recording, &files, error);
    path_list_release(&files);
    if (!found)
        return false;
    arrange_runs(recording);
    code_gather(recording);
    if (!load_jvms(recording, error) || !(options.allow_empty || check_has_tests(recording, error)))
        return false;
    if (is_baseline)
        recording_keep_latest(recording);
    return is_baseline || options.allow_different_code || check_same_code(recording, error);
}

bool recording_load(Recording *recording, const char *const *paths, size_t count, LoadOptions options,
                    Error *error) {
    *recording = (Recording){
        .tree = options.tree, .owns_tree = !options.tree, .outside = {.name = "", .parent = NO_SCOPE}};
    if (recording->owns_tree) {
        recording->tree = NEW_ARRAY(CallTree, 1);
        call_tree_init(recording->tree);
    }
    PathList newest = {0};
    bool loaded = count > 0 ? load_paths(recording, paths, count, options, error)
                            : recordings_default(&newest, error) &&
                                  load_paths(recording, (const char *const *)newest.paths, newest.count,
                                             options, error);
    path_list_release(&newest);
    if (!loaded)
        recording_release(recording);
    return loaded;
}
